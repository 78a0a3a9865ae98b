package controllers

import (
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// scaling returns the edge from an autoscaler to its workload, unless it scales none.
func scaling(ctx *load.Context, object load.Object, scaler catalog.Scaler) (graph.Edge, bool) {
	key, found := workloadOf(ctx, object, object.Body.Get("spec", "scaleTargetRef"))
	idle, perhapsIdle := has(object.Body, scaler.Unless)
	if idle || !found {
		return graph.Edge{}, false
	}
	write := graph.Write{Field: kube.ReplicasField, Value: writtenBy(object), Fix: catalog.InCluster().Fixes.Replicas}
	if least := bound(object.Body, scaler.Min, scaler.DefaultMin); least != "" &&
		least == bound(object.Body, scaler.Max, "") {
		write.Value = least
	}
	edge := kube.IndirectEdge(object.Edge, graph.Mutates, key)
	edge.Maybe, edge.Writes = edge.Maybe || perhapsIdle, []graph.Write{write}
	return edge, true
}

// workloadOf returns the key of an autoscaler's target.
func workloadOf(ctx *load.Context, object load.Object, target *value.Value) (graph.Key, bool) {
	if target.Get("name").Or(nil) == nil || target.Get("kind").IsUnknown() {
		return graph.Key{}, false
	}
	key := graph.Key{
		Group: "apps", Name: target.Get("name").Term(ctx.Unit.ID, "target of "+object.Edge.Key.ID()),
		Scope: object.Edge.Key.Scope,
	}
	group, kind := kube.GroupKind(target)
	key.Kind = cmp.Or(kind, "Deployment")
	if target.Get("apiVersion").Text() != "" && group != "extensions" {
		key.Group = group
	}
	return key, true
}

func bound(body *value.Value, path, fallback string) string {
	if found := kube.Select(body, path); len(found) > 0 {
		return found[0].Text()
	}
	return fallback
}

// injectBundle adds the injector as a second writer where the object sets or wipes the bundle itself.
func injectBundle(ctx *load.Context, object load.Object, field string) {
	if !slices.ContainsFunc(object.Edge.Writes, func(write graph.Write) bool { return write.Field == field }) {
		return
	}
	for _, annotation := range catalog.InCluster().Injectors {
		if asked := object.Body.Get("metadata", "annotations", annotation); asked.Raw() != "" && !asked.IsFalse() {
			edge := kube.IndirectEdge(object.Edge, graph.Mutates, object.Edge.Key)
			edge.Writes = []graph.Write{{Field: field, Value: writtenBy(object), Fix: catalog.InCluster().Fixes.Bundle}}
			if len(kube.Select(object.Body, field)) == 0 { // the bundle is only missing until the injector runs again
				edge.Maybe, edge.Writes[0].Fix = true, catalog.InCluster().Fixes.ReplacedBundle
			}
			ctx.Edge(edge)
			return
		}
	}
}

// assumeRole records the cloud role that an object gives to pods.
func assumeRole(object load.Object, path string) {
	for _, arn := range kube.Select(object.Body, path) {
		if role := cloud.Role(arn); !role.Name.IsZero() {
			role.Account = role.Account.Or(graph.Symbol("account of the role of " + object.Edge.Key.ID()))
			object.Edge.Assumes = append(object.Edge.Assumes, role)
		}
	}
}

var retainClaims = graph.Remedy{
	Kind: graph.Retain, Syntax: graph.YAMLField, On: "the StatefulSet", Target: graph.OnEdge,
	Under: []string{"spec"},
	Path:  []string{"persistentVolumeClaimRetentionPolicy", "whenDeleted"}, Value: "Retain",
}

// claimVolumes adds the first pod's claim of each template, to stand for those of all pods. The claims
// go with their Namespace, and outlive the StatefulSet unless its retention policy says otherwise.
func claimVolumes(ctx *load.Context, object load.Object) {
	set, spec := object.Edge, object.Body.Get("spec")
	for _, template := range spec.Get("volumeClaimTemplates").Items() {
		name := template.Get("metadata", "name").Text()
		if name == "" || !set.Key.Name.IsLiteral() {
			continue
		}
		edge := kube.IndirectEdge(set, graph.Owns, graph.Key{
			Kind: "PersistentVolumeClaim", Name: graph.Literal(name + "-" + set.Key.Name.Text + "-0"),
			Scope: set.Key.Scope,
		})
		edge.CreateOnly = true
		kube.DescribeClaim(ctx, template.Get("spec"), &edge)
		if spec.Get("persistentVolumeClaimRetentionPolicy", "whenDeleted").Text() == "Delete" {
			edge.Guards, edge.Paths, edge.Fixed = set.Guards, graph.ClosedBy(set.Paths, retainClaims), set.Fixed
		}
		ctx.Edge(edge)
	}
}
