# From the project's root: docker build -f deploy/Dockerfile -t shoutan .
FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/shoutan && /opt/shoutan/bin/pip install --no-cache-dir '/source[postgres]'

FROM python:3.11-slim-bookworm
COPY --from=build /opt/shoutan /opt/shoutan
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home --shell /usr/sbin/nologin shoutan \
    && install -d -o shoutan -g shoutan -m 700 /data /cache
ENV PATH=/opt/shoutan/bin:$PATH \
    SHOUTAN_HOME=/data \
    SHOUTAN_HOST=0.0.0.0 \
    SHOUTAN_PORT=8080 \
    XDG_CACHE_HOME=/cache
USER 10001:10001
WORKDIR /data
# The cache holds the network, and code compiled for the processor that runs it. The first start fills it.
VOLUME ["/data", "/cache"]
EXPOSE 8080
# A worker has only the metrics port, which answers /healthz too.
HEALTHCHECK --interval=15s --timeout=5s --start-period=10m \
    CMD python -c "import http.client, os, sys; \
port = os.environ.get('SHOUTAN_METRICS_PORT') or os.environ['SHOUTAN_PORT']; \
server = http.client.HTTPConnection('127.0.0.1', int(port), timeout=4); \
server.request('GET', '/healthz'); \
sys.exit(server.getresponse().status != 200)"
ENTRYPOINT ["shoutan"]
CMD ["serve"]
