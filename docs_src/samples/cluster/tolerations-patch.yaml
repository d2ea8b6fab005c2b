spec:
  driver:
    tolerations:
      - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
  devicePlugin:
    devicePluginTolerations:
      - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
    nodeLabellerTolerations:
      - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
  metricsExporter:
    tolerations:
      - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
  configManager:
    configManagerTolerations:
      - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
