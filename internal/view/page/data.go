package page

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/view"
	"github.com/ownlint/ownlint/internal/view/diagram"
	"github.com/ownlint/ownlint/internal/view/tables"
	"github.com/ownlint/ownlint/internal/who"
)

// data is what the script reads. Units, resources and texts are referred to by their index, and -1 is none.
type data struct {
	Summary   string            `json:"summary"`
	Baselined int               `json:"baselined"`
	Unjudged  bool              `json:"unjudged"`
	Layers    []string          `json:"layers"`
	Engines   map[string]engine `json:"engines"`
	// Texts holds the paths and the sentences that many entries share. The first is empty.
	Texts     []string   `json:"texts"`
	Units     []unit     `json:"units"`
	Resources []resource `json:"resources"`
	Links     []link     `json:"links,omitempty"`
	Findings  []finding  `json:"findings,omitempty"`
	Gaps      []gap      `json:"gaps,omitempty"`
	Map       overview   `json:"map"`
}

type engine struct {
	Title  string `json:"title"`
	Colour string `json:"colour"`
}

// A place is the index of a path, and a line.
type place [2]int

type unit struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Path        string `json:"path"`
	Engine      string `json:"engine"`
	Layer       string `json:"layer"`
	Team        string `json:"team"`
	Environment string `json:"environment"`
	At          place  `json:"at"`
	// Facts holds the texts of a name, a value and a reason.
	Facts [][]int `json:"facts"`
	// DeployedAs is the resource, such as an Application, that the unit carries out.
	DeployedAs int `json:"deployedAs"`
}

type resource struct {
	ID    string   `json:"id"`
	Name  string   `json:"name"`
	Scope []string `json:"scope,omitempty"`
	// CloudNames are those in which an ARN or another cloud path may end.
	CloudNames []string      `json:"cloudNames,omitempty"`
	Stateful   bool          `json:"stateful,omitempty"`
	Edges      []edge        `json:"edges"`
	TakesAlong []consequence `json:"takesAlong,omitempty"`
	Leaves     []consequence `json:"leaves,omitempty"`
}

// A consequence is a resource, the text of a reason, and the text of a name when the resource is not on the page.
type consequence [3]int

type edge struct {
	Unit int        `json:"unit"`
	Verb graph.Verb `json:"verb"`
	// Key numbers the exact keys, which check counts. A reader may know its resource by another than the owner.
	Key int `json:"key"`
	// Address is empty when it only repeats the resource's name.
	Address   string   `json:"address,omitempty"`
	Chain     []place  `json:"chain"`
	Guards    []string `json:"guards,omitempty"`
	Writes    []string `json:"writes,omitempty"`
	DeletedBy int      `json:"deletedBy,omitempty"`
	Assumed   bool     `json:"assumed,omitempty"`
}

type link struct {
	From int       `json:"from"`
	To   int       `json:"to"`
	Kind view.Kind `json:"kind"`
}

type finding struct {
	ID       string  `json:"id"`
	Rule     string  `json:"rule"`
	Severity string  `json:"severity"`
	Message  string  `json:"message"`
	Why      string  `json:"why"`
	Fix      string  `json:"fix"`
	Minor    bool    `json:"minor,omitempty"`
	Parties  []party `json:"parties"`
	// Units and Resources hold those of every copy of the finding, of which the parties are only examples.
	Units     []int `json:"units"`
	Resources []int `json:"resources"`
}

type party struct {
	Unit     int     `json:"unit"`
	Resource int     `json:"resource"`
	Note     string  `json:"note"`
	Chain    []place `json:"chain"`
}

type gap struct {
	Units  []int `json:"units"`
	At     place `json:"at"`
	Reason int   `json:"reason"`
}

type builder struct {
	data
	selection *view.Selection
	router    *graph.Router
	texts     map[string]int
	keys      map[graph.Key]int
	// units and resources are by ID.
	units, resources map[string]int
	listed           []*graph.Resource
}

func newData(s *view.Selection) data {
	b := &builder{
		selection: s, router: s.Router(), texts: map[string]int{}, keys: map[graph.Key]int{},
		units: map[string]int{}, resources: map[string]int{},
	}
	b.data = data{
		Summary: s.Summary(), Baselined: s.Baselined, Unjudged: s.Unjudged, Engines: map[string]engine{},
		Layers: lists.Map(s.Bands(), func(layer graph.Layer) string { return layer.Name }), Resources: []resource{},
	}
	b.text("")
	units := s.UpstreamFirst()
	for _, u := range units {
		b.addUnit(u)
	}
	for i, u := range units {
		b.Units[i].DeployedAs = indexIn(b.resources, u.DeployedAs.ID())
	}
	for i, r := range b.listed {
		goes, stays := who.Consequences(s.Graph, r)
		b.Resources[i].TakesAlong, b.Resources[i].Leaves = lists.Map(goes, b.consequence),
			lists.Map(stays, b.consequence)
	}
	for _, l := range s.Links(view.UnitLevel) {
		b.Links = append(b.Links, link{From: b.units[l.From], To: b.units[l.To], Kind: l.Kind})
	}
	for i := range s.Findings {
		b.addFinding(&s.Findings[i])
	}
	b.addGaps()
	b.Map = b.overview(s.Picture(view.UnitLevel, false))
	return b.data
}

func (b *builder) text(text string) int {
	if _, seen := b.texts[text]; !seen {
		b.texts[text], b.Texts = len(b.Texts), append(b.Texts, text)
	}
	return b.texts[text]
}

func (b *builder) place(at graph.Location) place { return place{b.text(at.Path), at.Line} }

func (b *builder) addUnit(u *graph.Unit) {
	s, name := b.selection, u.AppliedBy()
	b.units[u.ID] = len(b.Units)
	b.Engines[name] = engine{view.EngineTitle(name), diagram.EngineColour(name)}
	b.Units = append(b.Units, unit{
		ID: u.ID, Name: tables.UnitName(u), Path: u.Path, Engine: name, Layer: view.LayerOf(u), Team: u.Team.Value,
		Environment: u.Environment.Value, At: b.place(u.At),
		Facts: lists.Map(tables.Describe(s.Graph, u), func(row [3]string) []int { return lists.Map(row[:], b.text) }),
	})
	for _, e := range s.ShownEdges(u) {
		b.addEdge(e)
	}
}

func (b *builder) addEdge(e *graph.Edge) {
	s := b.selection
	key := s.Target(e)
	r := b.resource(s.Resource(key))
	if _, seen := b.keys[e.Key]; !seen {
		b.keys[e.Key] = len(b.keys)
	}
	match := graph.Match{Edge: e, Confidence: graph.Proven}
	if key != e.Key {
		match.Confidence = s.Owners(e)[0].Confidence
	}
	d := who.Declare(s.Graph, b.router, match)
	added := edge{
		Unit: b.units[e.Unit], Verb: e.Verb, Key: b.keys[e.Key], Chain: lists.Map(d.Locations, b.place),
		Guards: d.Guards, Writes: d.Writes, DeletedBy: b.text(d.DeletedBy), Assumed: d.Assumed,
	}
	if e.Address != r.Name {
		added.Address = e.Address
	}
	r.Edges, r.Stateful = append(r.Edges, added), r.Stateful || e.Stateful && !e.Opaque
}

func (b *builder) resource(r *graph.Resource) *resource {
	id := r.Key().ID()
	if _, seen := b.resources[id]; !seen {
		b.resources[id], b.listed = len(b.Resources), append(b.listed, r)
		b.Resources = append(b.Resources, resource{
			ID: linkID(id), Name: r.String(), Scope: who.Scope(r.Key()), CloudNames: who.CloudNames(r),
		})
	}
	return &b.Resources[b.resources[id]]
}

// linkID digests a long ID. Those of resources with no known name repeat their unit's path in every part.
func linkID(id string) string {
	const longest = 96
	if len(id) <= longest {
		return id
	}
	digest := sha256.Sum256([]byte(id))
	return hex.EncodeToString(digest[:8])
}

func (b *builder) consequence(c who.Consequence) consequence {
	if index, listed := b.resources[c.ID]; listed {
		return consequence{index, b.text(c.Reason), 0}
	}
	return consequence{-1, b.text(c.Reason), b.text(c.Resource)}
}

func indexIn[K comparable](indexes map[K]int, key K) int {
	if index, listed := indexes[key]; listed {
		return index
	}
	return -1
}

func (b *builder) addFinding(f *analyzers.Finding) {
	added := finding{
		ID: f.Fingerprint, Rule: f.Rule, Severity: f.Severity.String(), Message: f.Message, Why: f.Reasons(),
		Fix: f.Fix.String(), Minor: !view.IsViolation(f), Units: []int{}, Resources: []int{},
	}
	for _, p := range f.Concerned() {
		added.Parties = append(added.Parties, b.party(p))
	}
	for _, instance := range f.Instances() {
		for _, p := range lists.Map(instance.Parties, b.party) {
			added.Units, added.Resources = append(added.Units, p.Unit), append(added.Resources, p.Resource)
		}
	}
	added.Units, added.Resources = lists.Distinct(added.Units), lists.Distinct(added.Resources)
	b.Findings = append(b.Findings, added)
}

func (b *builder) party(p analyzers.Party) party {
	involved := party{Unit: -1, Resource: -1, Note: p.Note, Chain: lists.Map(p.Chain, b.place)}
	if p.Unit != nil {
		involved.Unit = indexIn(b.units, p.Unit.ID)
	}
	if p.Edge != nil {
		involved.Resource = indexIn(b.resources, b.selection.Target(p.Edge).ID())
	}
	return involved
}

// addGaps lists a place that several units read once, as check does.
func (b *builder) addGaps() {
	var last graph.Gap
	for i, g := range b.selection.ShownGaps() {
		if i == 0 || len(report.DistinctGaps([]graph.Gap{last, g})) > 1 {
			b.Gaps, last = append(b.Gaps, gap{Units: []int{}, At: b.place(g.At), Reason: b.text(g.Reason())}), g
		}
		if index, shown := b.units[g.Unit]; shown {
			listed := &b.Gaps[len(b.Gaps)-1]
			listed.Units = append(listed.Units, index)
		}
	}
}
