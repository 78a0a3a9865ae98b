// Package argocd follows Argo CD Applications and ApplicationSets.
//
// Each Application and each ApplicationSet is a unit, deployed by the unit that applies its object. A
// set's unit owns the Applications that it generates.
package argocd

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Engine plays Argo CD's controllers.
var Engine = load.Engine{OnObject: onObject, OnUnreadChart: onUnreadChart}

const (
	engineName = "argocd"
	apiGroup   = "argoproj.io"
)

func onObject(ctx *load.Context, object load.Object) {
	switch key := object.Edge.Key; {
	case kube.Is(key, apiGroup, "Application") && !isOwnDeployer(ctx, object):
		app := newApplication(object.Body)
		head := object.Child(engineName)
		head.Entry = ctx.Unit.Standalone && app.deploysOwnFile(ctx, head.At.Path)
		ctx.Deploy(load.Spec{UnitInfo: head, Job: app})
	case kube.Is(key, apiGroup, "ApplicationSet") && !isOwnDeployer(ctx, object):
		ctx.Deploy(load.Spec{UnitInfo: object.Child(engineName), Job: applicationSet{Spec: object.Body.Get("spec")}})
	case kube.Is(key, apiGroup, "AppProject"):
		judgeProject(ctx, object)
	case kube.Is(key, "", "ConfigMap") && key.Name == graph.Literal(settingsName):
		publishIgnored(ctx, object)
	case kube.Is(key, "", "Secret"):
		publishCluster(ctx, object)
	case key.Group == "apps":
		publishImageVersion(ctx, object)
	}
}

// isOwnDeployer recognises an object that leads to this unit, although its key differs: whoever applied
// it first gave no namespace, or its destination spells the cluster in another way.
func isOwnDeployer(ctx *load.Context, object load.Object) bool {
	key := object.Edge.Key
	mayBe := func(other graph.Key) bool {
		verdict, _ := key.Compare(other)
		return key.Name == other.Name && verdict != graph.Different
	}
	if object.Edge.At() == ctx.Unit.At && mayBe(ctx.Unit.DeployedAs) {
		return true
	}
	return slices.ContainsFunc(append(slices.Clip(ctx.Parent.DeployedAs), ctx.Unit.DeployedAs),
		func(other graph.Key) bool {
			return other.Cluster == key.Cluster && mayBe(other)
		})
}

func judgeProject(ctx *load.Context, object load.Object) {
	spec := object.Body.Get("spec")
	anywhere := slices.ContainsFunc(spec.Get("destinations").Items(), func(to *value.Value) bool {
		return to.Get("namespace").Text() == "*" && (to.Get("server").Text() == "*" || to.Get("name").Text() == "*")
	})
	if anywhere && slices.Contains(spec.Get("sourceRepos").Texts(), "*") {
		ctx.Violation(graph.Violation{Code: graph.OpenProject, Subject: object.Edge.Resource(), At: object.Edge.At()})
	}
}

// runAs names a service account of Argo CD, which runs where the unit's object lives.
func runAs(ctx *load.Context, account string) {
	home := ctx.Unit.DeployedAs
	const usual = "argocd"
	ctx.Unit.RunsAs = []graph.Key{kube.ServiceAccountKey(home.Cluster, home.Namespace, account)}
	if home.Namespace != graph.Literal(usual) {
		ctx.Unit.RunsAs = append(ctx.Unit.RunsAs, kube.ServiceAccountKey(home.Cluster, graph.Literal(usual), account))
	}
}

// termOf reads a field of the unit's object. Equal placeholders are equal within the unit that applied it.
func termOf(ctx *load.Context, field *value.Value, what string) graph.Term {
	return field.Term(ctx.Parent.ID, what+" of "+ctx.Unit.ID)
}

func text(key, content string) value.Field {
	return value.Field{Key: key, Value: value.NewString(content)}
}
