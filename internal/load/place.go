package load

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/rules"
)

// A Parent is what a unit knows about the unit that deploys it.
type Parent struct {
	ID, Engine, Path     string
	Standalone, Template bool
	Target               graph.Scope
	// DeployedAs lists the objects that deploy the parent and the units above it.
	DeployedAs []graph.Key

	digest string
}

// Below returns what the children of a loaded unit inherit.
func (p *Parent) Below(unit *graph.Unit) *Parent {
	below := &Parent{
		ID: unit.ID, Engine: unit.Engine, Path: unit.Path, Standalone: unit.Standalone, Template: unit.Template,
		Target:     unit.Target,
		DeployedAs: append(slices.Clip(p.DeployedAs), unit.DeployedAs),
	}
	below.digest = cache.Key(*below)
	return below
}

// Equal reports whether children inherit the same from two parents.
func (p *Parent) Equal(other *Parent) bool { return p.digest == other.digest }

// SettingsFor returns what the configuration says about the unit with a head.
func (r *Reader) SettingsFor(head UnitInfo) rules.Settings {
	declaredIn := head.At.Path
	if head.DeployedAs.IsZero() && head.Path == declaredIn {
		declaredIn = ""
	}
	return r.session.units().SettingsFor(head.Path, declaredIn, head.Name, head.Variant)
}

// place builds the unit from its head, its parent and the configuration.
func (c *Context) place(id string) {
	head, engine := c.info, catalog.EngineNamed(c.info.Engine)
	// Layers, environments and settings go by the user's own files, and not by the path of what was fetched.
	own := head
	own.At = graph.FirstOwn(append([]graph.Location{head.At}, head.Via...), graph.File(c.Parent.Path))
	if graph.IsFetched(head.Path) {
		head.Path, own.Path = own.At.Path, own.At.Path
	}
	c.Settings = c.SettingsFor(own)
	c.Unit = &graph.Unit{
		ID: id, Engine: head.Engine, Name: head.Name, Variant: head.Variant, Path: head.Path, At: head.At,
		Via:    head.Via,
		Parent: c.Parent.ID, DeployedAs: head.DeployedAs, Standalone: head.Standalone,
		Template: head.Template || c.Parent.Template,
		Delivers: engine.Delivers, Reconciles: engine.Reconciles,
	}
	target := &c.Unit.Target
	target.Account = c.declared("account", c.Settings.Account).Or(c.inherited("account", c.Parent.Target.Account))
	target.Region = c.declared("region", c.Settings.Region).Or(c.inherited("region", c.Parent.Target.Region))
	if head.DeployedAs.IsZero() {
		target.Namespace = c.declared("namespace", c.Settings.Namespace)
	}
	target.Cluster = c.cluster()
	if head.Entry {
		c.Unit.Parent, c.Unit.DeployedAs.Cluster = "", target.Cluster
	}
}

func (c *Context) cluster() graph.Term {
	head := c.info
	named := head.ClusterReason != ""
	switch {
	case c.Settings.Cluster != "" && (!named || head.Entry || !c.Settings.ClusterByDeclaration):
		return c.declared("cluster", c.Settings.Cluster)
	case head.Entry && c.Parent.Target.Cluster.IsLiteral():
		return c.Evidence("cluster", c.Parent.Target.Cluster, "declared in "+rules.ConfigName, graph.Location{})
	case named:
		return c.Evidence("cluster", head.Cluster, head.ClusterReason, head.At)
	default:
		return c.inherited("cluster", head.Cluster.Or(c.Parent.Target.Cluster)).Or(graph.OwnCluster(c.Unit.ID))
	}
}

func (c *Context) declared(part, text string) graph.Term {
	if text == "" {
		return graph.Term{}
	}
	return c.Evidence(part, graph.Literal(text), "declared in "+rules.ConfigName, graph.Location{})
}

func (c *Context) inherited(part string, term graph.Term) graph.Term {
	if term.IsZero() || slices.ContainsFunc(c.Unit.Evidence, func(e graph.Evidence) bool { return e.Part == part }) {
		return term
	}
	return c.Evidence(part, term, "inherited from its deployer", graph.Location{})
}

// Evidence records how a part of the unit's scope is known, for ownlint units, and returns the term.
func (c *Context) Evidence(part string, term graph.Term, reason string, at graph.Location) graph.Term {
	if !slices.ContainsFunc(c.Unit.Evidence, func(e graph.Evidence) bool { return e.Part == part && e.Value == term }) {
		c.Unit.Evidence = append(c.Unit.Evidence, graph.Evidence{Part: part, Value: term, Reason: reason, At: at})
	}
	return term
}
