# From the repository's root: docker build -t inarow -f docker/Dockerfile .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY tools/install-packages tools/packages.txt tools/
RUN tools/install-packages build package
COPY . .
RUN ./run build && cpack --config build/release/CPackConfig.cmake -B /out

FROM ${BASE}
# The package names the libraries that the programs need, whichever release the base is.
COPY --from=build /out/*.deb /tmp/
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates /tmp/*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && groupadd --gid 10001 inarow \
    && useradd --uid 10001 --gid 10001 --create-home inarow \
    && install -d -o inarow -g inarow /data

ENV INAROW_HOST=0.0.0.0 INAROW_DATA=/data LANG=C.UTF-8
USER 10001:10001
WORKDIR /home/inarow
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["inarow-server", "health"]
ENTRYPOINT ["inarow-server"]
