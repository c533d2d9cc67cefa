# Skillbook on PostgreSQL. docs/hosting.md explains the variables, which may go in a .env file.
# docs/backups.md has the commands to dump and restore the database.
name: skillbook

services:
  skillbook:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 2m # it backs up as it stops
    environment:
      # https://SKILLBOOK_DOMAIN if there is one, or else SKILLBOOK_URL.
      SKILLBOOK_URL: ${SKILLBOOK_DOMAIN:+https://}${SKILLBOOK_DOMAIN:-${SKILLBOOK_URL:-http://localhost:8000}}
      DATABASE_URL: postgres://skillbook@database/skillbook
      PGPASSWORD: ${POSTGRES_PASSWORD:-skillbook}
    ports:
      - ${SKILLBOOK_LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: skillbook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-skillbook}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-run setup answers on the socket before it is done.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skillbook]
      interval: 5s
      timeout: 5s
      retries: 20

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    environment:
      SKILLBOOK_DOMAIN: ${SKILLBOOK_DOMAIN:-}
    # Compose's own check of a variable would also stop those who do not use this profile.
    command:
      - sh
      - -c
      - |
        : "$${SKILLBOOK_DOMAIN:?put your domain in .env, like skillbook.example.org}"
        exec caddy run --config /etc/caddy/Caddyfile
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - skillbook

volumes:
  certificates:
  data:
  database:
