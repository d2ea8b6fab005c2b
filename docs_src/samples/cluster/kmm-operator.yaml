apiVersion: v1
kind: Namespace
metadata:
  name: "{kmm-namespace}"
---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: kernel-module-management
  namespace: "{kmm-namespace}"
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: kernel-module-management
  namespace: "{kmm-namespace}"
spec:
  name: kernel-module-management
  channel: stable
  source: redhat-operators
  sourceNamespace: openshift-marketplace
