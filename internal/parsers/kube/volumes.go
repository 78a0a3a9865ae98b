package kube

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	volumeKind = "PersistentVolume"
	classKind  = "StorageClass"
	retain     = "Retain"
)

func retainTopic(kind string, name, cluster graph.Term) string {
	return "retaining " + graph.Key{Kind: kind, Name: name, Scope: graph.Scope{Cluster: cluster}}.ID()
}

func deletingVolumeTopic(cluster graph.Term) string {
	return "deleting " + graph.Key{Kind: volumeKind, Scope: graph.Scope{Cluster: cluster}}.ID()
}

// publishRetention tells claims about a volume or a class whose data outlives them.
func publishRetention(ctx *load.Context, object load.Object) {
	key, retains := object.Edge.Key, false
	switch {
	case Is(key, "", volumeKind):
		// Retain is the default of a volume that is made by hand.
		policy := object.Body.Get("spec", "persistentVolumeReclaimPolicy")
		retains = policy.Or(nil) == nil || policy.Text() == retain
		if !retains {
			ctx.Publish(deletingVolumeTopic(key.Cluster), load.Object{Edge: object.Edge})
		}
		ctx.Publish(volumeTopic(key.Name.Text), load.Object{Edge: object.Edge, Body: value.NewBool(retains)})
	case Is(key, "storage.k8s.io", classKind):
		retains = object.Body.Get("reclaimPolicy").Text() == retain
		publishDefaultClass(ctx, object, retains)
	}
	if retains && !object.Edge.Maybe {
		ctx.Publish(retainTopic(key.Kind, key.Name, key.Cluster), load.Object{Edge: object.Edge})
	}
}

// DescribeClaim says what deleting the volume claim with a spec would lose.
func DescribeClaim(ctx *load.Context, spec *value.Value, edge *graph.Edge) {
	edge.Stateful = claimLosesData(ctx, edge.Key.Cluster, spec)
	if !edge.Stateful {
		return
	}
	origin, class := spec.Get("dataSourceRef"), spec.Get("storageClassName")
	picksVolume := spec.Get("volumeName").Or(spec.Get("selector")).Or(nil) != nil
	// A volume whose name is computed is declared somewhere, and so is not one that a class provisions.
	handMade := picksVolume && class.Kind() == value.String && class.Raw() == "" ||
		spec.Get("volumeName").IsUnknown() && !spec.IsUnknown()
	switch {
	case origin != nil && slices.Contains(catalog.InCluster().Restorers,
		origin.Get("apiGroup").Text()+"/"+origin.Get("kind").Text()):
		edge.Recovery.Kind = graph.FromBackup
	case handMade && !ctx.HasPublished(deletingVolumeTopic(edge.Key.Cluster)),
		bindsRetainingVolume(ctx, edge.Key.Cluster, spec.Get("volumeName").Text()):
		edge.Recovery.Kind = graph.HandMadeVolume
	}
}

// claimLosesData reports whether deleting the volume claim with a spec may delete data. It does not
// when the claim can only read, or its volume or class is declared to retain.
func claimLosesData(ctx *load.Context, cluster graph.Term, spec *value.Value) bool {
	if modes := spec.Get("accessModes"); modes.Len() == 1 && slices.Contains(modes.Texts(), "ReadOnlyMany") {
		return false
	}
	kind, name := volumeKind, spec.Get("volumeName")
	if name.Or(nil) == nil {
		kind, name = classKind, spec.Get("storageClassName")
	}
	if !name.IsSet() && !spec.IsOpen() {
		return !defaultClassRetains(ctx, cluster)
	}
	return name.Text() == "" || !ctx.HasPublished(retainTopic(kind, graph.Literal(name.Text()), cluster))
}

func volumeTopic(name string) string { return "volume " + name }

// bindsRetainingVolume reports whether volumes of a name are declared on clusters that may be the claim's, as when
// Terraform makes the volume and Argo CD the claim, and whether all of them retain.
func bindsRetainingVolume(ctx *load.Context, cluster graph.Term, name string) bool {
	if name == "" {
		return false
	}
	volumes := lists.Filter(ctx.Lookup(volumeTopic(name)), func(volume load.Published) bool {
		return volume.Key.Cluster.Compare(cluster) != graph.Different
	})
	return len(volumes) > 0 && lists.All(volumes, func(volume load.Published) bool { return volume.Body.IsTrue() })
}
