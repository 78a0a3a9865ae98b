package kube

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A Delivery says how a unit applies objects.
type Delivery struct {
	// Cluster is the unit's when zero.
	Cluster graph.Term
	// Namespace fills in for objects that name none. When zero it is the unit's, or else unknown.
	Namespace graph.Term
	// Edge is the start of every object's edge. The verb defaults to owns and the address to the
	// object's name. Its locations follow the object's own.
	Edge graph.Edge
	// Labels is the one edit that would label all of the objects.
	Labels graph.LabelSite
	// Adjust, when not nil, has the last word on each edge: its guards, whether it is a seed, the
	// fields that the engine leaves alone. Slices that came from Edge are shared, and full.
	Adjust func(Object, *graph.Edge)
}

// Apply adds the objects to the unit, and lets controllers react to those that it owns.
func Apply(ctx *load.Context, objects []Object, delivery Delivery) {
	delivery.Cluster = delivery.Cluster.Or(ctx.Unit.Target.Cluster)
	delivery.Namespace = delivery.Namespace.Or(ctx.Unit.Target.Namespace).Or(ctx.Symbol("namespace"))
	delivery.Edge.Guards, delivery.Edge.Paths = slices.Clip(delivery.Edge.Guards), slices.Clip(delivery.Edge.Paths)
	unnamed := map[string]int{}
	for _, object := range objects {
		edge := delivery.Edge
		edge.Verb = cmp.Or(edge.Verb, graph.Owns)
		edge.Locations = slices.Concat(object.Locations, edge.Locations)
		place := placeOf(object, &edge, unnamed)
		edge.Key = KeyOf(ctx, object.Body, delivery.Cluster, delivery.Namespace, place)
		if edge.Address == "" && edge.Key.Name.IsLiteral() {
			edge.Address = edge.Key.String()
		} else if edge.Address == "" {
			edge.Address = place
		}
		describe(ctx, object.Body, &edge, delivery.Labels)
		if delivery.Adjust != nil {
			delivery.Adjust(object, &edge)
		}
		added := ctx.Edge(edge)
		if added.Verb == graph.Owns && !added.Leaving() {
			ctx.Applied(load.Object{Body: object.Body, Edge: added})
		}
	}
}

// placeOf names an object without its name, in a way that survives moved lines.
func placeOf(object Object, edge *graph.Edge, taken map[string]int) string {
	place := object.Body.Get("kind").Text() + " in " + cmp.Or(edge.Address, edge.At().Path)
	if object.Body.Get("metadata", "name").Text() != "" && !object.Body.Get("metadata", "namespace").IsUnknown() {
		return place
	}
	taken[place]++
	if taken[place] > 1 {
		return place + " #" + strconv.Itoa(taken[place])
	}
	return place
}

// KeyOf returns the identity of a manifest. place is unique within the unit, and names the symbols
// for what is unknown.
func KeyOf(ctx *load.Context, body *value.Value, cluster, namespace graph.Term, place string) graph.Key {
	group, kind := GroupKind(body)
	metadata := body.Get("metadata")
	key := graph.Key{
		Kind: kind, Group: group, Name: metadata.Get("name").Term(ctx.Unit.ID, "name of "+place),
		Scope: graph.Scope{Cluster: cluster},
	}
	if isClusterScoped(ctx, group, kind) {
		return key
	}
	key.Namespace = namespace
	if own := metadata.Get("namespace").Or(nil); own != nil {
		key.Namespace = own.Term(ctx.Unit.ID, "namespace of "+place)
	}
	return key
}

// ReleaseKey returns the identity of a Helm release, which is named in its storage namespace.
func ReleaseKey(cluster, namespace, name graph.Term) graph.Key {
	return graph.Key{Kind: catalog.ReleaseKind, Name: name, Scope: graph.Scope{Cluster: cluster, Namespace: namespace}}
}

// IndirectEdge returns the edge for what a controller does to a resource because of a declaration.
func IndirectEdge(cause *graph.Edge, verb graph.Verb, key graph.Key) graph.Edge {
	return graph.Edge{
		Key: key, Verb: verb, Indirect: true, Address: cause.Address, Locations: cause.Locations,
		ComposedBy: cause.ComposedBy,
		Maybe:      cause.Maybe, Presumed: cause.Presumed, When: cause.When, CreateOnly: cause.CreateOnly,
		Release: cause.Release,
	}
}

// KindName spells a key's kind as the catalogue does: GROUP/Kind.
func KindName(key graph.Key) string { return key.Group + "/" + key.Kind }
