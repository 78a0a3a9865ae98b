package discover

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
)

// impliedWrites returns the writes of controllers that no declaration points at their targets. Each rests on
// an assumption, so its edge may not take effect.
func impliedWrites(edges []*graph.Edge, units map[string]*graph.Unit, types *catalog.Catalog) []*graph.Edge {
	x := implier{
		units: units, types: types, inCluster: map[graph.Term][]*graph.Edge{}, written: map[writtenField]bool{},
	}
	access := catalog.ClusterAccess()
	for _, edge := range edges {
		switch {
		case edge.Leaving():
		case edge.Verb != graph.Owns:
			for _, write := range edge.Writes {
				x.written[writtenField{edge.Key, write.Field, write.Implied}] = true
			}
		case edge.Key.Kind == catalog.ReleaseKind:
			x.inCluster[edge.Key.Cluster] = append(x.inCluster[edge.Key.Cluster], edge)
		case edge.Key.Kind == access.Cluster:
			x.inCluster[edge.Key.Name] = append(x.inCluster[edge.Key.Name], edge)
		case slices.Contains(access.AuthMap.Enrolled, edge.Key.Kind):
			x.inCluster[edge.Key.Parent] = append(x.inCluster[edge.Key.Parent], edge)
		}
	}
	var implied []*graph.Edge
	for _, edge := range edges {
		if len(edge.Writes) > 0 && !edge.Leaving() {
			implied = slices.Concat(implied, x.autoscaled(edge), x.enrolled(edge))
		}
	}
	return implied
}

type implier struct {
	units map[string]*graph.Unit
	types *catalog.Catalog
	// inCluster holds each cluster's own declaration, its releases and its groups of nodes.
	inCluster map[graph.Term][]*graph.Edge
	// written holds the fields that others than their owners write. A snapshot brings its implied ones along.
	written map[writtenField]bool
}

type writtenField struct {
	key     graph.Key
	field   string
	implied graph.Implication
}

// neighbours returns what lies in a cluster, unless it is of another environment than an edge.
func (x implier) neighbours(cluster graph.Term, edge *graph.Edge) []*graph.Edge {
	own := x.units[edge.Unit].Environment.Value
	return lists.Filter(x.inCluster[cluster], func(other *graph.Edge) bool {
		theirs := x.units[other.Unit].Environment.Value
		return !cluster.IsZero() && (own == "" || theirs == "" || own == theirs)
	})
}

// autoscaled gives the write of cluster-autoscaler to the desired size of a node group in its cluster.
func (x implier) autoscaled(group *graph.Edge) []*graph.Edge {
	if group.Verb != graph.Owns || len(x.inCluster[group.Key.Parent]) == 0 {
		return nil
	}
	var implied []*graph.Edge
	for _, size := range x.types.Type(group.Key.Kind).Sets {
		hasWriter := x.written[writtenField{group.Key, size.Field, ""}] ||
			x.written[writtenField{group.Key, size.Field, graph.ByAutoscaler}]
		if size.MovedByChart == "" || hasWriter || !writes(group, size.Field) {
			continue
		}
		releases := x.neighbours(group.Key.Parent, group)
		if i := slices.IndexFunc(releases, func(e *graph.Edge) bool { return e.Source == size.MovedByChart }); i >= 0 {
			write := graph.Write{Field: size.Field, Member: size.MovedByChart, Implied: graph.ByAutoscaler}
			implied = append(implied, impliedEdge(releases[i], group.Key, write))
		}
	}
	return implied
}

// enrolled gives the writes by which EKS adds the roles of its nodes to an aws-auth ConfigMap that code sets too.
func (x implier) enrolled(setter *graph.Edge) []*graph.Edge {
	access := catalog.ClusterAccess()
	field := writtenField{setter.Key, access.AuthMap.Field(), graph.ByEnrolment}
	if setter.CreateOnly || !writes(setter, field.field) || x.written[field] {
		return nil
	}
	x.written[field] = true
	unused := func(w graph.Write) bool { return w.Field == access.ModeField && w.Value == access.AuthMap.UnusedIn }
	var implied []*graph.Edge
	for _, other := range x.neighbours(setter.Key.Cluster, setter) {
		if other.Key.Kind == access.Cluster && slices.ContainsFunc(other.Writes, unused) {
			return nil
		}
		if slices.Contains(access.AuthMap.Enrolled, other.Key.Kind) && len(other.Grants) > 0 &&
			other.Grants[0].Name.IsLiteral() {
			write := graph.Write{Field: field.field, Member: other.Grants[0].Name.Text, Implied: graph.ByEnrolment}
			implied = append(implied, impliedEdge(other, setter.Key, write))
		}
	}
	return implied
}

func writes(edge *graph.Edge, field string) bool {
	return slices.ContainsFunc(edge.Writes, func(write graph.Write) bool { return write.Field == field })
}

func impliedEdge(cause *graph.Edge, target graph.Key, write graph.Write) *graph.Edge {
	return &graph.Edge{
		Unit: cause.Unit, Key: target, Verb: graph.Mutates, Address: cause.Address, Locations: cause.Locations,
		Layer: cause.Layer, Indirect: true, Maybe: true, When: cause.When, Writes: []graph.Write{write},
	}
}
