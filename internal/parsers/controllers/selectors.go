package controllers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
)

const selectorFix = "give each workload a selector that matches only its own pods; Kubernetes stops all " +
	"autoscalers that select one pod. " +
	"A selector cannot change in place, so bring the workload up under a new name first"

// An autoscaled is a workload with the edge of its autoscaler.
type autoscaled struct {
	workload load.Object
	selector kube.Selector
	scaler   graph.Edge
}

func (a autoscaled) selects(other autoscaled) bool {
	return len(a.selector) > 0 && a.scaler.Key.Scope == other.scaler.Key.Scope &&
		a.selector.Judge(other.workload.Body.Get("spec", "template", "metadata", "labels")) == graph.Same
}

// scaleEachOthersPods makes an autoscaler a writer of the other autoscaled workloads whose pods its
// own selects. Workloads that select each other are one fault, which is put on the first.
func scaleEachOthersPods(ctx *load.Context, applied []load.Object) {
	all := autoscaledAmong(ctx, applied)
	for i, own := range all {
		for j, other := range all {
			if i == j || !own.selects(other) || j > i && other.selects(own) {
				continue
			}
			edge := own.scaler
			edge.Key, edge.Locations = other.scaler.Key, slices.Concat(edge.Locations, own.workload.Edge.Locations[:1])
			edge.Maybe, edge.When = edge.Maybe || own.workload.Edge.Maybe ||
				other.workload.Edge.Maybe, slices.Concat(edge.When, own.workload.Edge.When)
			edge.Writes = []graph.Write{
				{Field: kube.ReplicasField, Member: "pods of " + own.workload.Edge.Resource(), Fix: selectorFix},
			}
			ctx.Edge(edge)
			break
		}
	}
}

func autoscaledAmong(ctx *load.Context, applied []load.Object) []autoscaled {
	scalers := map[graph.Key]graph.Edge{}
	for _, object := range applied {
		if object.Body.Get("spec", "scaleTargetRef") == nil {
			continue
		}
		if scaler, ok := catalog.InCluster().Scalers[kube.KindName(object.Edge.Key)]; ok {
			if edge, scales := scaling(ctx, object, scaler); scales {
				scalers[edge.Key] = edge
			}
		}
	}
	if len(scalers) < 2 {
		return nil
	}
	var all []autoscaled
	for _, object := range applied {
		selector := object.Body.Get("spec", "selector")
		if scaler, ok := scalers[object.Edge.Key]; ok && !selector.IsOpen() && !selector.Get("matchLabels").IsOpen() &&
			!selector.Get("matchExpressions").IsOpen() {
			all = append(all, autoscaled{object, kube.ParseSelector(selector), scaler})
			delete(scalers, object.Edge.Key)
		}
	}
	return all
}
