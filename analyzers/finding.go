package analyzers

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// Severity says how sure and how serious a finding is.
type Severity int

// The severities, least first. Notes never fail a run.
const (
	Note Severity = iota + 1
	Warning
	Error
)

// String returns "note", "warning" or "error".
func (s Severity) String() string { return [...]string{"", "note", "warning", "error"}[s] }

// severityOf maps how sure a match is to how loudly it is reported.
func severityOf(confidence graph.Confidence) Severity { return Severity(confidence) }

// A Finding is what a reader is told about one fault, or about several that have one cause.
type Finding struct {
	Rule     string
	Severity Severity
	// Confidence says how sure it is that the parties concern one resource. It is zero where nothing is related.
	Confidence graph.Confidence
	// Downgrade names the row of the table of downgrades that lowered the severity, if one did.
	Downgrade string
	// Resource is the resource at fault, as users spell it. It is empty for a finding about a unit.
	Resource string
	// Also lists the further resources concerned. For a single fault, they are those that take it along.
	Also    []string
	Message string
	// hedged takes the place of a message that a guess has put in doubt.
	hedged string
	// Why gives the reason or the assumption, and Fix a sequence of steps that loses nothing.
	// Besides holds further reasons, which a short report leaves out.
	Why, Besides string
	Fix          Fix
	// Parties are the declarations involved, the one most at fault first.
	Parties []Party
	// Detail tells apart findings of one rule that have the same resource and parties.
	Detail string
	// Key is equal for the findings of a rule that are one to a reader. Left empty, it stands for the same
	// declarations in the variants and copies of the same units.
	Key string
	// Unproven lists the parts of the scope that the finding assumes, such as "account".
	Unproven []string
	// Foldable findings are alike enough to be counted, not listed, in text output.
	Foldable bool

	// Copies holds what was merged into the finding, one for each variant or cluster. See [Finding.Instances].
	Copies []Finding
	// Identity survives moved lines and renamed files and folders, and changes when a party joins. The
	// same finding in other units shares it. Fingerprint is unique in a run, and equals it where it can.
	Identity, Fingerprint string

	// causes are the declarations in which the fault lies, for [Analyzer.Supersedes].
	causes []cause
	// unlessReported is a cause that takes the finding's place, as long as a finding about it stands.
	unlessReported cause
	// yields is true for a finding that gives way to the rules that its own would supersede.
	yields bool
	// areRivals is set where any two parties can be a fault by themselves. It takes their indexes.
	areRivals func(i, j int) bool
	// repairs is set for a fault that an edit may cure. See [Fault.Repairs].
	repairs func() []Repair
	// because is the reason of the downgrade.
	because string
	// caveat says that a folder which was read may hold another version of its source.
	caveat string
	// fetchedAt is the declaration in a remote source, once the user's call has taken its place as the main location.
	// fixesCaller is true when the fix says by itself what that call can do.
	fetchedAt   graph.Location
	fixesCaller bool
}

// A cause is a declaration, or with a key, one resource of it.
type cause struct {
	unit, address string
	key           graph.Key
}

func causesIn(edges ...*graph.Edge) []cause {
	return lists.Map(edges, func(edge *graph.Edge) cause { return cause{unit: edge.Unit, address: edge.Address} })
}

// A Step is one part of a fix. Code, which may have several lines, follows the text.
type Step struct {
	Text, Code string
	// Otherwise marks another way out, which is no part of the recommended one.
	Otherwise bool
}

// A Fix is steps to be taken in order.
type Fix []Step

// Do returns the fix that is one step without code.
func Do(text string) Fix {
	if text == "" {
		return nil
	}
	return Fix{{Text: text}}
}

// String joins the steps, with their code in backquotes.
func (f Fix) String() string {
	return strings.Join(lists.Map(f, func(step Step) string {
		if step.Code == "" {
			return step.Text
		}
		return step.Text + " `" + step.Code + "`"
	}), ";\n")
}

// after puts words in front of the first step.
func (f Fix) after(words string) Fix {
	f = slices.Clone(f)
	f[0].Text = words + f[0].Text
	return f
}

// A Party is one declaration's or one unit's part in a finding.
type Party struct {
	// Unit is nil for a place outside all units, such as the configuration.
	Unit *graph.Unit
	// Edge is nil for a place that declares no resource.
	Edge    *graph.Edge
	Address string
	Note    string
	// Brief is the note without what the source line shows, where that differs.
	Brief string
	// Chain holds the place itself, then each place that brought it in.
	Chain []graph.Location
	// AtBase is true when the places are those of the base revision.
	AtBase bool

	// incidental parties are examples or context. They are no part of the fingerprint.
	incidental bool
}

// At returns the finding's main location.
func (f *Finding) At() graph.Location { return f.Parties[0].Chain[0] }

// Reasons returns all that speaks for the finding.
func (f *Finding) Reasons() string { return joinClauses(f.Why, f.Besides) }

// Instances returns the finding as it holds in each variant or cluster.
func (f *Finding) Instances() []Finding {
	if len(f.Copies) > 0 {
		return f.Copies
	}
	return []Finding{*f}
}

// Concerned returns the parties, and then those of the copies that bring a file or a unit's folder which the
// others lack.
func (f *Finding) Concerned() []Party {
	if len(f.Copies) == 0 {
		return f.Parties
	}
	covered := map[string]bool{}
	cover := func(party Party) (added bool) {
		before := len(covered)
		for _, at := range party.Chain {
			covered[at.Path] = true
		}
		if party.Unit != nil {
			covered[party.Unit.Path] = true
		}
		return len(covered) > before
	}
	concerned := slices.Clone(f.Parties)
	for _, party := range concerned {
		cover(party)
	}
	for _, each := range f.Copies {
		concerned = append(concerned, lists.Filter(each.AtFault(), cover)...)
	}
	return concerned
}

// AtFault returns the parties that are more than examples or context.
func (f *Finding) AtFault() []Party {
	return lists.Filter(f.Parties, func(party Party) bool { return !party.incidental })
}

// name makes the first of some resources the finding's own, and lists the others beside it.
func (f *Finding) name(resources []string) {
	resources = lists.Distinct(resources)
	f.Resource, f.Also = resources[0], resources[1:]
}

func (f *Finding) resources() []string { return append([]string{f.Resource}, f.Also...) }

// Units returns the families of the units at fault, sorted.
func (f *Finding) Units() []string {
	var families []string
	for _, party := range f.AtFault() {
		if party.Unit != nil {
			families = append(families, party.Unit.Family())
		}
	}
	slices.Sort(families)
	return slices.Compact(families)
}

func edgeParty(g *graph.Graph, edge *graph.Edge, does string) Party {
	unit := g.Unit(edge.Unit)
	note := describeUnit(unit, edge.Layer) + " " + does
	return Party{Unit: unit, Edge: edge, Address: edge.Address, Note: note, Chain: g.Chain(edge)}
}

func placeParty(g *graph.Graph, unit *graph.Unit, at graph.Location, does string) Party {
	party := edgeParty(g, &graph.Edge{Unit: unit.ID, Layer: unit.Layer.Value, Locations: []graph.Location{at}}, does)
	party.Edge = nil
	return party
}

// declarationParty is like edgeParty, and names the edge's address, unless that only repeats the resource or the
// object that asks for it.
func declarationParty(g *graph.Graph, edge *graph.Edge, does string) Party {
	unit := g.Unit(edge.Unit)
	party := edgeParty(g, edge, does)
	if edge.Address != edge.Key.String() && (edge.Address != unit.Name || unit.DeployedAs.IsZero()) {
		if len(edge.Locations) == 1 && !strings.ContainsAny(edge.Address, "[/:") {
			party.Brief = party.Note
		}
		party.Note += " as " + edge.Address
	}
	return party
}

// configParty describes an entry of the configuration, or a comment.
func configParty(at value.Position, subject, note string) Party {
	return Party{Address: subject, Note: note, Chain: []graph.Location{{Path: at.File, Line: at.Line, Column: 1}}}
}

// partyInUnit also names the unit's own file, where the place is in another.
func partyInUnit(g *graph.Graph, unit *graph.Unit, at graph.Location, does string) Party {
	party := placeParty(g, unit, at, does)
	if at.Path != unit.At.Path &&
		!slices.ContainsFunc(party.Chain, func(l graph.Location) bool { return l.Path == unit.At.Path }) {
		party.Chain = slices.Insert(party.Chain, 1, unit.At)
	}
	return party
}

// describeUnit names no layer that is only inferred.
func describeUnit(unit *graph.Unit, layer string) string {
	if layer == "" || !unit.Layer.Declared {
		return unit.String()
	}
	return unit.String() + " (" + layer + ")"
}

func (p Party) asContext() Party {
	p.incidental = true
	return p
}

// IsContext is true for a party that is only an example, or that helps to understand the others.
func (p Party) IsContext() bool { return p.incidental }
