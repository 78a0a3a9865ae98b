package flux

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	"github.com/ownlint/ownlint/internal/value"
)

// patched returns the spec of the Kustomization that a FluxInstance makes, after the instance's patches. The
// operator builds it together with Flux's own manifests, at which most patches aim.
func (k kustomization) patched(ctx *load.Context, patches *value.Value, at graph.Location) *value.Value {
	own := lists.Filter(patches.Items(), k.mayBeTarget)
	if len(own) == 0 {
		return k.Spec
	}
	body := value.NewMap().With(value.NewString(kustomizeGroup+"/v1"), "apiVersion").
		With(value.NewString(k.Key.Kind), "kind").With(k.Spec, "spec").
		With(value.FromTerm(k.Key.Name), "metadata", "name").
		With(value.FromTerm(k.Key.Namespace), "metadata", "namespace").
		With(value.NewString("10m0s"), "spec", "interval").
		With(value.NewString(k.Made.Key.Kind), "spec", "sourceRef", "kind").
		With(value.FromTerm(k.Made.Key.Name), "spec", "sourceRef", "name")
	objects := []kube.Object{{Body: body, Locations: []graph.Location{at}}}
	objects = kustomize.Transform(ctx, objects, value.NewMap().With(value.NewList(own...), "patches"), at)
	if len(objects) != 1 {
		return k.Spec
	}
	return objects[0].Body.Get("spec")
}

// mayBeTarget leaves out a patch without a target that names another kind, since Kustomize fails on one that
// finds nothing.
func (k kustomization) mayBeTarget(patch *value.Value) bool {
	if patch.Get("target").IsSet() {
		return true
	}
	documents, _ := value.ParseYAML([]byte(patch.Get("patch").Raw())) // what does not parse names no kind
	return len(documents) == 1 && documents[0].Get("kind").Text() == k.Key.Kind
}
