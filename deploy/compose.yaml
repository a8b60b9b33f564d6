# The service with PostgreSQL. docs/install.md says how to get the image and make the two secrets.
name: sanderling

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges]

services:
  sanderling:
    <<: *confined
    image: localhost/sanderling:latest
    pull_policy: never
    # The vantage is called after this, unless the configuration sets one.
    hostname: sanderling
    environment:
      SANDERLING_TOKEN: ${SANDERLING_TOKEN:?set it to a secret of 16 characters or more}
      SANDERLING_DATABASE_URL: postgres://sanderling@database/sanderling
      # Outside the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a secret}
      # E2B_API_KEY: ${E2B_API_KEY:?}
    # It speaks plain HTTP, so other machines should come through a proxy with TLS.
    ports: ["127.0.0.1:8787:8787"]
    volumes:
      - data:/var/lib/sanderling
      # - ./sanderling.yaml:/etc/sanderling/sanderling.yaml:ro
    tmpfs: [/tmp]
    depends_on:
      database: {condition: service_healthy}
    # It covers a create in flight and its teardown; raise it if you raise `timeouts`.
    stop_grace_period: 5m

  database:
    <<: *confined
    image: postgres:18
    # Started as root, it would need capabilities to become this user.
    user: postgres
    environment:
      POSTGRES_USER: sanderling
      POSTGRES_DB: sanderling
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a secret}
    volumes:
      - database:/var/lib/postgresql
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    healthcheck:
      # Over TCP, since the server that first sets up the database answers on its socket and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sanderling]
      interval: 5s
      start_period: 1m
    stop_grace_period: 1m

volumes:
  data:
  database:
