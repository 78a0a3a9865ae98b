package page

import (
	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/view"
	"github.com/ownlint/ownlint/internal/view/diagram"
	"github.com/ownlint/ownlint/internal/view/tables"
	"github.com/ownlint/ownlint/internal/who"
)

// data is what the script reads. Units, resources and paths are referred to by their index, and -1 is none.
type data struct {
	Summary   string            `json:"summary"`
	Layers    []string          `json:"layers"`
	Engines   map[string]engine `json:"engines"`
	Paths     []string          `json:"paths"`
	Units     []unit            `json:"units"`
	Resources []resource        `json:"resources"`
	Links     []link            `json:"links,omitempty"`
	Findings  []finding         `json:"findings,omitempty"`
	Gaps      []gap             `json:"gaps,omitempty"`
	Map       overview          `json:"map"`
}

type engine struct {
	Title  string `json:"title"`
	Colour string `json:"colour"`
}

// A place is the index of a path, and a line.
type place [2]int

type unit struct {
	Name        string      `json:"name"`
	Path        string      `json:"path"`
	Engine      string      `json:"engine"`
	Layer       string      `json:"layer"`
	Team        string      `json:"team"`
	Environment string      `json:"environment"`
	At          place       `json:"at"`
	Facts       [][3]string `json:"facts,omitempty"`
}

type resource struct {
	Name     string   `json:"name"`
	Scope    []string `json:"scope,omitempty"`
	Stateful bool     `json:"stateful,omitempty"`
	Edges    []edge   `json:"edges"`
}

type edge struct {
	Unit int        `json:"unit"`
	Verb graph.Verb `json:"verb"`
	// Address is empty when it only repeats the resource's name.
	Address string   `json:"address,omitempty"`
	Chain   []place  `json:"chain"`
	Guards  []string `json:"guards,omitempty"`
	Assumed bool     `json:"assumed,omitempty"`
}

type link struct {
	From   int       `json:"from"`
	To     int       `json:"to"`
	Kind   view.Kind `json:"kind"`
	Faults []string  `json:"faults,omitempty"`
}

type finding struct {
	Rule     string  `json:"rule"`
	Severity string  `json:"severity"`
	Message  string  `json:"message"`
	Why      string  `json:"why"`
	Fix      string  `json:"fix"`
	Minor    bool    `json:"minor,omitempty"`
	Parties  []party `json:"parties"`
}

type party struct {
	Unit     int     `json:"unit"`
	Resource int     `json:"resource"`
	Note     string  `json:"note"`
	Chain    []place `json:"chain"`
}

type gap struct {
	Unit   int    `json:"unit"`
	At     place  `json:"at"`
	Reason string `json:"reason"`
}

type builder struct {
	data
	selection *view.Selection
	paths     map[string]int
	units     map[string]int
	resources map[graph.Key]int
}

func newData(s *view.Selection) data {
	b := &builder{selection: s, paths: map[string]int{}, units: map[string]int{}, resources: map[graph.Key]int{}}
	b.Summary, b.Engines, b.Resources = s.Summary(), map[string]engine{}, []resource{}
	for _, layer := range s.Bands() {
		b.Layers = append(b.Layers, layer.Name)
	}
	for _, u := range s.Shown {
		b.addUnit(u)
	}
	for _, l := range s.Links(view.UnitLevel) {
		b.Links = append(b.Links, link{From: b.units[l.From], To: b.units[l.To], Kind: l.Kind})
	}
	for i := range s.Findings {
		b.addFinding(&s.Findings[i])
	}
	for _, g := range s.Gaps() {
		if index, shown := b.units[g.Unit]; shown {
			b.Gaps = append(b.Gaps, gap{index, b.chain(g.At)[0], g.Reason()})
		}
	}
	b.Map = b.overview(s.Picture(view.UnitLevel, false))
	return b.data
}

func (b *builder) chain(locations ...graph.Location) []place {
	places := make([]place, len(locations))
	for i, at := range locations {
		if _, seen := b.paths[at.Path]; !seen {
			b.paths[at.Path], b.Paths = len(b.Paths), append(b.Paths, at.Path)
		}
		places[i] = place{b.paths[at.Path], at.Line}
	}
	return places
}

func (b *builder) addUnit(u *graph.Unit) {
	s := b.selection
	b.units[u.ID] = len(b.Units)
	b.Engines[u.Engine] = engine{view.EngineTitle(u.Engine), diagram.EngineColour(u.Engine)}
	b.Units = append(b.Units, unit{
		tables.UnitName(u), u.Path, u.Engine, view.LayerOf(u), u.Team.Value, u.Environment.Value, b.chain(u.At)[0],
		tables.Describe(s.Graph, u),
	})
	for _, e := range s.ShownEdges(u) {
		key := s.Target(e)
		if _, seen := b.resources[key]; !seen {
			b.resources[key], b.Resources = len(b.Resources), append(b.Resources, resource{
				Name: s.Resource(key).String(), Scope: who.Scope(key),
			})
		}
		r := &b.Resources[b.resources[key]]
		added := edge{Unit: b.units[u.ID], Verb: e.Verb, Chain: b.chain(s.Chain(e)...)}
		if e.Address != r.Name {
			added.Address = e.Address
		}
		added.Assumed = key != e.Key && s.Owners(e)[0].Confidence < graph.Proven
		for _, guard := range e.Guards {
			added.Guards = append(added.Guards, guard.Name)
		}
		r.Edges, r.Stateful = append(r.Edges, added), r.Stateful || e.Stateful && !e.Opaque
	}
}

func indexIn[K comparable](indexes map[K]int, key K) int {
	if index, listed := indexes[key]; listed {
		return index
	}
	return -1
}

func (b *builder) addFinding(f *analyzers.Finding) {
	s := b.selection
	added := finding{
		Rule: f.Rule, Severity: f.Severity.String(), Message: f.Message, Why: f.Why, Fix: f.Fix.String(),
		Minor: !view.IsViolation(f),
	}
	for _, p := range f.Concerned() {
		involved := party{Unit: -1, Resource: -1, Note: p.Note, Chain: b.chain(p.Chain...)}
		if p.Unit != nil {
			involved.Unit = indexIn(b.units, p.Unit.ID)
		}
		if subject := p.Edge; subject != nil {
			involved.Resource = indexIn(b.resources, s.Target(subject))
		}
		added.Parties = append(added.Parties, involved)
	}
	b.Findings = append(b.Findings, added)
}
