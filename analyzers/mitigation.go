package analyzers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
)

const (
	unfilledTemplate = "the code is a template with placeholders that are yet to be filled in"
	sampleRepository = "the repository is named as a sample or a template"
)

// lower makes a note of a warning, and says why. An empty reason, or an error, changes nothing.
func (f *Finding) lower(reason string) {
	if reason != "" && f.Severity == Warning {
		f.Severity, f.Why = Note, strings.TrimPrefix(f.Why+"; this is only a note because "+reason, "; ")
	}
}

// A store names a resource as the others of its unit do.
type store struct {
	unit, kind string
	name       graph.Term
}

func storeOf(edge *graph.Edge) store { return store{edge.Unit, edge.Key.Kind, edge.Key.Name} }

// parentStore is zero for a resource that lies in no other.
func parentStore(types *catalog.Catalog, edge *graph.Edge) store {
	if edge.Key.Parent.IsZero() || types.Type(edge.Key.Kind).Parent == nil {
		return store{}
	}
	return store{edge.Unit, types.Type(edge.Key.Kind).Parent.Type, edge.Key.Parent}
}

// A mitigator finds the evidence that deleting a stateful resource costs little.
type mitigator struct {
	graph *graph.Graph
	// contents holds the stores, and their replicas and views, that lie in another.
	contents map[store][]*graph.Edge
	// kept and passed hold what some resource keeps data in, or passes data through.
	kept, passed map[graph.Key]bool
	// partlyRead holds the units that call code which was not read, and which may use anything of theirs.
	partlyRead map[string]bool
}

func newMitigator(pass *Pass) mitigator {
	m := mitigator{pass.Graph, map[store][]*graph.Edge{}, map[graph.Key]bool{}, map[graph.Key]bool{}, map[string]bool{}}
	for _, edge := range pass.Graph.Edges() {
		if edge.Verb != graph.Owns {
			continue
		}
		if parent := parentStore(pass.Catalog, edge); parent != (store{}) && pass.Catalog.Type(edge.Key.Kind).Stateful {
			m.contents[parent] = append(m.contents[parent], edge)
		}
		for _, key := range edge.KeepsIn {
			m.kept[key] = true
		}
		for _, key := range edge.PassesThrough {
			m.passed[key] = true
		}
		if edge.Opaque {
			m.partlyRead[edge.Unit] = true
		}
	}
	return m
}

// why returns the evidence as a clause, or "".
func (m mitigator) why(edge *graph.Edge) string {
	return cmp.Or(edge.Recoverable, whatNameSays(edge), m.whatUseSays(edge), m.whatUnitSays(m.graph.Unit(edge.Unit)))
}

func (m mitigator) whatUseSays(edge *graph.Edge) string {
	contents := m.contents[storeOf(edge)]
	switch {
	case len(contents) > 0 && !slices.ContainsFunc(contents, func(content *graph.Edge) bool { return content.Stateful }):
		return "all that is declared in it is a view of data that lies elsewhere"
	case m.passed[edge.Key] && !m.kept[edge.Key] && !m.partlyRead[edge.Unit]:
		return "it serves only messages in transit or builds"
	default:
		return ""
	}
}

func (m mitigator) whatUnitSays(unit *graph.Unit) string {
	switch teardown := m.teardownOf(unit); {
	case isNamedAsTrial(unit):
		return "its unit is named as a trial or an exercise"
	case !teardown.IsZero():
		return "a script tears it all down (" + teardown.String() + "), and nothing says that it is production"
	case unit.Unfilled:
		return unfilledTemplate
	case unit.Sample:
		return sampleRepository
	case unit.Template && !hasController(unit):
		return "the code is published, and its users choose the guards"
	default:
		return ""
	}
}

// teardownOf returns the script that destroys a unit, or one that deploys it. Production has such
// scripts too, but does not run them.
func (m mitigator) teardownOf(unit *graph.Unit) graph.Location {
	for _, each := range m.graph.Lineage(unit) {
		if convention.IsProduction(each.Environment.Value) {
			break
		}
		if !each.Teardown.IsZero() {
			return each.Teardown
		}
	}
	return graph.Location{}
}
