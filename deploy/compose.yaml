# One machine, on SQLite. Settings go in deploy/.env.
name: shoutan

services:
  serve:
    extends: { file: container.yaml, service: shoutan }
    ports: ["127.0.0.1:8080:8080"]

volumes:
  data:
  cache:
