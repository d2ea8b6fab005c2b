apiVersion: amd.com/v1alpha1
kind: DeviceConfig
metadata:
  name: amd-gpus
  namespace: "{amd-namespace}"
spec:
  selector:
    feature.node.kubernetes.io/amd-gpu: "true" # <1>
  driver:
    enable: true # <2>
    version: "{amdgpu-driver-version}" # <3>
    useSourceImage: true # <4>
  devicePlugin:
    enableDevicePlugin: true
    enableNodeLabeller: true
