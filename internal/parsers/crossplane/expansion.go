package crossplane

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/crossplane/patch"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// An expansion is everything that one applied object makes. It is gathered first and declared
// afterwards, because members refer to each other.
type expansion struct {
	ctx *load.Context
	// members leaves out the composites, which only lead to other members.
	members   []*member
	byAddress map[string]*member
	composed  int
	// sightings says which field each stand-in for an observed value stands for.
	sightings map[string]sighting
}

// A member is the applied object, or one that it composes.
type member struct {
	body *value.Value
	// claim is the claim that the body, a composite, stands for.
	claim *value.Value
	// composite is nil for the applied object.
	composite *member
	// edge holds the address, places and conditions that all of the member's edges share.
	edge graph.Edge
	// altered is true when a function that was not run may have changed the member.
	altered bool
	// pinned is true for an applied object that may keep to one revision of its Composition.
	pinned bool

	kind     *managed.Kind
	resource *cloud.Resource
	key      graph.Key
	target   managed.Target
	// foreign lists the resources of other units that the member's references lead to.
	foreign []graph.Key
}

type sighting struct {
	address string
	path    patch.Path
}

func newExpansion(ctx *load.Context) *expansion {
	unit := ctx.Unit
	unit.RunsAs = []graph.Key{
		kube.ServiceAccountKey(unit.Target.Cluster, graph.Literal("crossplane-system"), "crossplane"),
	}
	return &expansion{ctx: ctx, byAddress: map[string]*member{}, sightings: map[string]sighting{}}
}

// applied returns the member for the object that the unit is named after, in the namespace that its
// deployer gave it.
func (e *expansion) applied(body *value.Value) *member {
	unit := e.ctx.Unit
	if namespace := unit.DeployedAs.Namespace; !namespace.IsSymbol() && !unit.DeployedAs.IsZero() {
		body = body.With(value.FromTerm(namespace), "metadata", "namespace")
	}
	return &member{body: body, edge: graph.Edge{Address: unit.Name, Locations: []graph.Location{unit.At}}}
}

func (m *member) metadata(keys ...string) *value.Value { return m.body.Get("metadata").Get(keys...) }

func (m *member) spec(keys ...string) *value.Value { return m.body.Get("spec").Get(keys...) }

// namespace returns the zero term for a member that has none.
func (e *expansion) namespace(m *member) graph.Term {
	switch own := m.metadata("namespace"); {
	case m.composite == nil && !e.ctx.Unit.DeployedAs.IsZero():
		return e.ctx.Unit.DeployedAs.Namespace
	case own.Or(nil) == nil:
		return graph.Term{}
	case m.composite != nil && managed.SameText(own, m.composite.metadata("namespace")):
		return e.namespace(m.composite)
	default:
		return own.Term(e.ctx.Unit.ID, "namespace of "+m.edge.Address)
	}
}

// unknown returns text for a value that only exists at run time.
func (e *expansion) unknown(address, what string) *value.Value {
	return value.NewString(value.StandIn(e.ctx.Unit.ID + " " + address + " " + what))
}

func (e *expansion) declare() {
	for _, m := range e.members {
		m.kind = kindOf(e.ctx, m.body)
		if m.kind != nil {
			m.target = m.asTarget()
		}
	}
	for _, m := range e.members {
		group, kind := kube.GroupKind(m.body)
		switch provider := providerOf(group); {
		case m.kind != nil:
			e.declareCloud(m)
		case provider.wraps(kind) && kind == "Object":
			e.declareObject(m)
		case provider.wraps(kind):
			e.declareRelease(m)
		default:
			e.declarePlain(m)
			continue
		}
		e.declareConnectionSecret(m)
	}
}

func (e *expansion) declareConnectionSecret(m *member) {
	scope := graph.Scope{Cluster: e.ctx.Unit.Target.Cluster}
	if provider := providerOfObject(m.body); provider.name == "" || provider.namespaced {
		scope.Namespace = e.namespace(m)
	}
	declareConnectionSecret(e.ctx, m.body, scope, &m.edge)
}

// declarePlain adds a composed object that Crossplane applies as it is.
func (e *expansion) declarePlain(m *member) {
	edge := m.edge
	edge.Locations = edge.Locations[1:]
	edge.Paths, edge.Guards = deletePaths(true, protectingUsage), m.composite.pauseGuards()
	delivery := kube.Delivery{Namespace: e.namespace(m), Edge: edge, Labels: m.labelSite("metadata.labels"),
		Adjust: func(_ kube.Object, edge *graph.Edge) {
			e.guardByUsages(m, edge)
			// These only wire a Composition together, and nobody asks who owns them.
			if len(topicsOf(m.body)) > 0 || isUsage(m.body) || m.spec("forProvider").IsSet() {
				edge.Labels = nil
			}
		}}
	body := m.body
	if m.altered {
		body = body.With(value.NewMap().Opened().Merge(m.metadata("labels").Or(nil)), "metadata", "labels")
	}
	kube.Apply(e.ctx, []kube.Object{{Body: body, Locations: slices.Clip(m.edge.Locations[:1])}}, delivery)
}

func (m *member) labelSite(field string) graph.LabelSite {
	site := graph.LabelSite{At: m.edge.At(), Where: field, Path: field, Form: graph.LabelMap}
	if m.composite != nil {
		site.Where += " of each composed resource"
	}
	return site
}
