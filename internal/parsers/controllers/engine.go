// Package controllers adds what in-cluster controllers make and change. Which kinds do what is in the
// catalogue.
package controllers

import (
	"slices"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Engine adds indirect edges to the unit that applies an object.
var Engine = load.Engine{
	OnObject: onObject, OnResource: onResource, OnUnreadChart: onUnreadChart, AfterUnit: scaleEachOthersPods,
}

func onResource(ctx *load.Context, resource load.Resource) {
	declareAddOn(ctx, resource)
	offerName(ctx, resource)
}

func onObject(ctx *load.Context, object load.Object) {
	noteNeeds(ctx, object)
	facts, kind := catalog.InCluster(), kube.KindName(object.Edge.Key)
	if maker, ok := facts.Secrets[kind]; ok {
		makeSecrets(ctx, object, maker)
	}
	if scaler, ok := facts.Scalers[kind]; ok {
		if edge, scales := scaling(ctx, object, scaler); scales {
			ctx.Edge(edge)
			scaleByRequests(ctx, object, scaler, edge)
		}
	}
	if slices.Contains(facts.Resizers, kind) {
		resize(ctx, object)
	}
	if namer, ok := facts.Names[kind]; ok {
		claimName(ctx, object, namer)
	}
	if field, ok := facts.Bundles[kind]; ok {
		injectBundle(ctx, object, field)
	}
	if path, ok := facts.Roles[kind]; ok {
		assumeRole(object, path)
	}
	if names, ok := facts.BuiltIn[kind]; ok && object.Edge.Key.Name.IsLiteral() {
		object.Edge.BuiltIn = slices.Contains(names, object.Edge.Key.Name.Text) || slices.Contains(names, "*")
	}
	switch {
	case kube.Is(object.Edge.Key, "apps", "Deployment"):
		runExternalDNS(ctx, object)
	case kube.Is(object.Edge.Key, "", "Secret"):
		offerSecret(ctx, object)
	case kube.Is(object.Edge.Key, "apps", "StatefulSet"):
		claimVolumes(ctx, object)
	}
}

// writtenBy stands for the value that a controller writes for an object. Two units that apply the
// same object then have one fault, and no fight besides.
func writtenBy(object load.Object) string { return "as " + object.Edge.Resource() + " asks" }

// has reports whether one of the traits is known to hold, and whether one might.
func has(body *value.Value, traits []catalog.Trait) (surely, perhaps bool) {
	for _, trait := range traits {
		for _, found := range kube.Select(body, trait.Path) {
			switch {
			case found.Kind() == value.Unknown, found.IsUnknown() && trait.In != nil:
				perhaps = true
			case trait.In == nil || slices.Contains(trait.In, found.Text()):
				return true, true
			}
		}
	}
	return false, perhaps
}

// first returns what the first path that leads anywhere leads to.
func first(body *value.Value, paths ...string) []*value.Value {
	for _, path := range paths {
		if found := kube.Select(body, path); len(found) > 0 {
			return found
		}
	}
	return nil
}

func onUnreadChart(ctx *load.Context, chart load.UnreadChart) {
	meetAddOn(ctx, chart.Release, chart.Namespace)
	if chart.Release.Source != externalDNS {
		return
	}
	if flags, known := flagsOfChart(chart.Values()); known {
		claimRecords(ctx, chart.Release, flags)
	}
}
