apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: block-inbox-amdgpu
  labels:
    machineconfiguration.openshift.io/role: worker # <1>
spec:
  config:
    ignition:
      version: "{ignition-version}"
    storage:
      files:
        - path: /etc/modprobe.d/amdgpu-blacklist.conf
          mode: 420
          overwrite: true
          contents:
            source: "data:text/plain;base64,YmxhY2tsaXN0IGFtZGdwdQo=" # <2>
