# The objects that other objects name. catalog.Needs documents the keys. The paths are those of each kind's API
# reference.
pod-specs:
  /Pod: spec
  /ReplicationController: spec.template.spec
  apps/Deployment: spec.template.spec
  apps/StatefulSet: spec.template.spec
  apps/DaemonSet: spec.template.spec
  apps/ReplicaSet: spec.template.spec
  batch/Job: spec.template.spec
  batch/CronJob: spec.jobTemplate.spec.template.spec
  argoproj.io/Rollout: spec.template.spec
  serving.knative.dev/Service: spec.template.spec
  keda.sh/ScaledJob: spec.jobTargetRef.template.spec
of-pods:
  - {kind: /ServiceAccount, name: serviceAccountName}
  - {kind: /Secret, at: imagePullSecrets, optional: true}
  - {kind: /Secret, at: volumes.secret, name: secretName}
  - {kind: /Secret, at: volumes.projected.sources.secret}
  - {kind: /Secret, at: volumes.csi.nodePublishSecretRef}
  - {kind: /ConfigMap, at: volumes.configMap}
  - {kind: /ConfigMap, at: volumes.projected.sources.configMap}
  - {kind: /PersistentVolumeClaim, at: volumes.persistentVolumeClaim, name: claimName}
  - {kind: /Secret, at: containers.env.valueFrom.secretKeyRef}
  - {kind: /Secret, at: containers.envFrom.secretRef}
  - {kind: /ConfigMap, at: containers.env.valueFrom.configMapKeyRef}
  - {kind: /ConfigMap, at: containers.envFrom.configMapRef}
  - {kind: /Secret, at: initContainers.env.valueFrom.secretKeyRef}
  - {kind: /Secret, at: initContainers.envFrom.secretRef}
  - {kind: /ConfigMap, at: initContainers.env.valueFrom.configMapKeyRef}
  - {kind: /ConfigMap, at: initContainers.envFrom.configMapRef}
of-objects:
  networking.k8s.io/Ingress:
    - {kind: /Secret, at: spec.tls, name: secretName, optional: true}
  gateway.networking.k8s.io/Gateway: [{kind: /Secret, at: spec.listeners.tls.certificateRefs}]
  kustomize.toolkit.fluxcd.io/Kustomization:
    - {kind: kustomize.toolkit.fluxcd.io/Kustomization, at: spec.dependsOn}
    - {kind: source.toolkit.fluxcd.io/, at: spec.sourceRef}
    - {kind: /, at: spec.postBuild.substituteFrom}
    - {kind: /Secret, at: spec.decryption.secretRef}
    - {kind: /Secret, at: spec.kubeConfig.secretRef}
    - {kind: /ServiceAccount, at: spec, name: serviceAccountName}
  helm.toolkit.fluxcd.io/HelmRelease:
    - {kind: helm.toolkit.fluxcd.io/HelmRelease, at: spec.dependsOn}
    - {kind: source.toolkit.fluxcd.io/, at: spec.chart.spec.sourceRef}
    - {kind: source.toolkit.fluxcd.io/, at: spec.chartRef}
    - {kind: /, at: spec.valuesFrom}
    - {kind: /Secret, at: spec.kubeConfig.secretRef}
    - {kind: /ServiceAccount, at: spec, name: serviceAccountName}
  source.toolkit.fluxcd.io/HelmChart: [{kind: source.toolkit.fluxcd.io/, at: spec.sourceRef}]
  source.toolkit.fluxcd.io/GitRepository: [{kind: /Secret, at: spec.secretRef}]
  source.toolkit.fluxcd.io/HelmRepository: [{kind: /Secret, at: spec.secretRef}]
  source.toolkit.fluxcd.io/OCIRepository: [{kind: /Secret, at: spec.secretRef}]
  source.toolkit.fluxcd.io/Bucket: [{kind: /Secret, at: spec.secretRef}]
  notification.toolkit.fluxcd.io/Provider: [{kind: /Secret, at: spec.secretRef}]
  notification.toolkit.fluxcd.io/Receiver: [{kind: /Secret, at: spec.secretRef}]
  external-secrets.io/ExternalSecret: [{kind: external-secrets.io/SecretStore, at: spec.secretStoreRef}]
  external-secrets.io/PushSecret: [{kind: /Secret, at: spec.selector.secret}]
  cert-manager.io/Certificate: [{kind: cert-manager.io/Issuer, at: spec.issuerRef}]
  cert-manager.io/Issuer: [{kind: /Secret, at: spec.ca, name: secretName}]
  keda.sh/TriggerAuthentication: [{kind: /Secret, at: spec.secretTargetRef}]
  postgresql.cnpg.io/Cluster:
    - {kind: /Secret, at: spec.superuserSecret}
    - {kind: /Secret, at: spec.managed.roles.passwordSecret}
    - {kind: /Secret, at: spec.backup.barmanObjectStore.s3Credentials.accessKeyId}
    - {kind: /Secret, at: spec.backup.barmanObjectStore.s3Credentials.secretAccessKey}
  postgresql.cnpg.io/ScheduledBackup: [{kind: postgresql.cnpg.io/Cluster, at: spec.cluster}]
  postgresql.cnpg.io/Pooler: [{kind: postgresql.cnpg.io/Cluster, at: spec.cluster}]
  monitoring.coreos.com/Prometheus:
    - {kind: /ServiceAccount, at: spec, name: serviceAccountName}
    - {kind: /Secret, at: spec.additionalScrapeConfigs}
  volsync.backube/ReplicationSource:
    - {kind: /PersistentVolumeClaim, at: spec, name: sourcePVC}
    - {kind: /Secret, at: spec.restic, name: repository}
key-selectors: {secretkeyref: /Secret, configmapkeyref: /ConfigMap}
carriers: [argoproj.io, cattle.io, controlplane.io, crossplane.io, fluxcd.io, gatekeeper.sh, k8s.io, kro.run, kyverno.io,
  open-cluster-management.io, openshift.io]
leave-secrets: [cert-manager.io/Certificate, networking.k8s.io/Ingress, gateway.networking.k8s.io/Gateway]
install-operators: [operators.coreos.com/Subscription, operators.coreos.com/ClusterServiceVersion]
# Keys that name an object in the values of most charts, by themselves or with a name below them.
in-values:
  existingsecret: /Secret
  existingclaim: /PersistentVolumeClaim
  secretref: /Secret
  secretkeyref: /Secret
  configmapref: /ConfigMap
  configmapkeyref: /ConfigMap
