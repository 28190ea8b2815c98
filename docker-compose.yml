# docs/operation.md explains this file. Passwords and other settings come from .env, beside it.
name: lesbar

x-lesbar: &lesbar
  build: .
  init: true
  restart: unless-stopped
  # Workers finish their running jobs for up to 60 seconds.
  stop_grace_period: 70s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: [{path: .env, required: false}]
  environment:
    LESBAR_DATABASE_URL: postgresql://lesbar@postgres:5432/lesbar
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, for example to the output of openssl rand -hex 24}
    LESBAR_REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env to letters and digits, for example the output of openssl rand -hex 24}@redis:6379/0
    LESBAR_PULSE_FOLDER: /tmp/pulse
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  logging: &logging
    driver: local

x-often: &often
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 60s

services:
  migrate:
    <<: *lesbar
    command: [lesbar, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  api:
    <<: *lesbar
    command: [lesbar, api, --host, 0.0.0.0, --port, "8000"]
    ports: ["${LESBAR_PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request as http; http.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *lesbar
    command: [lesbar, worker, --no-beat]
    healthcheck:
      <<: *often
      # A pool for each of the two queues.
      test: [CMD-SHELL, 'test $$(find "$$LESBAR_PULSE_FOLDER" -type f -mmin -1 | wc -l) -eq 2']

  beat:
    <<: *lesbar
    command: [lesbar, beat]
    healthcheck:
      <<: *often
      test: [CMD-SHELL, 'find "$$LESBAR_PULSE_FOLDER/beat" -mmin -1 | grep -q .']

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    user: redis
    # No volume: Redis holds only job ids, and beat sends lost ones again.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      <<: *often
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
    logging: *logging

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    # Without these two, PostgreSQL's own log quotes the rows of a failed statement.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: lesbar
      POSTGRES_DB: lesbar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    shm_size: 256mb
    healthcheck:
      <<: *often
      # Over TCP: the server that makes a new database answers only on its socket, and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lesbar]
    logging: *logging

volumes:
  database:
