# The landscape in containers, with sample orders flowing. See docs/running.md.
#
#   docker compose up --detach --build
#   docker compose run --rm cli query sales --by VKORG
#   docker compose --profile monitoring up --detach
name: deltawerk

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  volumes: ["credentials:/credentials:ro"]
  depends_on:
    kafka: {condition: service_healthy}
    postgres: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/actuator/health"]
    interval: 5s
    start_period: 3m

x-client: &client
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["credentials:/credentials:ro"]
  depends_on:
    source: {condition: service_healthy}
    queue: {condition: service_healthy}
    loader: {condition: service_healthy}

services:
  # Makes the token and the passwords once. Each file is named after the Spring property that it holds, and its owners
  # are users of the Dockerfile and of the postgres image.
  credentials:
    image: postgres:18
    network_mode: none
    volumes: ["credentials:/credentials"]
    entrypoint:
      - sh
      - -euc
      - |
        generate() {
          file=/credentials/$$1
          [ ! -f "$$file" ] || return 0
          mkdir -p "$${file%/*}"
          (umask 077 && od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >/credentials/new)
          chown "$$2" /credentials/new
          chmod 440 /credentials/new
          sync /credentials/new
          mv /credentials/new "$$file"
        }
        generate api/deltawerk.token 0:10000
        generate grafana/password 472:0
        generate postgres/password 0:postgres
        generate postgres/reader 0:postgres
        generate source/deltawerk.source.database.password 10001:postgres
        generate queue/deltawerk.queue.database.password 10002:postgres
        generate loader/deltawerk.loader.database.password 10003:postgres

  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, --shared_buffers=512MB, --max_wal_size=8GB, --max_connections=200,
              --wal_buffers=64MB, --bgwriter_delay=20ms, --bgwriter_lru_maxpages=1000]
    shm_size: 256mb
    stop_grace_period: 1m
    environment:
      POSTGRES_PASSWORD_FILE: /credentials/postgres/password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --auth-host=scram-sha-256
    configs:
      - {source: databases, target: /docker-entrypoint-initdb.d/databases.sql}
    volumes:
      - credentials:/credentials:ro
      - postgres:/var/lib/postgresql
    depends_on:
      credentials: {condition: service_completed_successfully}
    healthcheck:
      # Over TCP, because the server that runs the first-start scripts listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 3s
      start_period: 3m

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    stop_grace_period: 1m
    ports: ["127.0.0.1:${DELTAWERK_KAFKA_PORT:-19092}:19092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: SERVICES://:9092,HOST://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: SERVICES://kafka:9092,HOST://127.0.0.1:${DELTAWERK_KAFKA_PORT:-19092}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: SERVICES:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # No replica can stand in for a lone broker, so it must write each record to disk before it answers.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 15s
      start_period: 3m

  source:
    <<: *service
    build: {context: ., target: source}
    environment:
      SPRING_CONFIG_IMPORT: configtree:/credentials/api/,configtree:/credentials/source/
      SPRING_KAFKA_BOOTSTRAPSERVERS: kafka:9092
      DELTAWERK_SOURCE_DATABASE_URL: jdbc:postgresql://postgres/source
      DELTAWERK_SOURCE_DATABASE_USER: source

  queue:
    <<: *service
    build: {context: ., target: queue}
    environment:
      SPRING_CONFIG_IMPORT: configtree:/credentials/api/,configtree:/credentials/queue/
      SPRING_KAFKA_BOOTSTRAPSERVERS: kafka:9092
      DELTAWERK_QUEUE_DATABASE_URL: jdbc:postgresql://postgres/queue
      DELTAWERK_QUEUE_DATABASE_USER: queue
      DELTAWERK_QUEUE_SOURCEURL: http://source:8080

  # It forwards the other two services' paths, so its port is the whole API.
  loader:
    <<: *service
    build: {context: ., target: loader}
    ports: ["127.0.0.1:${DELTAWERK_PORT:-8080}:8080"]
    volumes: ["credentials:/credentials:ro", "warehouse:/warehouse"]
    environment:
      SPRING_CONFIG_IMPORT: configtree:/credentials/api/,configtree:/credentials/loader/
      SPRING_KAFKA_BOOTSTRAPSERVERS: kafka:9092
      DELTAWERK_LOADER_DATABASE_URL: jdbc:postgresql://postgres/warehouse
      DELTAWERK_LOADER_DATABASE_USER: warehouse
      DELTAWERK_LOADER_SOURCEURL: http://source:8080
      DELTAWERK_LOADER_QUEUEURL: http://queue:8080
      DELTAWERK_LOADER_PUBLICKAFKA: 127.0.0.1:${DELTAWERK_KAFKA_PORT:-19092}

  sample-orders:
    <<: *client
    build: {context: ., target: sample-orders}
    restart: unless-stopped
    command: ["http://loader:8080", /credentials/api/deltawerk.token]

  cli:
    <<: *client
    build: {context: ., target: cli}
    profiles: [cli]
    environment:
      DELTAWERK_URL: http://loader:8080
      DELTAWERK_TOKEN_FILE: /credentials/api/deltawerk.token

  # It has no login, so it has no port on the host.
  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    group_add: ["10000"]
    volumes:
      - ./config/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - credentials:/credentials:ro
      - prometheus:/prometheus
    depends_on:
      credentials: {condition: service_completed_successfully}

  grafana:
    image: grafana/grafana:12.1.0
    profiles: [monitoring]
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["127.0.0.1:${DELTAWERK_GRAFANA_PORT:-3000}:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /credentials/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /dashboards/deltawerk.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./config/monitoring/datasource.yml:/etc/grafana/provisioning/datasources/deltawerk.yml:ro
      - ./config/monitoring/dashboard.json:/dashboards/deltawerk.json:ro
      # Of the credentials, it sees only its own.
      - {type: volume, source: credentials, target: /credentials, read_only: true, volume: {subpath: grafana}}
    depends_on:
      credentials: {condition: service_completed_successfully}

configs:
  databases:
    content: |
      \set source `cat /credentials/source/deltawerk.source.database.password`
      \set queue `cat /credentials/queue/deltawerk.queue.database.password`
      \set warehouse `cat /credentials/loader/deltawerk.loader.database.password`
      \set reader `cat /credentials/postgres/reader`
      CREATE USER reader PASSWORD :'reader' CONNECTION LIMIT 20;
      ALTER USER reader SET search_path = reporting;
      ALTER USER reader SET idle_in_transaction_session_timeout = '30s';
      CREATE USER source PASSWORD :'source';
      CREATE USER queue PASSWORD :'queue';
      CREATE USER warehouse PASSWORD :'warehouse';
      CREATE DATABASE source OWNER source;
      CREATE DATABASE queue OWNER queue;
      CREATE DATABASE warehouse OWNER warehouse;
      REVOKE ALL ON DATABASE source, queue, warehouse FROM PUBLIC;

volumes:
  credentials:
  postgres:
  kafka:
  warehouse:
  prometheus:
