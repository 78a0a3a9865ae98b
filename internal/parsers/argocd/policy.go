package argocd

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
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
	name      string
	at        graph.Location
	automated bool
	options   map[string]string
	paths     []graph.DeletePath
	guards    []graph.Guard
	// guardsAll is Same when this Argo CD takes Prune and Delete from the Application's own options.
	guardsAll graph.Verdict
	// ignored holds the entries of ignoreDifferences that a sync respects.
	ignored []*value.Value
}

func (a application) policy(ctx *load.Context) syncPolicy {
	automation := a.Spec.Get("syncPolicy", "automated")
	policy := syncPolicy{
		name: a.Name.Text(), at: ctx.Unit.At, automated: automation.IsSet() && !automation.Get("enabled").IsFalse(),
		options: parseOptions(a.Spec.Get("syncPolicy", "syncOptions").Texts()),
	}
	if policy.options["Prune"] != "" || policy.options["Delete"] != "" {
		policy.guardsAll = takesApplicationGuards(ctx)
	}
	usual := catalog.Deletion(engineName).Paths
	if policy.automated && automation.Get("prune").IsTrue() {
		policy.paths = graph.Without(usual, graph.Cascade)
	}
	switch {
	case a.Generated:
		cascade := catalog.Deletion("argocd-generated").Paths
		if len(policy.paths) > 0 {
			// preserveResourcesOnDeletion would leave pruning as it is, so only what stops both is a remedy.
			cascade = graph.ClosedBy(cascade, policy.paths[0].Remedies...)
		}
		policy.paths = append(policy.paths, cascade...)
		if !a.Cascades {
			policy.guards = []graph.Guard{
				{Name: "preserveResourcesOnDeletion", Stops: []graph.Trigger{graph.Cascade}, At: policy.at},
			}
		}
	case a.Cascades:
		policy.paths = append(policy.paths, graph.Without(usual, graph.Removal)...)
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

// coverUnreadVolume lets a release stand for the claim that its unread chart is asked to make. Argo CD keeps no
// release, but deletes that claim as it does any object.
func (p syncPolicy) coverUnreadVolume(release *graph.Edge) {
	release.Paths, release.Guards = slices.Clone(p.paths), slices.Clone(p.guards)
	for _, option := range guardOptions {
		setting := p.options[option.name]
		if p.guardsAll == graph.Same && (setting == "false" || setting == "confirm") {
			release.Paths = graph.Without(release.Paths, option.stops)
		}
	}
	for i := range release.Paths {
		remedies := slices.Clone(release.Paths[i].Remedies)
		for j := range remedies {
			remedies[j].On = cmp.Or(remedies[j].On, "what holds data")
		}
		release.Paths[i].Remedies = remedies
	}
}

func (p syncPolicy) adjust(object kube.Object, edge *graph.Edge) {
	annotations := object.Body.Get("metadata", "annotations")
	if hook, isHook := hookOf(object.Body); isHook {
		edge.CreateOnly = true
		hook.Describe(edge, catalog.Deletion("argocd-hook").Paths)
		return
	}
	edge.Paths, edge.Guards = slices.Clip(p.paths), append(edge.Guards, p.guards...)
	if isDefinition(edge.Key) {
		// Argo CD never deletes a CRD with its Application. It puts no tracking mark on one either, and so
		// prunes only a CRD that is written with a mark, or with a namespace.
		edge.Paths = nil
		if metadata := object.Body.Get("metadata"); metadata.Get("namespace").Or(nil) != nil || p.isMarked(metadata) {
			edge.Paths = graph.Without(p.paths, graph.Cascade)
		}
	}
	written := annotations.Get(optionsAnnotation)
	own := parseOptions(strings.Split(written.Text(), ","))
	if len(own) > 0 {
		edge.Paths = keepingOptions(edge.Paths, kube.ListedIn(object.Body, optionsAnnotation))
	}
	for _, option := range guardOptions {
		setting := cmp.Or(own[option.name], p.options[option.name])
		guard := graph.Guard{Name: option.name + "=" + setting, Stops: []graph.Trigger{option.stops}, At: edge.At()}
		switch {
		case written.IsUnknown():
			guard.Name, guard.Unknown = option.name+"=false", true
		case setting != "false" && setting != "confirm":
			continue
		case own[option.name] == "" && p.guardsAll == graph.Different:
			continue
		case own[option.name] == "":
			guard.At = p.at
			if p.guardsAll == graph.Unknown {
				guard.Unknown, guard.Needs = true, "Argo CD "+catalog.OfArgoCD().GuardsAllSince.Version
			}
		}
		edge.Guards = append(edge.Guards, guard)
	}
	if guard, ok := helm.KeepGuard(object, graph.Cascade); ok {
		edge.Guards = append(edge.Guards, guard)
	}
	if cmp.Or(own["ServerSideApply"], p.options["ServerSideApply"]) == "true" &&
		kube.IsFragment(object.Body, edge.Key) {
		kube.Patch(edge)
	}
	if cmp.Or(own["Replace"], p.options["Replace"]) == "true" {
		kube.ReplaceWhole(object.Body, edge)
	}
	p.force(object.Body, own, edge)
	for _, entry := range p.ignored {
		if selects(entry, edge.Key) {
			edge.Writes = slices.DeleteFunc(edge.Writes, func(write graph.Write) bool {
				return ignores(entry, write.Field)
			})
		}
	}
}

// keepingOptions adds an object's other sync options, such as ServerSideApply=true, to the remedies that set them all.
func keepingOptions(paths []graph.DeletePath, own []string) []graph.DeletePath {
	return lists.Map(paths, func(path graph.DeletePath) graph.DeletePath {
		path.Remedies = lists.Map(path.Remedies, func(remedy graph.Remedy) graph.Remedy {
			if !slices.Equal(remedy.Path, []string{optionsAnnotation}) {
				return remedy
			}
			options := own
			for _, wanted := range strings.Split(remedy.Value, ",") {
				name, _, _ := strings.Cut(wanted, "=")
				options = lists.Filter(options, func(option string) bool { return option != name+"=true" })
				if parseOptions(options)[name] == "" {
					options = append(options, wanted)
				}
			}
			remedy.Value = strings.Join(options, ",")
			return remedy
		})
		return path
	})
}

// isMarked reports whether an object's own metadata says that it belongs to the Application.
func (p syncPolicy) isMarked(metadata *value.Value) bool {
	tracked, _, _ := strings.Cut(metadata.Get("annotations", "argocd.argoproj.io/tracking-id").Text(), ":")
	return p.name != "" && (tracked == p.name || metadata.Get("labels", "app.kubernetes.io/instance").Text() == p.name)
}

func selects(entry *value.Value, key graph.Key) bool {
	named := func(field string, term graph.Term) bool {
		wanted := entry.Get(field).Text()
		return wanted == "" || !term.IsLiteral() || wanted == term.Text
	}
	matches := func(field, actual string) bool {
		return entry.Get(field).IsUnknown() || wildcard.Match(entry.Get(field).Text(), actual)
	}
	return matches("group", key.Group) && matches("kind", key.Kind) && named("name", key.Name) &&
		named("namespace", key.Namespace)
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
