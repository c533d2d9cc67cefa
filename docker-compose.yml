# Skillbook on PostgreSQL. docs/hosting.md explains the variables, which may go in a .env file.
# docs/backups.md has the commands to dump and restore the database.
name: skillbook

services:
  skillbook:
    build: .
    restart: unless-stopped
    init: true
    environment:
      SKILLBOOK_URL: ${SKILLBOOK_URL:-http://localhost:8000}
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

volumes:
  data:
  database:
