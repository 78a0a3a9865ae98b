package argocd

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

const (
	hookAnnotation    = "argocd.argoproj.io/hook"
	optionsAnnotation = "argocd.argoproj.io/sync-options"
)

// A syncPolicy is how an Application treats its objects.
type syncPolicy struct {
	at        graph.Location
	automated bool
	options   map[string]string
	ways      []graph.DeletePath
	guards    []graph.Guard
	// ignored holds the entries of ignoreDifferences that a sync respects.
	ignored []*value.Value
}

func (a application) policy(ctx *load.Context) syncPolicy {
	automation := a.Spec.Get("syncPolicy", "automated")
	policy := syncPolicy{
		at: ctx.Unit.At, automated: automation.IsSet() && !automation.Get("enabled").IsFalse(),
		options: parseOptions(a.Spec.Get("syncPolicy", "syncOptions").Texts()),
	}
	fix := "annotate it with `" + optionsAnnotation + ": Prune=false,Delete=false`"
	if policy.automated && automation.Get("prune").IsTrue() {
		policy.ways = append(policy.ways, graph.DeletePath{On: graph.Removal, How: "Argo CD prunes it when it leaves Git", Fix: fix})
	}
	switch {
	case a.Generated:
		policy.ways = append(policy.ways, graph.DeletePath{
			On: graph.Cascade, How: "Argo CD deletes it with its generated Application",
			Fix: fix + ", or set `syncPolicy.preserveResourcesOnDeletion: true` on the ApplicationSet, with no finalizer in its template",
		})
		if !a.Cascades {
			policy.guards = []graph.Guard{{Name: "preserveResourcesOnDeletion", Stops: []graph.Trigger{graph.Cascade}, At: policy.at}}
		}
	case a.Cascades:
		policy.ways = append(policy.ways, graph.DeletePath{On: graph.Cascade, How: "Argo CD deletes it with its Application, which has the resources finalizer", Fix: fix})
	}
	if policy.options["RespectIgnoreDifferences"] == "true" {
		policy.ignored = slices.Concat(a.Spec.Get("ignoreDifferences").Items(), ignoredByInstance(ctx))
	}
	return policy
}

func parseOptions(list []string) map[string]string {
	options := map[string]string{}
	for _, option := range list {
		if name, setting, ok := strings.Cut(strings.TrimSpace(option), "="); ok {
			options[name] = setting
		}
	}
	return options
}

// guardOptions are the sync options that hold back a delete when they are false or confirm.
var guardOptions = []struct {
	name  string
	stops graph.Trigger
}{{"Prune", graph.Removal}, {"Delete", graph.Cascade}}

func (p syncPolicy) adjust(object kube.Object, edge *graph.Edge) {
	annotations := object.Body.Get("metadata", "annotations")
	if helmHook := annotations.Get("helm.sh/hook").Text(); annotations.Get(hookAnnotation).Text() != "" || helmHook != "" && helmHook != "crd-install" {
		edge.CreateOnly = true
		return
	}
	edge.Paths, edge.Guards = slices.Clip(p.ways), append(edge.Guards, p.guards...)
	if isDefinition(edge.Key) {
		// Argo CD leaves definitions behind when their Application goes.
		edge.Paths = slices.DeleteFunc(slices.Clone(p.ways), func(way graph.DeletePath) bool { return way.On == graph.Cascade })
	}
	written := annotations.Get(optionsAnnotation)
	own := parseOptions(strings.Split(written.Text(), ","))
	for _, option := range guardOptions {
		setting := cmp.Or(own[option.name], p.options[option.name])
		guard := graph.Guard{Name: option.name + "=" + setting, Stops: []graph.Trigger{option.stops}, At: edge.At()}
		switch {
		case written.IsUnknown():
			guard.Name, guard.Unknown = option.name+"=false", true
		case setting != "false" && setting != "confirm":
			continue
		case own[option.name] == "":
			guard.At = p.at
		}
		edge.Guards = append(edge.Guards, guard)
	}
	if guard, ok := helm.KeepGuard(object, graph.Cascade); ok {
		edge.Guards = append(edge.Guards, guard)
	}
	if cmp.Or(own["ServerSideApply"], p.options["ServerSideApply"]) == "true" && kube.IsFragment(object.Body, edge.Key) {
		kube.Patch(edge)
	}
	if cmp.Or(own["Replace"], p.options["Replace"]) == "true" {
		kube.ReplaceWhole(object.Body, edge)
	}
	for _, entry := range p.ignored {
		if selects(entry, edge.Key) {
			edge.Writes = slices.DeleteFunc(edge.Writes, func(write graph.Write) bool { return ignores(entry, write.Field) })
		}
	}
}

func selects(entry *value.Value, key graph.Key) bool {
	named := func(field string, term graph.Term) bool {
		wanted := entry.Get(field).Text()
		return wanted == "" || !term.IsLiteral() || wanted == term.Text
	}
	matches := func(field, actual string) bool {
		return entry.Get(field).IsUnknown() || wildcard.Match(entry.Get(field).Text(), actual)
	}
	return matches("group", key.Group) && matches("kind", key.Kind) && named("name", key.Name) && named("namespace", key.Namespace)
}

// ignores reports whether an entry covers a field. Which fields a manager holds is known only to the
// cluster, so an entry that names one may cover any.
func ignores(entry *value.Value, field string) bool {
	var paths []string
	for _, pointer := range entry.Get("jsonPointers").Texts() {
		paths = append(paths, kube.PointerField(pointer))
	}
	for _, expression := range entry.Get("jqPathExpressions").Texts() {
		paths = append(paths, jqField(expression))
	}
	return entry.Get("managedFieldsManagers").Len() > 0 || slices.ContainsFunc(paths, func(path string) bool {
		return kube.Covers(path, field)
	})
}

var (
	jqNoise      = regexp.MustCompile(`select\([^|]*\)|\[\d*\]|[?|"\]\s]`)
	repeatedDots = regexp.MustCompile(`\.{2,}`)
)

// jqField spells a path as graph.Write does: with dots, and without list indexes.
func jqField(expression string) string {
	dotted := strings.ReplaceAll(jqNoise.ReplaceAllString(expression, ""), "[", ".")
	return strings.Trim(repeatedDots.ReplaceAllString(dotted, "."), ".")
}
