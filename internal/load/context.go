package load

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// A Result is what loading one unit gives. Unit, Edges and Gaps hold typed facts only: no attribute
// dumps, rendered text or raw engine errors, any of which may hold a secret.
type Result struct {
	Unit   *graph.Unit
	Edges  []*graph.Edge
	Gaps   []graph.Gap
	Traits Traits
	// Placement is what the configuration declares for the unit itself.
	Placement rules.Placement
	// Entry repeats Head.Entry as Prepare left it.
	Entry    bool
	Children []Spec
	Uses     []Source
	// SameClusters lists pairs of terms that are proven to be one cluster.
	SameClusters [][2]graph.Term
	// YieldsTo is set by discovery for a root that something below it deploys again. It lists those below it that
	// deliver manifests.
	YieldsTo []*Result

	// transient is true when a gap is down to the machine, and not to the files.
	transient    bool
	observations []observation
	// offers has an entry for each published object. A result from the store has only those.
	offers    []offer
	published []Published
	lookups   []lookup
	// digest is set for a result that is in the store, and covers its first ownGaps gaps.
	ownGaps int
	digest  string
	// These are set for a result that came from there. again loads the unit for real.
	stored *storedEdges
	again  func() *Result
}

// A Context is a parser's view of the unit that it loads. It serves one goroutine.
type Context struct {
	*Reader
	// Unit is the unit being built. A parser adds its state, dependencies, evidence and violations.
	Unit *graph.Unit
	// Settings is what the configuration says about the unit.
	Settings rules.Settings
	// Parent describes the unit that deploys this one. It is zero when none does.
	Parent Parent

	info     UnitInfo
	registry *Registry
	result   *Result
	gaps     map[graph.Gap]bool
	// lookedUp holds the index of each topic among the lookups of the result.
	lookedUp map[string]int

	applied []Object
	quiet   bool
}

// evaluate runs a unit's job. A panic in a parser becomes a gap.
func (s *Session) evaluate(id string, spec Spec, parent Parent, registry *Registry) (result *Result) {
	c := &Context{Reader: s.NewReader(), Parent: parent, info: spec.UnitInfo, registry: registry, result: &Result{}}
	c.place(id)
	defer func() {
		if cause := recover(); cause != nil {
			c.Gap(graph.Gap{
				At: c.Unit.At, Cause: "ownlint failed while reading this unit", Source: PanicSite(),
				Fix: "please report this as a bug",
			})
		}
		result = c.result
		result.Unit, result.Placement, result.Entry = c.Unit, c.Settings.Placement, c.info.Entry
		result.Traits = TraitsOf(result.Edges)
		result.observations = s.observations(c.accesses)
		result.Unit.Unproven = s.unprovenIn(result.observations)
	}()
	if kept, ok := spec.Job.(*cachedJob); ok {
		spec.Job = kept.job()
	}
	if preparer, ok := spec.Job.(Preparer); ok {
		preparer.Prepare(c, &c.info)
		c.place(id)
	}
	if !s.Config.Excludes(c.Unit.Path) {
		spec.Job.Load(c)
		c.afterUnit()
	} else if s.isMapped(c.Unit.Path) {
		c.Gap(graph.Gap{
			At: c.Unit.At, Cause: "folder is mapped under repositories, and hidden by exclude", Source: c.Unit.Path,
			Fix: "take it out of exclude, or keep the mapped folder outside the root",
		})
	}
	return c.result
}

// isMapped reports whether a path lies in a folder that the configuration gives for a remote source.
func (s *Session) isMapped(name string) bool {
	return slices.ContainsFunc(s.Remotes, func(remote source.Remote) bool {
		return source.Within(remote.Path, name) &&
			!slices.ContainsFunc(s.Roots, func(root string) bool { return source.Within(remote.Path, root) })
	})
}

// Edge adds an edge to the unit, and returns it.
func (c *Context) Edge(edge graph.Edge) *graph.Edge {
	if len(edge.Locations) == 0 {
		panic(fmt.Sprintf("the edge %s has no location", edge.Address))
	}
	edge.Unit = c.Unit.ID
	edge.Maybe = edge.Maybe || c.info.Maybe
	if len(c.info.When) > 0 {
		edge.When = slices.Concat(edge.When, c.info.When)
	}
	c.result.Edges = append(c.result.Edges, &edge)
	return &edge
}

// Gap records something that could not be read. Equal gaps count once.
func (c *Context) Gap(gap graph.Gap) {
	if c.quiet {
		return
	}
	gap.Unit = c.Unit.ID
	if gap.Code == graph.Unparsed {
		gap.Covers = gap.At.Path
	}
	c.result.transient = c.result.transient || gap.Code == graph.Interrupted
	if c.gaps == nil {
		c.gaps = map[graph.Gap]bool{}
	}
	if !c.gaps[gap] {
		c.gaps[gap] = true
		c.result.Gaps = append(c.result.Gaps, gap)
	}
}

// Quietly does work whose gaps do not matter, as it adds nothing to the graph.
func (c *Context) Quietly(work func()) {
	defer func(was bool) { c.quiet = was }(c.quiet)
	c.quiet = true
	work()
}

// Violation records a shortfall against the engine's minimum for production. Equal violations count once.
func (c *Context) Violation(violation graph.Violation) {
	if !slices.Contains(c.Unit.Violations, violation) {
		c.Unit.Violations = append(c.Unit.Violations, violation)
	}
}

// Runs records a chart or a remote module of the unit. Each version counts once, at its first place.
func (c *Context) Runs(added graph.Artifact) {
	isListed := func(listed graph.Artifact) bool { return listed.Ref == added.Ref }
	if added.Address() != "" && !slices.ContainsFunc(c.Unit.Artifacts, isListed) {
		c.Unit.Artifacts = append(c.Unit.Artifacts, added)
	}
}

// Deploy adds a child unit, unless the object that deploys it also deploys this unit or one above it.
func (c *Context) Deploy(child Spec) {
	if by := child.DeployedAs; by.IsZero() || by != c.Unit.DeployedAs && !slices.Contains(c.Parent.DeployedAs, by) {
		c.result.Children = append(c.result.Children, child)
	}
}

// Use says that the unit deploys or includes a source, which is then no unit by itself.
func (c *Context) Use(used Source) { c.result.Uses = append(c.result.Uses, used) }

// SameCluster records proof that two terms are one cluster.
func (c *Context) SameCluster(a, b graph.Term) {
	c.result.SameClusters = append(c.result.SameClusters, [2]graph.Term{a, b})
}

// Applied lets every engine's controller react to an object that the unit owns.
func (c *Context) Applied(object Object) {
	c.applied = append(c.applied, object)
	for _, engine := range c.session.Engines {
		if engine.OnObject != nil {
			engine.OnObject(c, object)
		}
	}
}

// Declared lets every engine react to a resource that the unit owns.
func (c *Context) Declared(resource Resource) {
	for _, engine := range c.session.Engines {
		if engine.OnResource != nil {
			engine.OnResource(c, resource)
		}
	}
}

// InstalledUnread lets every engine react to the release of a chart that is not on disk.
func (c *Context) InstalledUnread(chart UnreadChart) {
	for _, engine := range c.session.Engines {
		if engine.OnUnreadChart != nil {
			engine.OnUnreadChart(c, chart)
		}
	}
}

func (c *Context) afterUnit() {
	for _, engine := range c.session.Engines {
		if engine.AfterUnit != nil {
			engine.AfterUnit(c, c.applied)
		}
	}
}

// Symbol returns the term for an unknown value that belongs to this unit.
func (c *Context) Symbol(what string) graph.Term { return graph.Symbol(c.Unit.ID + " " + what) }
