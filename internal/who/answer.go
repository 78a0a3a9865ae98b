package who

import (
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

const version = 1

// An Answer says who is behind each resource that a name means.
type Answer struct {
	Version   int        `json:"version"`
	Query     string     `json:"query"`
	Resources []Resource `json:"resources"`
	// Suggestions are given when there is no resource.
	Suggestions []string `json:"suggestions"`
}

// A Resource is one match.
type Resource struct {
	ID       string `json:"id"`
	Resource string `json:"resource"`
	// Scope holds the known parts of the scope, in the order account, region, cluster.
	Scope    []string      `json:"scope"`
	Stateful bool          `json:"stateful"`
	Owners   []Declaration `json:"owners"`
	Mutators []Declaration `json:"mutators"`
	Readers  []Declaration `json:"readers"`
	// TakesAlong lists what is deleted with the resource, and Leaves what it deploys but would leave behind.
	TakesAlong []Consequence `json:"takesAlong"`
	Leaves     []Consequence `json:"leaves"`
	Findings   []Finding     `json:"findings"`
}

// A Declaration is one unit's edge to a resource.
type Declaration struct {
	Unit        string           `json:"unit"`
	Engine      string           `json:"engine"`
	Layer       string           `json:"layer"`
	Environment string           `json:"environment"`
	Team        string           `json:"team"`
	Address     string           `json:"address"`
	Locations   []graph.Location `json:"locations"`
	// Assumed is true when the files do not prove that the declaration concerns this resource.
	Assumed bool     `json:"assumed,omitempty"`
	Writes  []string `json:"writes,omitempty"`
	// DeletedBy says how an ordinary change of an owner deletes the resource, if one does.
	DeletedBy string   `json:"deletedBy,omitempty"`
	Guards    []string `json:"guards,omitempty"`

	unit *graph.Unit
}

// A Finding is a fault in which one of a resource's declarations takes part.
type Finding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

// Ask answers for a name. The name of a unit stands for all that the unit owns. Resources with no
// declaration for which within holds are left out.
func Ask(g *graph.Graph, faults []analyzers.Fault, name string, within func(path string) bool) *Answer {
	resources := Resources(g, name)
	if len(resources) == 0 {
		resources = ownedBy(g, Units(g, name))
	}
	answer := About(g, faults, resources, within)
	answer.Query = name
	if len(answer.Resources) == 0 {
		answer.Suggestions = suggestions(g, name)
	}
	return answer
}

// About is Ask for resources that are found already. It reorders them.
func About(g *graph.Graph, faults []analyzers.Fault, resources []*graph.Resource, within func(string) bool) *Answer {
	answer := &Answer{Version: version, Resources: []Resource{}, Suggestions: []string{}}
	// An owner comes first, and then answers for the readers that know the resource by another key.
	resources = slices.Concat(
		slices.DeleteFunc(slices.Clone(resources), func(r *graph.Resource) bool { return !isOwned(r) }),
		slices.DeleteFunc(resources, isOwned))
	a := newAsker(g, faults)
	told := map[*graph.Edge]bool{}
	for _, r := range resources {
		if !slices.ContainsFunc(r.Edges, func(edge *graph.Edge) bool { return !told[edge] }) {
			continue
		}
		matches := a.index.Declarations(r)
		concerned := false
		for _, match := range matches {
			told[match.Edge] = told[match.Edge] || match.Edge.Verb != graph.Owns
			concerned = concerned || concerns(g, match.Edge, within)
		}
		if concerned {
			answer.Resources = append(answer.Resources, a.describe(r, matches))
		}
	}
	return answer
}

func concerns(g *graph.Graph, edge *graph.Edge, within func(path string) bool) bool {
	return within(g.Unit(edge.Unit).Path) ||
		slices.ContainsFunc(g.Chain(edge), func(at graph.Location) bool { return within(at.Path) })
}

func isOwned(r *graph.Resource) bool {
	return slices.ContainsFunc(r.Edges, func(edge *graph.Edge) bool { return edge.Verb == graph.Owns })
}

func ownedBy(g *graph.Graph, units []*graph.Unit) []*graph.Resource {
	var resources []*graph.Resource
	seen := map[graph.Key]bool{}
	for _, unit := range units {
		for _, edge := range g.EdgesOf(unit) {
			if edge.Verb == graph.Owns && !seen[edge.Key] {
				resources, seen[edge.Key] = append(resources, g.Resource(edge.Key)), true
			}
		}
	}
	return resources
}

type declarationID struct{ unit, address string }

// byDeclaration leaves out the faults that nearly every unit has.
func byDeclaration(faults []analyzers.Fault) map[declarationID][]analyzers.Fault {
	index := map[declarationID][]analyzers.Fault{}
	for _, fault := range faults {
		for _, party := range fault.Parties {
			if party.Unit != nil && !fault.Foldable {
				id := declarationID{party.Unit.ID, party.Address}
				index[id] = append(index[id], fault)
			}
		}
	}
	return index
}

type asker struct {
	graph  *graph.Graph
	index  *Index
	router *graph.Router
	faults map[declarationID][]analyzers.Fault
}

func newAsker(g *graph.Graph, faults []analyzers.Fault) *asker {
	return &asker{graph: g, index: NewIndex(g), router: g.Router(), faults: byDeclaration(faults)}
}

func (a *asker) describe(r *graph.Resource, matches []graph.Match) Resource {
	out := Resource{
		ID: r.Key().ID(), Resource: r.String(), Scope: Scope(r.Key()),
		Owners: []Declaration{}, Mutators: []Declaration{}, Readers: []Declaration{}, Findings: []Finding{},
	}
	var faults []analyzers.Fault
	byVerb := map[graph.Verb]*[]Declaration{
		graph.Owns: &out.Owners, graph.Mutates: &out.Mutators, graph.Reads: &out.Readers,
	}
	for _, match := range matches {
		edge := match.Edge
		*byVerb[edge.Verb] = append(*byVerb[edge.Verb], Declare(a.graph, a.router, match))
		out.Stateful = out.Stateful || edge.Stateful && !edge.Opaque
		faults = append(faults, a.faults[declarationID{edge.Unit, edge.Address}]...)
	}
	for _, finding := range analyzers.Merge(lists.Distinct(faults)) {
		out.Findings = append(out.Findings, Finding{finding.Rule, finding.Severity.String(), finding.Message})
	}
	out.TakesAlong, out.Leaves = Consequences(a.graph, r)
	return out
}

// Declare describes one edge to a resource.
func Declare(g *graph.Graph, router *graph.Router, match graph.Match) Declaration {
	edge, unit := match.Edge, g.Unit(match.Edge.Unit)
	d := Declaration{
		Unit: unit.ID, Engine: unit.Engine, Layer: edge.Layer, Environment: unit.Environment.Value,
		Team:    unit.Team.Value,
		Address: edge.Address, Locations: g.Chain(edge), Assumed: match.Confidence < graph.Proven, unit: unit,
	}
	if edge.Verb == graph.Owns {
		d.DeletedBy, d.Guards = analyzers.WordRoute(g, router.First(edge)), guardNames(edge.Guards)
		return d
	}
	for _, write := range edge.Writes {
		if !slices.Contains(d.Writes, write.Field) {
			d.Writes = append(d.Writes, write.Field)
		}
	}
	return d
}

func guardNames(guards []graph.Guard) []string {
	var names []string
	for _, guard := range guards {
		if guard.Unknown {
			guard.Name += " (its setting is unknown)"
		}
		names = append(names, guard.Name)
	}
	return names
}

// Scope spells the parts of a key's scope that tell it from its namesakes, as in "cluster prod-eu".
func Scope(key graph.Key) []string {
	parts := []string{}
	for i, term := range []graph.Term{key.Account, key.Region, key.Cluster} {
		if !term.IsZero() && !term.IsSymbol() {
			parts = append(parts, [...]string{"account", "region", "cluster"}[i]+" "+term.Text)
		}
	}
	return parts
}
