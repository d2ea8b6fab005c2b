spec:
  metricsExporter:
    image: "docker.io/rocm/device-metrics-exporter:v{amd-operator-version}"
    enable: true
    prometheus:
      serviceMonitor:
        enable: true
