apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: count-gpus
spec:
  runtimeRef:
    kind: ClusterTrainingRuntime
    name: torch-distributed-rocm # <1>
  trainer:
    numNodes: 1
    command:
      - python
      - -c
      - import torch; print(torch.cuda.device_count()) # <2>
    resourcesPerNode:
      limits:
        amd.com/gpu: 1
