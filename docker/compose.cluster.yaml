# Two servers on one PostgreSQL, behind a proxy.
# Start:  docker compose -f docker/compose.cluster.yaml up -d --build
# Play:   docker compose -f docker/compose.cluster.yaml exec server1 inarow     or open http://localhost:8080
name: inarow-cluster

x-server: &server
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    INAROW_DATABASE: postgresql://inarow@database/inarow
    INAROW_TRUSTED_PROXY: 172.28.80.10
    PGPASSWORD: &password ${POSTGRES_PASSWORD:-inarow}
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped

services:
  database:
    image: postgres:15
    environment:
      POSTGRES_USER: inarow
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a temporary server on the local socket only.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "inarow"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # The addresses are fixed because nginx looks its servers up once, and they trust it by address.
  server1:
    <<: *server
    networks:
      default:
        ipv4_address: 172.28.80.11

  server2:
    <<: *server
    networks:
      default:
        ipv4_address: 172.28.80.12

  proxy:
    image: nginx:stable
    ports:
      - "${INAROW_PORT:-8080}:8080"
    volumes:
      - ./nginx-cluster.conf:/etc/nginx/nginx.conf:ro
    networks:
      default:
        ipv4_address: 172.28.80.10
    depends_on:
      - server1
      - server2
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.80.0/24
          ip_range: 172.28.80.128/25

volumes:
  database:
