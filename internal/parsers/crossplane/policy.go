package crossplane

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// A policy is what a managed resource may do to the thing that it stands for.
type policy struct {
	observes, mayOnlyObserve bool
	// stated is true when the resource says what deleting it does, or might.
	stated bool
	// guard names the setting that keeps the thing when the resource is deleted, if any.
	guard   string
	unknown bool
	// listed is true when only managementPolicies can keep the thing.
	listed bool
	// actions holds the list, where it names each action.
	actions []string
}

// singularPolicies spells provider-kubernetes's first managementPolicy as a list.
var singularPolicies = map[string][]string{
	"Observe": {"Observe"}, "ObserveDelete": {"Observe", "Delete"},
	"ObserveCreateUpdate": {"Observe", "Create", "Update"},
}

// policyOf reads a managed resource's policies. altered means that something may have added more.
func policyOf(body *value.Value, altered bool) policy {
	spec := body.Get("spec")
	list, deletion := spec.Get("managementPolicies"), spec.Get("deletionPolicy")
	actions, explicit := list.Texts(), list.IsSet()
	if singular, ok := singularPolicies[spec.Get("managementPolicy").Text()]; ok {
		actions, explicit = singular, true
	}
	p := policy{stated: explicit || deletion.IsSet() || altered, listed: providerOfObject(body).namespaced}
	switch {
	case list.IsOpen() || len(list.Texts()) < list.Len():
		p.guard, p.unknown, p.mayOnlyObserve = "managementPolicies", true, true
	case explicit && !slices.Contains(actions, "*"):
		p.listed, p.actions = true, list.Texts()
		p.observes = len(actions) > 0 &&
			!slices.ContainsFunc(actions, func(a string) bool { return a != "Observe" && a != "LateInitialize" })
		if !slices.Contains(actions, "Delete") {
			p.guard = "managementPolicies without Delete"
		}
	case !p.listed && (deletion.Text() == "Orphan" || deletion.IsUnknown()):
		p.guard, p.unknown = "deletionPolicy: Orphan", deletion.IsUnknown()
	case altered:
		p.guard, p.unknown = "managementPolicies", true
	}
	return p
}

var (
	orphan = graph.Remedy{
		Kind: graph.Retain, Syntax: graph.YAMLField, Path: []string{"deletionPolicy"}, Value: "Orphan",
		Under: []string{"spec"},
	}
	// withoutDelete is for the resources that have no deletionPolicy, or a list that outranks it.
	withoutDelete = graph.Remedy{
		Kind: graph.Retain, Syntax: graph.YAMLField, Path: []string{"managementPolicies"},
		Value: "[Observe, Create, Update, LateInitialize]", Under: []string{"spec"},
	}
	protectingUsage = graph.Remedy{
		Kind: graph.Protect, Syntax: graph.YAMLField, Path: []string{"spec", "reason"}, Value: "holds data",
		On: "a new Usage of it that has no user",
	}
)

func (p policy) remedy() graph.Remedy {
	if !p.listed {
		return orphan
	}
	remedy := withoutDelete
	if kept := lists.Filter(p.actions, func(action string) bool { return action != "Delete" }); len(kept) > 0 {
		remedy.Value = "[" + strings.Join(kept, ", ") + "]"
	}
	return remedy
}

var bothTriggers = []graph.Trigger{graph.Removal, graph.Cascade}

// deletion returns a bare or composed managed resource's ways and guards.
func (p policy) deletion(composed bool, at graph.Location) graph.Deletion {
	deletion := graph.Deletion{Paths: deletePaths(composed, p.remedy())}
	if p.guard != "" {
		deletion.Guards = []graph.Guard{{Name: p.guard, Stops: bothTriggers, Unknown: p.unknown, At: at}}
	}
	return deletion
}

// deletion leaves out the way through the Composition where its edits do not reach the member.
func (m *member) deletion(p policy) graph.Deletion {
	deletion := p.deletion(m.composite != nil, m.edge.At())
	deletion.Guards = append(deletion.Guards, m.pauseGuards()...)
	if m.composite != nil && m.composite.pinned {
		deletion.Paths = graph.Without(deletion.Paths, graph.Removal)
	}
	return deletion
}

func deletePaths(composed bool, remedy graph.Remedy) []graph.DeletePath {
	if composed {
		return graph.ClosedBy(catalog.Deletion("composed-resource").Paths, remedy)
	}
	return graph.ClosedBy(catalog.Deletion("managed-resource").Paths, remedy)
}

func isUsage(body *value.Value) bool {
	group, kind := kube.GroupKind(body)
	return (group == definitionGroup || group == "protection.crossplane.io") &&
		(kind == "Usage" || kind == "ClusterUsage")
}

func usageTopic(kind string) string { return "crossplane usages of " + kind }

// publishUsage leaves out a Usage with a user, which only orders deletion, and a composed one, which
// goes with its composite.
func publishUsage(ctx *load.Context, usage load.Object) {
	if spec := usage.Body.Get("spec"); !spec.Get("by").IsSet() &&
		!usage.Body.Get("metadata", "labels", compositeLabel).IsSet() {
		ctx.Publish(usageTopic(kindName(spec.Get("of"))), usage)
	}
}

// guardByUsages adds the Usages that refuse to let a member, or a composite above it, be deleted.
func (e *expansion) guardByUsages(m *member, edge *graph.Edge) {
	if !edge.Stateful && edge.Holds == nil {
		return
	}
	guard := func(usage *value.Value, at graph.Location, stops ...graph.Trigger) {
		edge.Guards = append(slices.Clip(edge.Guards), graph.Guard{
			Name: "a " + usage.Get("kind").Text(), Stops: stops, Refuses: true, At: at,
		})
	}
	for _, sibling := range e.members {
		if sibling.composite == m.composite && isUsage(sibling.body) && !sibling.spec("by").IsSet() &&
			protects(sibling.body, m.body) {
			guard(sibling.body, sibling.edge.At(), graph.Removal)
		}
	}
	for used, stops := m, bothTriggers; used != nil; used, stops = used.composite, []graph.Trigger{graph.Cascade} {
		for _, body := range []*value.Value{used.body, used.claim} {
			for _, usage := range e.ctx.Lookup(usageTopic(kindName(body))) {
				if usage.Key.Cluster.Compare(e.ctx.Unit.Target.Cluster) != graph.Different &&
					!managed.IsElsewhere(e.ctx, usage) && protects(usage.Body, body) {
					guard(usage.Body, usage.Locations[0], stops...)
				}
			}
		}
	}
}

func protects(usage, object *value.Value) bool {
	of, metadata := usage.Get("spec", "of"), object.Get("metadata")
	ref, selector := of.Get("resourceRef"), of.Get("resourceSelector")
	wanted := ref.Or(selector).Get("namespace").Or(usage.Get("metadata", "namespace")).Text()
	if own := metadata.Get("namespace").Text(); kindName(of) != kindName(object) ||
		wanted != "" && own != "" && wanted != own {
		return false
	}
	if ref.IsSet() {
		return managed.SameText(ref.Get("name"), metadata.Get("name"))
	}
	return selector.IsSet() && managed.HasLabels(metadata.Get("labels"), selector.Get("matchLabels"))
}
