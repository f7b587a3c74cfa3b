# Start:  docker compose -f docker/compose.yaml up -d --build
# Play:   docker compose -f docker/compose.yaml exec server inarow     or open http://localhost:8080
name: inarow

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${INAROW_PORT:-8080}:8080"
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
