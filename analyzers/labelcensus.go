package analyzers

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
)

// maxUnconventional is the most units that are warned about one by one although no convention asks for their labels.
const maxUnconventional = 5

// A labelCensus says which resources lack labels, and whether the repository has a convention for naming owners.
type labelCensus struct {
	g     *graph.Graph
	lacks map[*graph.Unit][]lack
	// templateFiles holds the files of the controllers' templates that nothing instantiates.
	templateFiles map[string]bool
	// isLibrary is true when most units are templates that a controller would run, or hold one. What else
	// lies loose in such a repository is there to try them out.
	isLibrary bool
	// unconventional is keyed by Unit.Delivers: different people often label manifests and cloud resources.
	unconventional map[bool]bool
	// without and with list the units of the unconventional kinds that name no owner, and that name one.
	without, with []*graph.Unit
	// kind says which units those are.
	kind string
}

func takeLabelCensus(pass *Pass) *labelCensus {
	g := pass.Graph
	c := &labelCensus{g: g, lacks: map[*graph.Unit][]lack{}, templateFiles: map[string]bool{}}
	for _, unit := range g.Units() {
		if unit.Template && hasController(unit) {
			c.templateFiles[unit.At.Path] = true
		}
	}
	c.isLibrary = 2*len(lists.Filter(g.Units(), c.holdsTemplate)) > len(g.Units())
	owners := namespaceOwners(g)
	var labelled []*graph.Unit
	for _, unit := range g.Units() {
		named := false
		for _, edge := range labelledEdges(g, unit) {
			lacks := lacksOf(pass, edge, owners)
			c.lacks[unit] = append(c.lacks[unit], lacks...)
			named = named || len(lacks) == 0 && !edge.Labels.Open
		}
		if named && len(c.lacks[unit]) == 0 {
			labelled = append(labelled, unit)
		}
	}
	if pass.Config.Labels == nil && levelOf(pass.analyzer, pass.Config) == "" {
		c.weighConventions(labelled)
	}
	return c
}

func (c *labelCensus) holdsTemplate(unit *graph.Unit) bool {
	inTemplate := func(edge *graph.Edge) bool { return c.templateFiles[edge.At().Path] }
	return unit.Template && c.templateFiles[unit.At.Path] ||
		unit.Standalone && len(c.templateFiles) > 0 && slices.ContainsFunc(c.g.EdgesOf(unit), inTemplate)
}

func (c *labelCensus) isTemplate(unit *graph.Unit) bool {
	return unit.Template || unit.Unfilled || c.holdsTemplate(unit) || c.isLibrary && unit.Standalone
}

// weighConventions finds the kinds of unit of which most name no owner.
func (c *labelCensus) weighConventions(labelled []*graph.Unit) {
	unlabelled := lists.Filter(c.g.Units(), func(unit *graph.Unit) bool {
		return slices.ContainsFunc(c.lacks[unit], func(l lack) bool { return l.edge.Labels.Elsewhere == "" }) &&
			!c.isTemplate(unit)
	})
	c.unconventional = map[bool]bool{}
	for _, without := range lists.Group(unlabelled, func(unit *graph.Unit) bool { return unit.Delivers }) {
		with := lists.Filter(labelled, func(unit *graph.Unit) bool { return unit.Delivers == without[0].Delivers })
		if countDeclared(without) > countDeclared(with) {
			c.unconventional[without[0].Delivers] = true
			c.without, c.with = append(c.without, without...), append(c.with, with...)
		}
	}
	if countDeclared(c.without) <= maxUnconventional {
		c.unconventional = nil
	}
	c.kind = "units"
	if len(c.unconventional) == 1 && len(labelled) > 0 {
		c.kind = map[bool]string{
			true: "units that deliver manifests", false: "units that manage cloud or other resources",
		}[c.unconventional[true]]
	}
}

// countDeclared counts the variants and copies of one declaration once.
func countDeclared(units []*graph.Unit) int {
	return len(lists.Group(units, func(unit *graph.Unit) [2]string { return [2]string{unit.Family(), unit.At.Path} }))
}

// A namespaceOwnership says which objects inherit an owner from their Namespace.
type namespaceOwnership struct {
	// owned holds the names of the namespaces that name an owner, and units the units that declare one.
	owned map[graph.Term]bool
	units map[string]bool
}

func namespaceOwners(g *graph.Graph) namespaceOwnership {
	owners := namespaceOwnership{map[graph.Term]bool{}, map[string]bool{}}
	for _, edge := range g.Edges() {
		if edge.Holds != nil && !edge.Holds.Namespace.IsZero() && !edge.Key.Cluster.IsZero() && edge.Labels != nil &&
			(edge.Labels.Open || namesOwner(edge.Labels)) {
			owners.owned[edge.Holds.Namespace], owners.units[edge.Unit] = true, true
		}
	}
	return owners
}

// mayCover goes by name alone, and takes an unknown namespace for the unit's own: an owner that may be
// inherited is not provably absent.
func (o namespaceOwnership) mayCover(edge *graph.Edge) bool {
	return o.owned[edge.Key.Namespace] ||
		edge.Key.Namespace.IsSymbol() && !edge.Key.Cluster.IsZero() && o.units[edge.Unit]
}

func namesOwner(labels *graph.Labels) bool {
	return slices.ContainsFunc(labels.Pairs, func(label graph.Label) bool { return convention.IsOwnerKey(label.Key) })
}

// ownerKeys holds the commonest key that names an owner, for each cloud and for Kubernetes.
type ownerKeys map[string]string

func usualOwnerKeys(g *graph.Graph) ownerKeys {
	type use struct{ platform, key string }
	usual, counts := ownerKeys{}, map[use]int{}
	var uses []use
	for _, edge := range g.Edges() {
		if edge.Labels == nil {
			continue
		}
		for _, label := range edge.Labels.Pairs {
			if u := (use{platformOf(edge.Key), label.Key}); !label.Annotation {
				counts[u]++
				if counts[u] == 1 && convention.IsOwnerKey(u.key) {
					uses = append(uses, u)
				}
			}
		}
	}
	for _, u := range uses {
		if counts[u] > counts[use{u.platform, usual[u.platform]}] {
			usual[u.platform] = u.key
		}
	}
	return usual
}

// forKind returns "" where there is no usual key, or it is the one that ownlint would suggest.
func (k ownerKeys) forKind(key graph.Key) string {
	if usual := k[platformOf(key)]; usual != ownerTeamKey {
		return usual
	}
	return ""
}

// platformOf is "" for Kubernetes.
func platformOf(key graph.Key) string {
	if !key.Cluster.IsZero() {
		return ""
	}
	provider, _, _ := strings.Cut(key.Kind, "_")
	return provider
}
