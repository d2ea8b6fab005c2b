apiVersion: v1
kind: ConfigMap
metadata:
  name: partition-profiles
  namespace: "{amd-namespace}"
data:
  config.json: |
    {
      "gpu-config-profiles": {
        "divided": {
          "profiles": [
            {"computePartition": "CPX", "memoryPartition": "NPS4",
             "numGPUsAssigned": 8}
          ]
        },
        "whole": {
          "profiles": [
            {"computePartition": "SPX", "memoryPartition": "NPS1",
             "numGPUsAssigned": 8}
          ]
        }
      }
    }
