apiVersion: v1
kind: Namespace
metadata:
  name: "{amd-namespace}"
---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: amd-gpu-operator
  namespace: "{amd-namespace}"
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: amd-gpu-operator
  namespace: "{amd-namespace}"
spec:
  name: amd-gpu-operator
  channel: alpha
  source: certified-operators
  sourceNamespace: openshift-marketplace
