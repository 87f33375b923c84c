FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY data data
RUN python -m venv /opt/wergild \
    && /opt/wergild/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home wergild \
    && install -d -o wergild -g wergild /data
COPY --from=build /opt/wergild /opt/wergild
ENV PATH=/opt/wergild/bin:$PATH WERGILD_HEALTH_PORT=8080
USER 10001
# The database and its backups are made in the working folder.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', int(os.environ['WERGILD_HEALTH_PORT'])); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["wergild"]
CMD ["run"]
