package controllers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

const requestsField = "resources.requests"

var resizedByDefault = []string{"cpu", "memory"}

// resizedTopic leaves the scope out, since two terms may prove to be one cluster only later.
func resizedTopic(workload graph.Key) string {
	return "resized " + workload.Kind + "/" + workload.Name.String()
}

func requestsWrite(resource string) graph.Write {
	return graph.Write{
		Field: requestsField, Part: resource, Implied: graph.ByRequests, Fix: catalog.InCluster().Fixes.Requests,
	}
}

// resize adds the writes of a vertical autoscaler to its workload's requests.
func resize(ctx *load.Context, object load.Object) {
	spec := object.Body.Get("spec")
	key, found := workloadOf(ctx, object, spec.Get("targetRef"))
	if !found || mayBeOff(spec.Get("updatePolicy", "updateMode")) {
		return
	}
	edge := kube.IndirectEdge(object.Edge, graph.Mutates, key)
	for _, resource := range resizedResources(spec.Get("resourcePolicy", "containerPolicies")) {
		write := requestsWrite(resource)
		// Kubernetes lets only the older of two vertical autoscalers act, so they do not fight.
		write.Value = "recommended"
		edge.Writes = append(edge.Writes, write)
	}
	if len(edge.Writes) > 0 {
		ctx.Publish(resizedTopic(key), load.Object{Edge: ctx.Edge(edge)})
	}
}

// mayBeOff also takes a bare Off, which YAML 1.1 reads as false.
func mayBeOff(mode *value.Value) bool {
	return mode.IsUnknown() || mode.Text() == "Off" || mode.IsFalse()
}

// resizedResources takes the policies to cover all containers, unless they only switch named ones off.
func resizedResources(policies *value.Value) []string {
	var resources []string
	covered := policies.IsOpen()
	for _, policy := range policies.Items() {
		off, controlled := mayBeOff(policy.Get("mode")), policy.Get("controlledResources")
		covered = covered || !off || policy.Get("containerName").Text() == "*"
		switch {
		case off:
		case controlled.IsSet():
			resources = lists.AppendNew(resources, controlled.Texts()...)
		default:
			resources = lists.AppendNew(resources, resizedByDefault...)
		}
	}
	if !covered {
		return resizedByDefault
	}
	return resources
}

// scaleByRequests adds what a horizontal autoscaler needs to stay still, where a vertical one may move it.
func scaleByRequests(ctx *load.Context, object load.Object, scaler catalog.Scaler, scaling graph.Edge) {
	least := bound(object.Body, scaler.Min, scaler.DefaultMin)
	if least != "" && least == bound(object.Body, scaler.Max, "") || !ctx.HasPublished(resizedTopic(scaling.Key)) {
		return
	}
	metrics := kube.Select(object.Body, scaler.Metrics)
	var resources []string
	if len(metrics) == 0 {
		resources = []string{scaler.DefaultResource}
	}
	for _, metric := range metrics {
		if relative, _ := has(metric, scaler.Relative); relative {
			resources = lists.AppendNew(resources, lists.Map(first(metric, scaler.Resource...), (*value.Value).Text)...)
		}
	}
	scaling.Verb, scaling.Writes = graph.Reads, nil
	for _, resource := range resources {
		if slices.Contains(resizedByDefault, resource) {
			write := requestsWrite(resource)
			write.Member = object.Edge.Resource()
			scaling.Writes = append(scaling.Writes, write)
		}
	}
	if len(scaling.Writes) > 0 {
		ctx.Edge(scaling)
	}
}
