spec:
  driver:
    version: "<new_version>"
    upgradePolicy:
      enable: true
      maxParallelUpgrades: 1 # <1>
      rebootRequired: true # <2>
