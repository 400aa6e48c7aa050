# The services that `armonia up` runs, one to a container. Settings go in .env; docs/operations.md lists them.
# MongoDB and Redis have no network. They listen on sockets in the data volume, which only its owner can enter.
x-armonia: &armonia
  build: .
  init: true
  restart: unless-stopped
  env_file: [{ path: .env, required: false }]
  volumes: [data:/data]

x-application: &application
  <<: *armonia
  depends_on:
    setup: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  mongodb:
    <<: *armonia
    command: part mongodb
    network_mode: none
    stop_grace_period: 1m
  redis:
    <<: *armonia
    command: part redis
    network_mode: none
  setup:
    <<: *armonia
    command: part setup
    restart: "no"
    depends_on: [mongodb]
  web:
    <<: *application
    command: part web --bind 0.0.0.0:8000
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 2m
  worker-people:
    <<: *application
    command: part worker-people
    stop_signal: SIGQUIT
  worker-bulk:
    <<: *application
    command: part worker-bulk
    stop_signal: SIGQUIT
  scheduler:
    <<: *application
    command: part scheduler

volumes:
  data:
