apiVersion: nfd.k8s-sigs.io/v1alpha1
kind: NodeFeatureRule
metadata:
  name: amd-gpu-detection
  namespace: "{amd-namespace}"
spec:
  rules:
    - name: amd-gpu
      labels:
        feature.node.kubernetes.io/amd-gpu: "true"
      matchAny:
        - matchFeatures:
            - feature: pci.device
              matchExpressions:
                vendor:
                  op: In
                  value: ["1002"]
                device:
                  op: In
                  value: ["75a3", "75a0", "75a8", "74a5", "74a1",
                          "74a9", "74a2", "74a8", "74a0", "7408",
                          "740c", "740f", "738c", "738e"]
    - name: amd-vgpu
      labels:
        feature.node.kubernetes.io/amd-vgpu: "true"
      matchAny:
        - matchFeatures:
            - feature: pci.device
              matchExpressions:
                vendor:
                  op: In
                  value: ["1002"]
                device:
                  op: In
                  value: ["75b3", "75b0", "75b8", "74b9", "74b5",
                          "74bd", "74b6", "74bc", "7410"]
