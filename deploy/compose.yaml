# Two Aegra instances, PostgreSQL and Redis. This file has not been run: see docs/cluster.md.
#   docker compose --env-file .env --file deploy/compose.yaml up --build
name: weather-agent

x-agent: &agent
  build: {context: .., dockerfile: deploy/Dockerfile}
  env_file: ../.env
  environment:
    WEATHER_AGENT_TOKENS: ${WEATHER_AGENT_TOKENS:?set it to user:token,user:token}
    DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/postgres
    REDIS_BROKER_ENABLED: "true"
    REDIS_URL: redis://redis/0
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:2026/ready')"]
    start_period: 90s
  restart: unless-stopped

services:
  first:
    <<: *agent
    ports: ["127.0.0.1:2026:2026"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
  second:
    <<: *agent
    ports: ["127.0.0.1:2027:2026"]
    depends_on:
      first: {condition: service_healthy}  # The first makes the tables.
  postgres:
    image: postgres:18
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [conversations:/var/lib/postgresql]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1]
      interval: 2s
    restart: unless-stopped
  redis:
    image: redis:8
    restart: unless-stopped

volumes:
  conversations:
