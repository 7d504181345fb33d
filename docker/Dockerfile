# From the top of the checkout:  docker build -f docker/Dockerfile -t match3 .

FROM debian:bookworm-slim AS base

# A stage of its own, so that the compilers are installed again only when their list changes.
FROM base AS list
COPY dev /src/
RUN /src/dev needs >/packages

FROM base AS build
COPY --from=list /packages /packages
RUN apt-get update -qq && \
    DEBIAN_FRONTEND=noninteractive xargs -a /packages apt-get install -y -qq --no-install-recommends >/dev/null
WORKDIR /src
COPY . .
# When set, a compiler's warning fails the build.
ARG CI
# ccache shares results only between builds in the same locale.
ARG LANG
RUN --mount=type=cache,target=/root/.cache/ccache --mount=type=cache,target=/root/.npm ./dev package server

FROM base
# A mount would save 2 MB, but podman's cache overlooks a change in one, and would keep the old server.
COPY --from=build /src/build/package/*.deb /tmp/
# The user has a fixed number, since it owns the files on the volume from one image to the next.
RUN groupadd --gid 10001 match3 && \
    useradd --uid 10001 --gid match3 --no-log-init --home-dir /data --shell /usr/sbin/nologin match3 && \
    install -d -o match3 -g match3 -m 700 /data && \
    apt-get update -qq && \
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/*.deb >/dev/null && \
    rm -rf /tmp/*.deb /etc/match3 /var/lib/match3 /var/lib/apt/lists/* /var/cache/apt/*
USER 10001:10001
WORKDIR /data
ENV MATCH3_DATA=/data MATCH3_LISTEN=0.0.0.0:8080 MATCH3_ADMIN_LISTEN=0.0.0.0:9090
VOLUME /data
# The admin port is left out, so that "docker run -P" does not publish it.
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["match3-server", "--health-check"]
ENTRYPOINT ["match3-server"]
