package policy

import (
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
)

// A Party is a unit's declaration, as policies see it. CEL needs the type to be exported.
type Party struct {
	Unit        string `cel:"unit"`
	Engine      string `cel:"engine"`
	Path        string `cel:"path"`
	Address     string `cel:"address"`
	Layer       string `cel:"layer"`
	Environment string `cel:"environment"`
	Team        string `cel:"team"`
}

// A subject is one owned resource. It is the activation of the variables below.
type subject struct {
	g     *graph.Graph
	owner *graph.Edge
	edges map[graph.Verb][]*graph.Edge
}

// subjectsOf counts readers and mutators that are at least assumed to mean the resource.
func subjectsOf(g *graph.Graph) []*subject {
	var subjects []*subject
	byKey := map[graph.Key]*subject{}
	for _, edge := range g.Edges() {
		if edge.Verb != graph.Owns || edge.Opaque || edge.Leaving() {
			continue
		}
		if byKey[edge.Key] == nil {
			byKey[edge.Key] = &subject{g: g, owner: edge, edges: map[graph.Verb][]*graph.Edge{}}
			subjects = append(subjects, byKey[edge.Key])
		}
		byKey[edge.Key].add(edge)
	}
	for _, edge := range g.Edges() {
		if edge.Verb == graph.Owns {
			continue
		}
		for _, match := range g.Owners(edge) {
			if s := byKey[match.Edge.Key]; s != nil && match.Confidence >= graph.Assumed {
				s.add(edge)
			}
		}
	}
	return subjects
}

func (s *subject) add(edge *graph.Edge) {
	if edges := s.edges[edge.Verb]; len(edges) == 0 || edges[len(edges)-1] != edge {
		s.edges[edge.Verb] = append(edges, edge)
	}
}

// ResolveName implements interpreter.Activation.
func (s *subject) ResolveName(name string) (any, bool) {
	if i := slices.IndexFunc(variables, func(v variable) bool { return v.name == name }); i >= 0 {
		return variables[i].of(s), true
	}
	return nil, false
}

// Parent implements interpreter.Activation.
func (s *subject) Parent() interpreter.Activation { return nil }

// A variable is one field of resource. Each is a variable of its own, so that it can be unknown by itself.
type variable struct {
	name    string
	celType *cel.Type
	of      func(*subject) any
}

var (
	unknown   = types.NewUnknown(0, nil)
	partyType = cel.ObjectType("policy.Party")
	wordsType = cel.ListType(cel.StringType)
)

var variables = []variable{
	{"resource.kind", cel.StringType, func(s *subject) any { return s.owner.Key.Kind }},
	{"resource.group", cel.StringType, func(s *subject) any { return s.owner.Key.Group }},
	{"resource.name", cel.StringType, func(s *subject) any { return known(s.owner.Key.Name) }},
	{"resource.account", cel.StringType, func(s *subject) any { return known(s.owner.Key.Account) }},
	{"resource.region", cel.StringType, func(s *subject) any { return known(s.owner.Key.Region) }},
	{"resource.cluster", cel.StringType, func(s *subject) any { return known(s.owner.Key.Cluster) }},
	{"resource.namespace", cel.StringType, func(s *subject) any { return known(s.owner.Key.Namespace) }},
	{"resource.classes", wordsType, func(s *subject) any { return append([]string{}, s.owner.Classes...) }},
	{"resource.stateful", cel.BoolType, func(s *subject) any { return s.owner.Stateful }},
	{"resource.production", cel.BoolType, (*subject).production},
	{"resource.labels", cel.MapType(cel.StringType, cel.StringType), (*subject).labels},
	{"resource.guards", wordsType, (*subject).guards},
	{"resource.owners", cel.ListType(partyType), func(s *subject) any { return s.parties(graph.Owns) }},
	{"resource.mutators", cel.ListType(partyType), func(s *subject) any { return s.parties(graph.Mutates) }},
	{"resource.readers", cel.ListType(partyType), func(s *subject) any { return s.parties(graph.Reads) }},
	{"resource.contents", wordsType, (*subject).contents},
}

func fieldNames() []string {
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = strings.TrimPrefix(v.name, "resource.")
	}
	return names
}

func known(term graph.Term) any {
	if term.IsZero() || term.IsLiteral() {
		return term.Text
	}
	return unknown
}

func (s *subject) production() any {
	if environment := s.g.Unit(s.owner.Unit).Environment.Value; environment != "" {
		return convention.IsProduction(environment)
	}
	return unknown
}

func (s *subject) guards() any {
	names := []string{}
	for _, guard := range s.owner.Guards {
		if guard.Unknown {
			return unknown
		}
		names = append(names, guard.Name)
	}
	return names
}

func (s *subject) parties(verb graph.Verb) []Party {
	parties := []Party{}
	for _, edge := range s.edges[verb] {
		unit := s.g.Unit(edge.Unit)
		parties = append(parties, Party{
			Unit: unit.ID, Engine: unit.Engine, Path: unit.Path, Address: edge.Address,
			Layer: edge.Layer, Environment: unit.Environment.Value, Team: unit.Team.Value,
		})
	}
	return parties
}

// contents lists what lies in the resource, and what the units that it deploys own.
func (s *subject) contents() any {
	edges := slices.Clone(s.g.Contents(s.owner))
	for _, unit := range s.g.Deployed(s.owner.Key) {
		edges = append(edges, s.g.EdgesOf(unit)...)
	}
	names := []string{}
	for _, edge := range edges {
		if edge.Verb == graph.Owns {
			names = append(names, edge.Resource())
		}
	}
	return names
}

func (s *subject) labels() any {
	labels, values := s.owner.Labels, map[string]string{}
	if labels == nil {
		labels = &graph.Labels{}
	}
	for _, label := range labels.Pairs {
		if !label.Annotation {
			values[label.Key] = label.Value
		}
	}
	return labelMap{types.NewStringStringMap(types.DefaultTypeAdapter, values), labels}
}

// A labelMap finds a key in any spelling. An absent key reads as "", and one that may be there as unknown.
type labelMap struct {
	traits.Mapper
	labels *graph.Labels
}

func (m labelMap) lookUp(key ref.Val) (graph.Label, bool) {
	name, _ := key.Value().(string) // the checker allows no other key
	i := slices.IndexFunc(m.labels.Pairs, func(l graph.Label) bool {
		return !l.Annotation && convention.BareLabelKey(l.Key) == convention.BareLabelKey(name)
	})
	if i < 0 {
		return graph.Label{Unknown: m.labels.Open}, false
	}
	return m.labels.Pairs[i], true
}

func (m labelMap) Contains(key ref.Val) ref.Val {
	label, present := m.lookUp(key)
	if !present && label.Unknown {
		return unknown
	}
	return types.Bool(present)
}

func (m labelMap) Get(key ref.Val) ref.Val {
	label, _ := m.lookUp(key)
	if label.Unknown {
		return unknown
	}
	return types.String(label.Value)
}

func (m labelMap) Find(key ref.Val) (ref.Val, bool) { return m.Get(key), true }
