# Facts about engines. catalog.Engine documents the keys and the placeholders.
terraform:
  title: Terraform
  nouns: {"": Terraform root, .hcl: Terragrunt unit}
  ignores: ignore_changes
  spellings: [opentofu, tofu, terragrunt]
  layer: substrate
  let-go:
    text: drop the block and add
    code: &removed |-
      removed {
        from = {block}
        lifecycle {
          destroy = false
        }
      }
  move:
    since: {terraform: "1.1", opentofu: "1.6"}
    text: add
    code: |-
      moved {
        from = {from}
        to   = {to}
      }
  adopt:
    takes-id: true
    since: {terraform: "1.5", opentofu: "1.6"}
    text: add
    code: |-
      import {
        to = {address}
        id = "{id}"
      }
  state-edits:
    forget: {text: add, code: *removed, since: {terraform: "1.7", opentofu: "1.10"}}
    forget-instance:
      text: run `terraform state rm '{address}'` before the apply, since a removed block cannot name one instance
    move-by-hand:
      text: >-
        keep it at {from} and give the newcomer another address, or run `terraform state mv '{from}' '{to}'` before
        the apply, since a moved block cannot start at an address that is still declared
    rekey: replace count with a for_each that is keyed by name
pulumi:
  title: Pulumi
  nouns: {"": Pulumi stack}
  layer: substrate
  let-go:
    text: set `retainOnDelete` on the resource, run `pulumi up`, and only then remove it from the program
  move:
    text: "add the option `aliases: [\"{from}\"]` to the resource"
  adopt:
    takes-id: true
    text: "give the resource the option `import: \"{id}\"`"
cloudformation:
  title: CloudFormation
  nouns: {"": CloudFormation stack}
  spellings: [cdk]
  layer: substrate
  let-go:
    text: "set `DeletionPolicy: Retain` on {address}, update the stack, and only then remove it"
  move:
    text: keep the logical id {from}, or move the resource with a stack refactor
  adopt:
    text: import {name} into the stack as {address}
arm:
  title: Azure Resource Manager
  nouns: {"": ARM template, .bicep: Bicep template, .bicepparam: Bicep template}
  spellings: [bicep]
  layer: substrate
  tracks-identity: true
  let-go:
    text: >-
      declare {address} as `existing`, and deploy that once in incremental mode, or as a stack with
      `--action-on-unmanage detachAll`
crossplane:
  title: Crossplane
  ignores: initProvider
  groups: ["*.crossplane.io", "*.upbound.io"]
  layer: product-api
  reconciles: true
  let-go:
    text: "set `managementPolicies: [Observe]` on the managed resource and let it sync"
  move:
    text: keep the name {from}; or first take Delete out of managementPolicies and fix the external name, let that sync, then rename
  adopt:
    takes-id: true
    text: "set the annotation `crossplane.io/external-name: {id}`"
  # crossplane/upjet, assertNoForceNew in pkg/controller.
  fixed-edits:
    outcome: Crossplane's provider does not replace a resource, so the object stops syncing
    strays: true
ack:
  title: ACK
  fixed-edits:
    outcome: ACK does not replace a resource; it rejects or ignores the edit, or makes a second resource for a new name
    rejected: true
  layer: product-api
  reconciles: true
  let-go:
    text: "annotate the object with `services.k8s.aws/deletion-policy: retain`, let it sync, and only then remove it"
  adopt:
    text: "annotate the object with `services.k8s.aws/adoption-policy: adopt-or-create`"
config-connector:
  title: Config Connector
  # GoogleCloudPlatform/k8s-config-connector, pkg/webhook/immutable_fields_validator.go and pkg/controller/tf.
  fixed-edits:
    outcome: Config Connector does not replace a resource, and rejects the edit
    rejected: true
  layer: product-api
  reconciles: true
  let-go:
    text: "annotate the object with `cnrm.cloud.google.com/deletion-policy: abandon`, let it sync, and only then remove it"
aso:
  title: Azure Service Operator
  fixed-edits:
    outcome: Azure Service Operator does not replace a resource, so it or Azure rejects the edit
  layer: product-api
  reconciles: true
  let-go:
    text: "annotate the object with `serviceoperator.azure.com/reconcile-policy: skip` and let it sync"
argocd:
  title: Argo CD
  ignores: ignoreDifferences
  groups: [argoproj.io]
  spellings: [argo-cd, argo]
  values-at: [spec, source, helm, valuesObject]
  patches-at: [spec, source, kustomize, patches]
  layer: runtime
  cluster-wide-layer: control-plane
  delivers: true
  reconciles: true
  let-go:
    text: "annotate it with `argocd.argoproj.io/sync-options: Prune=false,Delete=false`, let that sync, and only then remove it"
flux:
  title: Flux
  groups: ["*.toolkit.fluxcd.io", fluxcd.controlplane.io]
  spellings: [fluxcd]
  values-at: [spec, values]
  patches-at: [spec, patches]
  layer: runtime
  cluster-wide-layer: control-plane
  delivers: true
  reconciles: true
  let-go:
    text: "annotate it with `kustomize.toolkit.fluxcd.io/prune: disabled`, let that reconcile, and only then remove it"
helm:
  title: Helm
  nouns: {"": Helm chart}
  layer: runtime
  delivers: true
  let-go:
    text: "annotate it with `helm.sh/resource-policy: keep`, upgrade the release, and only then switch it off"
helmfile:
  title: helmfile
  layer: runtime
  delivers: true
  let-go:
    text: "annotate it with `helm.sh/resource-policy: keep`, apply the release, and only then switch it off"
tanka:
  title: Tanka
  nouns: {"": Tanka environment}
  spellings: [tk]
  layer: runtime
  delivers: true
  let-go:
    text: remove it from the environment, and take its label `tanka.dev/environment` off before any `tk prune`
kustomize:
  title: Kustomize
  nouns: {"": Kustomize build}
  layer: runtime
  delivers: true
  let-go:
    text: remove it from the build, and apply without --prune
kubectl:
  title: kubectl
  nouns: {"": manifest folder}
  layer: runtime
  delivers: true
  let-go:
    text: remove the manifest, and apply without --prune
