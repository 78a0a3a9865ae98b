package flux

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

var (
	onRemoval = []graph.Trigger{graph.Removal}
	onCascade = []graph.Trigger{graph.Cascade}
	onEither  = []graph.Trigger{graph.Removal, graph.Cascade}
)

// deletion returns what holds for all objects of a Kustomization.
func (k kustomization) deletion(at graph.Location) graph.Deletion {
	deletion := catalog.Deletion("flux-kustomization")
	// Uninstalling Flux leaves what it applied, and so does deleting a suspended Kustomization.
	if k.Made != nil || k.Spec.Get("suspend").IsTrue() {
		deletion.Paths = graph.Without(deletion.Paths, graph.Cascade)
	}
	prune, policy := k.Spec.Get("prune"), k.Spec.Get("deletionPolicy")
	if !prune.IsTrue() {
		guard := graph.Guard{Name: "prune: false", Stops: onRemoval, Unknown: prune.IsUnknown(), At: at}
		if policy.Text() == "" || policy.Text() == "MirrorPrune" {
			guard.Stops = onEither
		}
		deletion.Guards = append(deletion.Guards, guard)
	}
	if policy.Text() == "Orphan" || policy.IsUnknown() {
		deletion.Guards = append(deletion.Guards, graph.Guard{
			Name: "deletionPolicy: Orphan", Stops: onCascade, Unknown: policy.IsUnknown(), At: at,
		})
	}
	return deletion
}

// mark returns the annotation, or else the label, with a key. One that is merely possible counts as absent.
func mark(body *value.Value, key string) *value.Value {
	for _, field := range []string{"annotations", "labels"} {
		for name, item := range body.Get("metadata", field).Fields() {
			if name == key {
				return item
			}
		}
	}
	return nil
}

func isMarked(body *value.Value, key, setting string) bool {
	return strings.EqualFold(mark(body, key).Text(), setting)
}

func addMarkGuard(body *value.Value, edge *graph.Edge, key, setting string) {
	if unknown := mark(body, key).IsUnknown(); unknown || isMarked(body, key, setting) {
		edge.Guards = append(edge.Guards, graph.Guard{
			Name: key + ": " + setting, Stops: onEither, Unknown: unknown, At: edge.At(),
		})
	}
}

// guardObject reads the marks that kustomize-controller obeys.
func guardObject(object kube.Object, edge *graph.Edge) {
	const ssa = kustomizeGroup + "/ssa"
	addMarkGuard(object.Body, edge, kustomizeGroup+"/prune", "disabled")
	addMarkGuard(object.Body, edge, kustomizeGroup+"/reconcile", "disabled")
	addMarkGuard(object.Body, edge, ssa, "Ignore")
	if object.Body.Get("metadata", "annotations").IsOpen() {
		edge.Guards = append(edge.Guards, graph.Guard{
			Name: kustomizeGroup + "/prune: disabled", Stops: onEither, Unknown: true, At: edge.At(),
		})
	}
	edge.CreateOnly = isMarked(object.Body, ssa, "Ignore") || isMarked(object.Body, ssa, "IfNotPresent")
}

// force opens the path of spec.force, or of its mark, for an object that the controller updates.
func (k kustomization) force(body *value.Value, edge *graph.Edge) {
	kube.RecordImmutable(body, edge)
	switch {
	case edge.CreateOnly || isMarked(body, kustomizeGroup+"/reconcile", "disabled"):
	case isMarked(body, kustomizeGroup+"/force", "enabled"):
		addPaths(edge, "flux-forced-object")
	case k.Spec.Get("force").IsTrue():
		addPaths(edge, "flux-forced-kustomization")
	}
}

func addPaths(edge *graph.Edge, entry string) {
	edge.Paths = slices.Concat(edge.Paths, catalog.Deletion(entry).Paths)
}
