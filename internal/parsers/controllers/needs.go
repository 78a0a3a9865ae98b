package controllers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// noteNeeds records the objects that an object names.
func noteNeeds(ctx *load.Context, object load.Object) {
	facts, kind := catalog.ObjectNeeds(), kube.KindName(object.Edge.Key)
	for _, reference := range facts.OfObjects[kind] {
		noteNeed(ctx, object.Edge, object.Body, reference)
	}
	if slices.Contains(facts.InstallOperators, kind) ||
		kind == "apps/Deployment" && convention.IsOperator(kube.NameOf(object.Body)) {
		object.Edge.Unseen = graph.Operator
	}
	if facts.PodSpecs[kind] == "" {
		if isOperatorsObject(object.Edge.Key) {
			noteKeySelectors(ctx, object.Edge, object.Body.Get("spec"))
		}
		return
	}
	for _, pod := range kube.Select(object.Body, facts.PodSpecs[kind]) {
		for _, reference := range facts.OfPods {
			noteNeed(ctx, object.Edge, pod, reference)
		}
	}
}

func isOperatorsObject(key graph.Key) bool {
	return strings.Contains(key.Group, ".") && !slices.ContainsFunc(catalog.ObjectNeeds().Carriers,
		func(domain string) bool { return strings.HasSuffix("."+key.Group, "."+domain) })
}

// noteKeySelectors finds the fields that operators borrow from a pod's spec, as in
// rootPasswordSecretKeyRef: {name: db, key: password}.
func noteKeySelectors(ctx *load.Context, edge *graph.Edge, within *value.Value) {
	for _, item := range within.Items() {
		noteKeySelectors(ctx, edge, item)
	}
	for name, field := range within.Fields() {
		if !strings.HasSuffix(name, "Ref") {
			noteKeySelectors(ctx, edge, field)
			continue
		}
		for ending, kind := range catalog.ObjectNeeds().KeySelectors {
			// With generate, the operator makes the Secret when it is missing.
			if strings.HasSuffix(strings.ToLower(name), ending) && !field.Get("generate").IsTrue() {
				noteNeed(ctx, edge, within, catalog.Reference{Kind: kind, At: name})
			}
		}
	}
}

func noteNeed(ctx *load.Context, edge *graph.Edge, within *value.Value, reference catalog.Reference) {
	for _, found := range kube.Select(within, reference.At) {
		name := found.Get(cmp.Or(reference.Name, "name"))
		if name.Raw() == "" {
			continue
		}
		group, kind, _ := strings.Cut(reference.Kind, "/")
		optional := found.Get("optional")
		need := graph.Need{
			Group: group, Kind: cmp.Or(found.Get("kind").Text(), kind), Name: name.Term(ctx.Unit.ID, ""),
			Optional: reference.Optional || optional.IsSet() && !optional.IsFalse(),
		}
		if !ctx.Catalog().ObjectKind(need.Group, need.Kind).ClusterScoped {
			need.Namespace = edge.Key.Namespace
			if namespace := found.Get("namespace"); namespace.Raw() != "" {
				need.Namespace = namespace.Term(ctx.Unit.ID, "")
			}
		}
		// Every namespace has this one, whoever declared it too.
		if need.Kind != "ServiceAccount" || name.Text() != "default" {
			edge.Needs = lists.AppendNew(edge.Needs, need)
		}
	}
}
