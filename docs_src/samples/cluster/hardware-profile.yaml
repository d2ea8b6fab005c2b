apiVersion: infrastructure.opendatahub.io/v1
kind: HardwareProfile
metadata:
  name: amd-gpu
  namespace: "{dbd-config-default-namespace}" # <1>
spec:
  identifiers: # <2>
    - displayName: CPU
      identifier: cpu
      resourceType: CPU
      minCount: 1
      defaultCount: 4
    - displayName: Memory
      identifier: memory
      resourceType: Memory
      minCount: 4Gi
      defaultCount: 16Gi
    - displayName: AMD GPU
      identifier: amd.com/gpu
      resourceType: Accelerator
      minCount: 1
      defaultCount: 1
      maxCount: 4
  scheduling:
    type: Node # <3>
    node:
      nodeSelector:
        feature.node.kubernetes.io/amd-gpu: "true"
