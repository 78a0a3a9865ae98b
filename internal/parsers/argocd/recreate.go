package argocd

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

const hookPolicyAnnotation = "argocd.argoproj.io/hook-delete-policy"

// hookOf reads the annotations of Argo CD and of Helm. Argo CD cannot tell an install from an upgrade, so it runs
// the Helm hooks of both at every sync.
func hookOf(body *value.Value) (hook kube.Hook, isHook bool) {
	annotations := body.Get("metadata", "annotations")
	switch helmHook := annotations.Get(helm.HookAnnotation).Text(); {
	case annotations.Get(hookAnnotation).Text() != "":
		hook.Recurs = kube.ListsAny(body, hookAnnotation, "PreSync", "Sync", "PostSync")
	case helmHook != "" && helmHook != "crd-install":
		hook.Recurs = kube.ListsAny(body, helm.HookAnnotation,
			"pre-install", "post-install", "pre-upgrade", "post-upgrade")
	default:
		return hook, false
	}
	own, helms := annotations.Get(hookPolicyAnnotation), annotations.Get(helm.HookPolicyAnnotation)
	asks := func(policy, helmPolicy string) bool {
		return kube.ListsAny(body, hookPolicyAnnotation, policy) ||
			kube.ListsAny(body, helm.HookPolicyAnnotation, helmPolicy)
	}
	hook.DeletedAfter = asks("HookSucceeded", "hook-succeeded")
	// A policy that is misspelled counts as none.
	hasOther := hook.DeletedAfter || asks("HookFailed", "hook-failed") || own.IsUnknown() || helms.IsUnknown()
	hook.DeletedBefore = !hasOther || asks("BeforeHookCreation", "before-hook-creation")
	return hook, true
}

// force opens the paths of Force=true, which counts only among an object's own options.
func (p syncPolicy) force(body *value.Value, own map[string]string, edge *graph.Edge) {
	kube.RecordImmutable(body, edge)
	if own["Force"] != "true" || edge.Verb != graph.Owns {
		return
	}
	switch {
	case own["Replace"] == "true" || p.options["Replace"] == "true":
		// Argo CD updates a Namespace or CRD even then, to spare its contents.
		if edge.Holds == nil {
			edge.Paths = slices.Concat(edge.Paths,
				catalog.Deletion("argocd-replace").Paths, catalog.Deletion("argocd-force").Paths)
		}
	case own["ServerSideApply"] == "false" ||
		own["ServerSideApply"] != "true" && p.options["ServerSideApply"] != "true":
		edge.Paths = slices.Concat(edge.Paths, catalog.Deletion("argocd-force").Paths)
	}
}
