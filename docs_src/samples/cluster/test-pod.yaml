apiVersion: v1
kind: Pod
metadata:
  name: amd-gpu-test
spec:
  restartPolicy: Never
  containers:
    - name: amd-smi
      image: "{test-image}"
      command:
        - /bin/bash
        - -c
        - amd-smi version && amd-smi monitor -ptum
      resources:
        limits:
          amd.com/gpu: 1
