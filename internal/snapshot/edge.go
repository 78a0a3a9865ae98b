package snapshot

import (
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
)

// An Edge has its resource's ID. Its locations hold its whole chain, of which the last Inherited lie in the
// units that deploy its own.
type Edge struct {
	Unit            string            `json:"unit"`
	Key             graph.Key         `json:"key"`
	Verb            graph.Verb        `json:"verb"`
	Address         string            `json:"address"`
	Locations       []graph.Location  `json:"locations"`
	WrittenName     string            `json:"writtenName,omitempty"`
	WrittenKind     string            `json:"writtenKind,omitempty"`
	AlsoKnownAs     []graph.Key       `json:"alsoKnownAs,omitempty"`
	ScopeHint       string            `json:"scopeHint,omitempty"`
	Layer           string            `json:"layer,omitempty"`
	ComposedBy      string            `json:"layerPath,omitempty"`
	Classes         []string          `json:"classes,omitempty"`
	Maybe           bool              `json:"maybe,omitempty"`
	Presumed        bool              `json:"presumed,omitempty"`
	When            []graph.Condition `json:"when,omitempty"`
	CreateOnly      bool              `json:"seed,omitempty"`
	Indirect        bool              `json:"indirect,omitempty"`
	Opaque          bool              `json:"opaque,omitempty"`
	Untracked       bool              `json:"nominal,omitempty"`
	Content         string            `json:"content,omitempty"`
	Release         *graph.Key        `json:"release,omitempty"`
	Labels          *graph.Labels     `json:"labels,omitempty"`
	Writes          []graph.Write     `json:"writes,omitempty"`
	Grants          []graph.Key       `json:"grants,omitempty"`
	Assumes         []graph.Key       `json:"assumes,omitempty"`
	Protects        []graph.Key       `json:"protects,omitempty"`
	KeepsIn         []graph.Key       `json:"keepsIn,omitempty"`
	PassesThrough   []graph.Key       `json:"passesThrough,omitempty"`
	Stateful        bool              `json:"stateful,omitempty"`
	BuiltIn         bool              `json:"builtIn,omitempty"`
	Recoverable     string            `json:"recoverable,omitempty"`
	Paths           []deletePath      `json:"ways,omitempty"`
	Guards          []guard           `json:"guards,omitempty"`
	Holds           *graph.Contents   `json:"holds,omitempty"`
	Within          []graph.Key       `json:"within,omitempty"`
	Fixed           map[string]string `json:"fixed,omitempty"`
	Renaming        graph.Renaming    `json:"renaming,omitempty"`
	Formerly        []string          `json:"formerly,omitempty"`
	PerhapsFormerly []string          `json:"perhapsFormerly,omitempty"`
	MoveTo          string            `json:"moveTo,omitempty"`
	LetGo           string            `json:"letGo,omitempty"`
	Adopts          bool              `json:"adopts,omitempty"`
	HasOtherID      bool              `json:"hasOtherID,omitempty"`
	Planned         *graph.Change     `json:"planned,omitempty"`
	Resource        string            `json:"resource"`
	Inherited       int               `json:"inherited,omitempty"`
}

// A deletePath is in words, since nobody edits the repository of a snapshot.
type deletePath struct {
	On  graph.Trigger `json:"on"`
	How string        `json:"how"`
	Fix string        `json:"fix"`
}

// A guard has the fields of graph.Guard.
type guard struct {
	Name     string          `json:"name"`
	Stops    []graph.Trigger `json:"stops"`
	Fragile  bool            `json:"fragile,omitempty"`
	FromCode bool            `json:"fromCode,omitempty"`
	Refuses  bool            `json:"refuses,omitempty"`
	Unknown  bool            `json:"unknown,omitempty"`
	Needs    string          `json:"needs,omitempty"`
	At       graph.Location  `json:"at,omitzero"`
}

func guardOf(g graph.Guard) guard { return guard(g) }

func (g guard) model() graph.Guard { return graph.Guard(g) }

func edgeOf(g *graph.Graph, e *graph.Edge) Edge {
	edge := Edge{
		Unit: e.Unit, Key: e.Key, Verb: e.Verb, Address: e.Address,
		WrittenName: e.WrittenName, WrittenKind: e.WrittenKind,
		AlsoKnownAs: e.AlsoKnownAs, ScopeHint: e.ScopeHint, Layer: e.Layer,
		ComposedBy: e.ComposedBy, Classes: e.Classes, Maybe: e.Maybe, Presumed: e.Presumed, When: e.When,
		CreateOnly: e.CreateOnly, Indirect: e.Indirect, Opaque: e.Opaque, Untracked: e.Untracked,
		Release: e.Release, Writes: e.Writes, Grants: e.Grants, Assumes: e.Assumes,
		Protects: e.Protects, KeepsIn: e.KeepsIn, PassesThrough: e.PassesThrough, Stateful: e.Stateful,
		BuiltIn: e.BuiltIn, Holds: e.Holds, Within: e.Within, Fixed: fixedOf(e.Fixed), Renaming: e.Renaming,
		Formerly: e.Formerly, PerhapsFormerly: e.PerhapsFormerly, MoveTo: e.MoveTo, LetGo: e.LetGo,
		Adopts: e.Adopts, HasOtherID: hasOtherID(e), Planned: e.Planned,
		Resource: e.Key.ID(), Locations: g.Chain(e), Content: cmp.Or(e.Source, e.Digest),
		Recoverable: analyzers.WordRecovery(e.Recovery), Guards: lists.Map(e.Guards, guardOf),
	}
	edge.Inherited = len(edge.Locations) - len(e.Locations)
	for _, path := range e.Paths {
		how, fix := analyzers.WordPath(g.Unit(e.Unit), path)
		edge.Paths = append(edge.Paths, deletePath{path.On, how, fix})
	}
	if e.Labels != nil {
		labels := *e.Labels
		labels.Elsewhere = graph.LabelSource(analyzers.WordLabelSource(labels.Elsewhere))
		edge.Labels = &labels
	}
	return edge
}

// hasOtherID is true for a cloud resource that is not known to be imported by its name.
func hasOtherID(e *graph.Edge) bool {
	return e.Verb == graph.Owns && !e.Opaque && e.Key.Cluster.IsZero() &&
		(e.ImportID == "" || e.ImportID != e.Key.Name.Text)
}

func (e Edge) model() *graph.Edge {
	edge := &graph.Edge{
		Unit: e.Unit, Key: e.Key, Verb: e.Verb, Address: e.Address,
		WrittenName: e.WrittenName, WrittenKind: e.WrittenKind,
		AlsoKnownAs: e.AlsoKnownAs, ScopeHint: e.ScopeHint, Layer: e.Layer,
		ComposedBy: e.ComposedBy, Classes: e.Classes, Maybe: e.Maybe, Presumed: e.Presumed, When: e.When,
		CreateOnly: e.CreateOnly, Indirect: e.Indirect, Opaque: e.Opaque, Untracked: e.Untracked,
		Release: e.Release, Writes: e.Writes, Grants: e.Grants, Assumes: e.Assumes,
		Protects: e.Protects, KeepsIn: e.KeepsIn, PassesThrough: e.PassesThrough,
		Labels: e.Labels, Locations: slices.Clip(e.Locations[:len(e.Locations)-e.Inherited]),
	}
	edge.Deletion = graph.Deletion{
		Stateful: e.Stateful, BuiltIn: e.BuiltIn, Holds: e.Holds, Within: e.Within, Fixed: argumentsOf(e.Fixed),
		Renaming: e.Renaming, Formerly: e.Formerly, PerhapsFormerly: e.PerhapsFormerly, MoveTo: e.MoveTo,
		LetGo: e.LetGo, Adopts: e.Adopts, Planned: e.Planned,
		Guards: lists.Map(e.Guards, guard.model),
	}
	if !e.HasOtherID {
		edge.ImportID = e.Key.NamespacedName()
	}
	// The objects of a managed add-on carry its chart, as its release does.
	if e.Opaque || e.Key.Kind == catalog.ReleaseKind || e.Indirect && e.Release != nil {
		edge.Source = e.Content
	} else {
		edge.Digest = e.Content
	}
	if e.Recoverable != "" {
		edge.Recovery = graph.Recovery{Kind: graph.LosesLittle, Because: e.Recoverable}
	}
	for _, path := range e.Paths {
		remedy := graph.Remedy{Kind: graph.Retain, Syntax: graph.Manual, Value: path.Fix}
		edge.Paths = append(edge.Paths, graph.DeletePath{On: path.On, How: path.How, Remedies: []graph.Remedy{remedy}})
	}
	return edge
}
