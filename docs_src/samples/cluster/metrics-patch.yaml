spec:
  metricsExporter:
    enable: true
    prometheus:
      serviceMonitor:
        enable: true
