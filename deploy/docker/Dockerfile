# The dedicated server. Build it from the top of the repository:
#   docker build -f deploy/docker/Dockerfile -t witchspace-server .
FROM debian:12-slim AS build
COPY . /source
RUN /source/deploy/package.sh server

FROM debian:12-slim
COPY --from=build /source/build-package/witchspace-server_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/witchspace-server_*.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/*.deb \
    && useradd --system --home-dir /data witchspace \
    && install -d -m 700 -o witchspace /data
USER witchspace
VOLUME /data
EXPOSE 19840/udp 19840/tcp
HEALTHCHECK CMD ["witchspace-ctl", "--data", "/data", "status"]
ENTRYPOINT ["witchspace-server", "--data", "/data"]
