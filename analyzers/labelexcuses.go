package analyzers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
)

// labelExcuses finds the evidence that an owner label which nobody asked for would add little.
type labelExcuses struct {
	graph      *graph.Graph
	namespaces namespaceOwnership
	// templateFiles holds the files of the controllers' templates that nothing instantiates.
	templateFiles map[string]bool
	// isLibrary is true when most units are templates that a controller would run, or hold one. What else
	// lies loose in such a repository is there to try them out.
	isLibrary bool
}

func newLabelExcuses(g *graph.Graph, namespaces namespaceOwnership) labelExcuses {
	x := labelExcuses{graph: g, namespaces: namespaces, templateFiles: map[string]bool{}}
	for _, unit := range g.Units() {
		if unit.Template && hasController(unit) {
			x.templateFiles[unit.At.Path] = true
		}
	}
	templates := 0
	for _, unit := range g.Units() {
		if x.holdsTemplate(unit) {
			templates++
		}
	}
	x.isLibrary = 2*templates > len(g.Units())
	return x
}

func (x labelExcuses) holdsTemplate(unit *graph.Unit) bool {
	return unit.Template && x.templateFiles[unit.At.Path] ||
		unit.Standalone && slices.ContainsFunc(x.graph.EdgesOf(unit), func(edge *graph.Edge) bool { return x.templateFiles[edge.At().Path] })
}

// why returns the evidence as a clause, or "".
func (x labelExcuses) why(unit *graph.Unit, lacks []lack) string {
	all := func(holds func(*graph.Edge) bool) bool {
		return !slices.ContainsFunc(lacks, func(l lack) bool { return !holds(l.edge) })
	}
	switch provider := x.ownedAccount(unit); {
	case unit.Template, unit.Unfilled, x.holdsTemplate(unit), x.isLibrary && unit.Standalone:
		return "whoever uses a template says whose the resources are"
	case unit.Sample:
		return sampleRepository
	case unit.Maintainer != "":
		return "CODEOWNERS gives the whole repository to " + unit.Maintainer
	case all(x.namespaces.likelyCovers):
		return "Namespaces name the owners here, and that of these objects is declared elsewhere"
	case all(func(edge *graph.Edge) bool { return edge.Labels.Elsewhere != "" }):
		return lacks[0].edge.Labels.Elsewhere
	case provider != "" && all(func(edge *graph.Edge) bool { return platformOf(edge.Key) == provider }):
		return "the unit also makes their project, which names an owner"
	default:
		return ""
	}
}

// ownedAccount returns the provider of an account that the unit makes and labels with an owner, or "".
func (x labelExcuses) ownedAccount(unit *graph.Unit) string {
	for _, edge := range x.graph.EdgesOf(unit) {
		if edge.Verb != graph.Owns || edge.Labels == nil {
			continue
		}
		if provider := catalog.ProviderOf(edge.Key.Kind); provider.AccountType == edge.Key.Kind && namesOwner(edge.Labels) {
			return provider.Name
		}
	}
	return ""
}
