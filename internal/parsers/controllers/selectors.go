package controllers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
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
		a.selector.Judge(other.podLabels()) == graph.Same
}

func (a autoscaled) podLabels() *value.Value {
	return a.workload.Body.Get("spec", "template", "metadata", "labels")
}

// A podLabel is a label in a scope. Without a key, it stands for all pods there.
type podLabel struct {
	scope      graph.Scope
	key, value string
}

// A podIndex holds the positions of workloads by the labels of their pods.
type podIndex map[podLabel][]int

func indexPods(all []autoscaled) podIndex {
	index := podIndex{}
	for i, each := range all {
		add := func(label podLabel) { index[label] = append(index[label], i) }
		add(podLabel{scope: each.scaler.Key.Scope})
		for key, item := range each.podLabels().Fields() {
			add(podLabel{each.scaler.Key.Scope, key, item.Raw()})
		}
	}
	return index
}

// candidates returns the workloads that have the rarest of the labels that a selector asks for.
func (x podIndex) candidates(own autoscaled) []int {
	fewest := x[podLabel{scope: own.scaler.Key.Scope}]
	for _, wanted := range own.selector {
		if wanted.Operator != "In" || len(wanted.Values) != 1 {
			continue
		}
		if labelled := x[podLabel{own.scaler.Key.Scope, wanted.Key, wanted.Values[0].Raw()}]; len(labelled) < len(
			fewest) {
			fewest = labelled
		}
	}
	return fewest
}

// scaleEachOthersPods makes an autoscaler a writer of the other autoscaled workloads whose pods its
// own selects. Workloads that select each other are one fault, which is put on the first.
func scaleEachOthersPods(ctx *load.Context, applied []load.Object) {
	all := autoscaledAmong(ctx, applied)
	index := indexPods(all)
	for i, own := range all {
		for _, j := range index.candidates(own) {
			other := all[j]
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
