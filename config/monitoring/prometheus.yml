# For the profile "monitoring" of docker-compose.yml.
scrape_configs:
  - job_name: deltawerk
    scrape_interval: 15s
    metrics_path: /actuator/prometheus
    authorization: {credentials_file: /credentials/api/deltawerk.token}
    static_configs:
      - targets: ["source:8080", "queue:8080", "loader:8080"]
