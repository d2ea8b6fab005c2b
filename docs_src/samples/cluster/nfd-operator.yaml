apiVersion: v1
kind: Namespace
metadata:
  name: "{nfd-namespace}"
---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: nfd
  namespace: "{nfd-namespace}"
spec:
  targetNamespaces:
    - "{nfd-namespace}"
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: nfd
  namespace: "{nfd-namespace}"
spec:
  name: nfd
  channel: stable
  source: redhat-operators
  sourceNamespace: openshift-marketplace
