# Neo4j, and a service that refreshes the trees in doxymap.toml every hour.
#   NEO4J_PASSWORD=... docker compose -f deploy/compose.yml up --detach --build
name: doxymap-refresh

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      # The image takes any other NEO4J_ variable for a setting, so NEO4J_PASSWORD stays out of this container.
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD, of 8 characters or more and without a slash}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    healthcheck:
      test: [CMD-SHELL, "NEO4J_USERNAME=neo4j NEO4J_PASSWORD=\"$${NEO4J_AUTH#*/}\" cypher-shell 'RETURN 1'"]
      interval: 15s
      timeout: 30s
      start_period: 2m
    volumes:
      - neo4j:/data

  refresh:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      DOXYMAP_DB: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
    entrypoint: [sh, -c, "while true; do doxymap refresh --config /etc/doxymap.toml --wait 600; sleep 3600; done"]
    healthcheck:
      test: [CMD, doxymap, trees, --config, /etc/doxymap.toml, --max-age, 3h]
      interval: 5m
      timeout: 1m
      start_period: 30m
    volumes:
      - ./doxymap.toml:/etc/doxymap.toml:ro
      - cache:/data

volumes:
  neo4j:
  cache:
