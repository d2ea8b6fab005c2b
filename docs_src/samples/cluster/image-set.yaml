apiVersion: mirror.openshift.io/v2alpha1
kind: ImageSetConfiguration
mirror:
  operators:
    - catalog: registry.redhat.io/redhat/redhat-operator-index:v{ocp-latest-version} # <1>
      packages:
        - name: nfd
        - name: kernel-module-management
    - catalog: registry.redhat.io/redhat/certified-operator-index:v{ocp-latest-version}
      packages:
        - name: amd-gpu-operator
  additionalImages:
    - name: docker.io/rocm/amdgpu-driver:coreos-<rhel_version>-{amdgpu-driver-version} # <2>
    - name: registry.redhat.io/ubi9/ubi:latest
    - name: registry.redhat.io/ubi9/ubi-minimal:latest
    - name: docker.io/library/busybox:1.36
    - name: docker.io/rocm/k8s-device-plugin:rhubi-latest # <3>
    - name: docker.io/rocm/k8s-node-labeller:rhubi-latest
    - name: docker.io/rocm/gpu-operator-utils:rhubi-latest
    - name: docker.io/rocm/device-metrics-exporter:v{amd-operator-version}
    - name: docker.io/rocm/device-config-manager:v{amd-operator-version}
    - name: "{test-image}" # <4>
