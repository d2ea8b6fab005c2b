spec:
  configManager:
    enable: true
    image: "docker.io/rocm/device-config-manager:v{amd-operator-version}"
    config:
      name: partition-profiles
