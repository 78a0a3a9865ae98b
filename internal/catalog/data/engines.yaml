# Facts about engines. catalog.Engine documents the keys and the placeholders.
terraform:
  title: Terraform
  spellings: [opentofu, tofu, terragrunt]
  layer: substrate
  let-go: "drop the block and add `removed {\n  from = {block}\n  lifecycle {\n    destroy = false\n  }\n}`"
  move: "add `moved {\n  from = {from}\n  to   = {to}\n}`"
  adopt: "add `import {\n  to = {address}\n  id = \"{id}\"\n}`"
pulumi:
  title: Pulumi
  layer: substrate
  let-go: set `retainOnDelete` on the resource, run `pulumi up`, and only then remove it from the program
  move: "add the option `aliases: [\"{from}\"]` to the resource"
  adopt: "give the resource the option `import: \"{id}\"`"
cloudformation:
  title: CloudFormation
  spellings: [cdk]
  layer: substrate
  let-go: "set `DeletionPolicy: Retain` on {address}, update the stack, and only then remove it"
  move: keep the logical id {from}, or move the resource with a stack refactor
  adopt: import {name} into the stack as {address}
crossplane:
  title: Crossplane
  groups: ["*.crossplane.io", "*.upbound.io"]
  layer: product-api
  reconciles: true
  let-go: "set `managementPolicies: [Observe]` on the managed resource and let it sync"
  move: keep the name {from}; or first take Delete out of managementPolicies and fix the external name, let that sync, then rename
  adopt: "set the annotation `crossplane.io/external-name: {id}`"
ack:
  title: ACK
  layer: product-api
  reconciles: true
  let-go: "annotate the object with `services.k8s.aws/deletion-policy: retain`, let it sync, and only then remove it"
  adopt: "annotate the object with `services.k8s.aws/adoption-policy: adopt-or-create`"
config-connector:
  title: Config Connector
  layer: product-api
  reconciles: true
  let-go: "annotate the object with `cnrm.cloud.google.com/deletion-policy: abandon`, let it sync, and only then remove it"
aso:
  title: Azure Service Operator
  layer: product-api
  reconciles: true
  let-go: "annotate the object with `serviceoperator.azure.com/reconcile-policy: skip` and let it sync"
argocd:
  title: Argo CD
  groups: [argoproj.io]
  spellings: [argo-cd, argo]
  layer: runtime
  cluster-wide-layer: control-plane
  delivers: true
  reconciles: true
  let-go: "annotate it with `argocd.argoproj.io/sync-options: Prune=false,Delete=false`, let that sync, and only then remove it"
flux:
  title: Flux
  groups: ["*.toolkit.fluxcd.io", fluxcd.controlplane.io]
  spellings: [fluxcd]
  layer: runtime
  cluster-wide-layer: control-plane
  delivers: true
  reconciles: true
  let-go: "annotate it with `kustomize.toolkit.fluxcd.io/prune: disabled`, let that reconcile, and only then remove it"
helm:
  title: Helm
  layer: runtime
  delivers: true
  let-go: "annotate it with `helm.sh/resource-policy: keep`, upgrade the release, and only then switch it off"
kustomize:
  title: Kustomize
  layer: runtime
  delivers: true
  let-go: remove it from the build, and apply without --prune
kubectl:
  title: kubectl
  layer: runtime
  delivers: true
  let-go: remove the manifest, and apply without --prune
