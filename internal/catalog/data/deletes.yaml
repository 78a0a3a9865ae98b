# How each engine deletes, and the settings that stop it. graph.DeletePath and graph.Remedy document the keys.
terraform:
  paths:
    - on: removal
      how: Terraform destroys {it} when its block or its instance goes
      remedies: &prevent-destroy [{kind: protect, syntax: hcl-block, path: [lifecycle, prevent_destroy], value: "true"}]
    - on: replacement
      how: Terraform replaces {it} when an attribute changes that cannot change in place
      remedies: *prevent-destroy

pulumi:
  paths:
    - on: removal
      how: Pulumi deletes {it} when it leaves the program
      remedies: &options
        - {kind: protect, syntax: option, path: [protect], value: "true"}
        - {kind: retain, syntax: option, path: [retainOnDelete], value: "true"}
    - on: replacement
      how: Pulumi replaces {it} when an input changes that cannot change in place
      remedies: *options

cloudformation:
  paths:
    - on: removal
      how: CloudFormation deletes {it} when it leaves the template
      remedies: [{kind: retain, syntax: yaml-field, path: [DeletionPolicy], value: Retain}]
    - on: replacement
      how: CloudFormation deletes the old one when a change replaces {it}
      remedies: [{kind: retain, syntax: yaml-field, path: [UpdateReplacePolicy], value: Retain}]

# An incremental deployment and a detaching stack delete nothing.
arm-complete:
  let-go: "move it to another resource group, or stop deploying in complete mode, and only then declare it as `existing`"
  paths:
    - on: removal
      how: a deployment in complete mode deletes {it} when it leaves the template
      remedies: &lock
        - {kind: protect, syntax: manual, value: "add a `Microsoft.Authorization/locks` resource with `level: 'CanNotDelete'` and this resource as its `scope`"}
arm-group:
  let-go: >-
    stop deploying in complete mode, which deletes all else in the group. A deployment stack deletes only what it has
    deployed itself
arm-stack:
  paths:
    - on: removal
      how: the deployment stack deletes {it} when it leaves the template
      remedies: *lock

helm:
  paths:
    - on: removal
      how: Helm deletes {it} on the first upgrade that no longer renders it
      remedies: &keep [{kind: retain, syntax: annotation, path: [helm.sh/resource-policy], value: keep}]
    - on: cascade
      how: Helm deletes {it} when its release is uninstalled
      remedies: *keep

helmfile:
  let-go: "remove its entry from the helmfile, which leaves it running; `installed: false` would uninstall it"
  paths:
    - on: removal
      how: "helmfile uninstalls {it} when it is marked `installed: false`"
      remedies: [{kind: retain, syntax: annotation, path: [helm.sh/resource-policy], value: keep, on: what holds data}]

# helm/helm, pkg/action/hooks.go. The keep policy does not stop it.
helm-hook:
  paths:
    - on: rerun
      how: Helm deletes {it} at every upgrade or rollback, before it creates the hook again
      remedies:
        - kind: retain
          syntax: manual
          value: "leave only `pre-install` or `post-install` in its `helm.sh/hook`"
          then: upgrades no longer change the object

argocd:
  paths:
    - on: removal
      how: Argo CD prunes {it} when it leaves Git
      remedies:
        - &sync-options
          {kind: retain, syntax: annotation, path: [argocd.argoproj.io/sync-options], value: "Prune=false,Delete=false"}
    - on: cascade
      how: Argo CD deletes {it} with its Application, which has the resources finalizer
      remedies: [*sync-options]

# argoproj/argo-cd, gitops-engine/pkg/sync: hook/delete_policy.go, and applyObject in sync_context.go.
argocd-hook:
  paths:
    - on: rerun
      how: Argo CD deletes {it} at every sync, before it creates the hook again
      remedies:
        - kind: retain
          syntax: manual
          value: >-
            replace its hook annotations with `argocd.argoproj.io/sync-wave` and
            `argocd.argoproj.io/sync-options: Prune=false,Delete=false`
argocd-replace:
  paths:
    - on: rerun
      how: Argo CD deletes {it} and creates it again at every sync, because of `Force=true` with `Replace=true`
      remedies: &no-force [{kind: protect, syntax: manual, value: "take `Force=true` out of its sync options"}]
argocd-force:
  paths:
    - on: replacement
      opt-in: true
      how: Argo CD deletes {it} and creates it again when an update is refused, because of `Force=true`
      remedies: *no-force

# The objects of an Application that an ApplicationSet generates.
argocd-generated:
  paths:
    - on: cascade
      how: Argo CD deletes {it} with its generated Application
      remedies:
        - *sync-options
        - &preserve
          kind: retain
          syntax: yaml-field
          path: [syncPolicy, preserveResourcesOnDeletion]
          value: "true"
          on: the ApplicationSet, with no finalizer in its template

application-set:
  let-go: >-
    set `syncPolicy.preserveResourcesOnDeletion: true` on the ApplicationSet, with no finalizer in its template,
    let that sync, and only then change its generators
  paths:
    - {on: removal, how: the ApplicationSet deletes an Application that it no longer generates, remedies: [*preserve]}
    - {on: cascade, how: the Application is deleted with its ApplicationSet, remedies: [*preserve]}

flux-kustomization:
  paths:
    - on: removal
      how: Flux prunes {it} when it leaves its Kustomization
      remedies: &no-prune [{kind: retain, syntax: annotation, path: [kustomize.toolkit.fluxcd.io/prune], value: disabled}]
    - on: cascade
      how: Flux deletes {it} when its Kustomization is deleted or renamed
      remedies: *no-prune

# fluxcd/pkg, ssa/errors/immutable.go: any update that is invalid counts.
flux-forced-kustomization:
  paths:
    - &forced
      on: replacement
      opt-in: true
      how: Flux deletes {it} and creates it again when an update is refused, because of `force`
      remedies:
        - kind: protect
          syntax: yaml-field
          path: [force]
          under: [spec]
          value: "false"
          on: the Kustomization
          target: unit
          then: "what must be made anew, such as a Job, now needs the annotation `kustomize.toolkit.fluxcd.io/force: enabled`"
flux-forced-object:
  paths:
    - <<: *forced
      remedies:
        - {kind: protect, syntax: manual, value: "take its `force: enabled` mark away, and leave `force` off for its unit"}
flux-forced-resource-set:
  paths:
    - <<: *forced
      remedies: [{kind: protect, syntax: annotation, path: [fluxcd.controlplane.io/force], value: disabled, on: the ResourceSet}]

flux-resource-set:
  let-go: "annotate it with `fluxcd.controlplane.io/prune: disabled`, let that reconcile, and only then remove it"
  paths:
    - on: removal
      how: Flux prunes {it} when it leaves its ResourceSet
      remedies: &set-no-prune [{kind: retain, syntax: annotation, path: [fluxcd.controlplane.io/prune], value: disabled}]
    - on: cascade
      how: Flux deletes {it} when its ResourceSet is deleted or renamed
      remedies: *set-no-prune

flux-release:
  let-go: "set `spec.suspend: true` on the HelmRelease, let that reconcile, and only then remove it"
  paths:
    - on: removal
      how: Flux uninstalls {it} when its name or storage namespace changes
      remedies: &keep-data
        - {kind: retain, syntax: annotation, path: [helm.sh/resource-policy], value: keep, on: what holds data}
    - on: replacement
      how: Flux uninstalls {it} when its chart's name or target namespace changes
      remedies: *keep-data
    - on: cascade
      how: Flux uninstalls {it} when its HelmRelease is deleted or renamed
      remedies: *keep-data

# The objects of a HelmRelease go as Helm's do.
flux-release-object:
  let-go: "annotate it with `helm.sh/resource-policy: keep`, let the release upgrade, and only then switch it off"

# For these three, the remedy depends on the object.
managed-resource:
  paths: [{on: cascade, how: "Crossplane deletes {it} when its managed resource is deleted"}]
composed-resource:
  paths:
    - {on: removal, how: "Crossplane deletes {it} when its entry leaves the Composition"}
    - {on: cascade, how: "Crossplane deletes {it} when its claim or composite is deleted"}
operator:
  paths: [{on: cascade, how: "{engine} deletes {it} when its object is deleted"}]
