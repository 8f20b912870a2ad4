# What every Shoutan container has. The compose files extend it.
services:
  shoutan:
    build: { context: .., dockerfile: deploy/Dockerfile }
    env_file: [{ path: .env, required: false }]
    environment: # these win over .env, whose values would not fit the container
      SHOUTAN_HOME: /data
      SHOUTAN_HOST: 0.0.0.0
      SHOUTAN_PORT: "8080"
    volumes: [data:/data, cache:/cache]
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: { driver: local }
