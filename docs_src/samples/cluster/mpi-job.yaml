apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: pass-buffer
spec:
  slotsPerWorker: 1 # <1>
  launcherCreationPolicy: WaitForWorkersReady
  sshAuthMountPath: /home/mpi/.ssh
  runPolicy:
    cleanPodPolicy: Running
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          serviceAccountName: mpi
          securityContext:
            runAsUser: 2000
          containers:
            - name: launcher
              image: <registry>/<repository>/rocm-mpi:1
              command: [mpirun]
              args: [
                --hostfile, /etc/mpi/hostfile, # <2>
                --bind-to, none,
                --mca, pml, ucx,
                --mca, pml_ucx_tls, any, # <3>
                --mca, pml_ucx_devices, any,
                pass_buffer]
    Worker:
      replicas: 2
      template:
        spec:
          serviceAccountName: mpi
          securityContext:
            runAsUser: 2000
          topologySpreadConstraints: # <4>
            - topologyKey: kubernetes.io/hostname
              maxSkew: 1
              whenUnsatisfiable: ScheduleAnyway
              labelSelector:
                matchLabels:
                  training.kubeflow.org/job-name: pass-buffer
                  training.kubeflow.org/job-role: worker
          containers:
            - name: worker
              image: <registry>/<repository>/rocm-mpi:1
              resources:
                limits:
                  amd.com/gpu: 1
              volumeMounts:
                - name: shared-memory
                  mountPath: /dev/shm # <5>
          volumes:
            - name: shared-memory
              emptyDir:
                medium: Memory
