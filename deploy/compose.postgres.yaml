# Two servers and a worker on PostgreSQL, behind Caddy, which gets the HTTPS certificate. Settings go in deploy/.env.
name: shoutan

x-shared: &shared
  TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:?set it in deploy/.env}
  SHOUTAN_DATABASE_URL: postgresql://shoutan:${POSTGRES_PASSWORD:?set it in deploy/.env, to letters and digits}@postgres/shoutan
  SHOUTAN_WEBHOOK_URL: https://${DOMAIN:?set it in deploy/.env, to this machine's public name}/telegram
  SHOUTAN_METRICS_HOST: 0.0.0.0 # for a Prometheus on this network; the port is not published
  SHOUTAN_METRICS_PORT: "9090"

services:
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: shoutan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, shoutan]
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    logging: { driver: local }

  serve-1:
    extends: { file: container.yaml, service: shoutan }
    environment: *shared
    depends_on:
      postgres: { condition: service_healthy }

  # These wait for the first server, which fills the cache that they share.
  serve-2:
    extends: { file: container.yaml, service: shoutan }
    environment: *shared
    depends_on:
      serve-1: { condition: service_healthy }

  worker:
    extends: { file: container.yaml, service: shoutan }
    command: [worker]
    environment: *shared
    depends_on:
      serve-1: { condition: service_healthy }

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    restart: unless-stopped
    logging: { driver: local }

volumes:
  data:
  cache:
  postgres:
  certificates:
