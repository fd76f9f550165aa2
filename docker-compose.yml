# The API, workers, PostgreSQL and an S3 server. docs/deployment.md has the commands, and how to make the passwords.
name: nearword

x-nearword: &nearword
  build:
    context: .
    args:
      EXTRAS: postgres,ray
  init: true
  restart: unless-stopped
  volumes:
    - /data # each container's own cache and scratch space

x-on-the-store: &on-the-store
  <<: *nearword
  environment: &settings
    NEARWORD_DATABASE_URL: postgresql://nearword@postgres/nearword
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    NEARWORD_STORAGE_URL: s3://nearword
    AWS_ENDPOINT: http://s3:8333
    AWS_ACCESS_KEY_ID: nearword
    AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?set it in .env}
    NEARWORD_ALLOWED_HOSTS: api,${NEARWORD_ALLOWED_HOSTS:-}
  depends_on:
    postgres:
      condition: service_healthy
    s3:
      condition: service_healthy

x-ray: &ray
  profiles: [ray]
  entrypoint: [sh, -c]
  shm_size: 4gb

x-ray-settings: &ray-settings
  RAY_AUTH_MODE: token
  RAY_AUTH_TOKEN: ${RAY_PASSWORD:?set it in .env}
  RAY_USAGE_STATS_ENABLED: "0"

services:
  api: # the image's health check asks /health
    <<: *on-the-store
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports:
      - "127.0.0.1:8000:8000" # this machine only

  worker:
    <<: *on-the-store
    command: [worker]
    healthcheck: &heartbeat
      test: [CMD, python, -m, workers.health]
      interval: 30s
      start_period: 30s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: nearword
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nearword]
      interval: 5s
      start_period: 30s

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 port asks for the password, so the others stay on the container's loopback.
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.peers=none -master.telemetry=false
      -master.volumeSizeLimitMB=1024 -volume.max=0 -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: nearword
      AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?set it in .env}
    volumes:
      - s3:/data
    healthcheck: # which first makes the bucket, if it is missing
      test: >-
        wget -qO- http://127.0.0.1:8888/buckets/nearword/ && exec wget -qO- http://127.0.0.1:8333/healthz;
        echo 's3.bucket.create -name nearword' | weed shell -master=127.0.0.1:9333; false
      interval: 5s
      start_period: 30s

  ray-head: # and a worker, which has to be on a node of the cluster that it trains on
    <<: [*ray, *on-the-store]
    command: ["ray start --head --port=6379 --include-dashboard=false && exec nearword worker"]
    environment:
      <<: [*settings, *ray-settings]
      NEARWORD_RAY_ADDRESS: ray-head:6379
    healthcheck: *heartbeat

  ray-node:
    <<: [*ray, *nearword]
    command: ["exec ray start --block --address=ray-head:6379"]
    environment: *ray-settings
    depends_on:
      ray-head:
        condition: service_healthy
    healthcheck:
      test: [CMD, ray, health-check, "--address=ray-head:6379"]
      interval: 30s
      start_period: 30s

volumes:
  postgres:
  s3:
