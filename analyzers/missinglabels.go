package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/rules"
)

var missingLabels = &Analyzer{Name: "missing-labels", Group: groupLabels, Run: func(pass *Pass) {
	census, usual := pass.evidence.labels(), usualOwnerKeys(pass.Graph)
	describe := func(lacks []lack) Finding { return missingLabelsFinding(pass, lacks, usual) }
	for _, unit := range pass.Graph.Units() {
		if lacks := census.lacks[unit]; len(lacks) > 0 {
			reportFaults(pass, lacks, func(l lack) Finding { return l.fault(pass) }, describe)
		}
	}
	if len(census.unconventional) > 0 {
		pass.Report(noConventionFinding(census, describe))
	}
}}

// A lack is one key that one resource provably does not have.
type lack struct {
	edge *graph.Edge
	key  string
	// listed is true when the configuration asks for the key.
	listed bool
}

func lacksOf(pass *Pass, edge *graph.Edge, owners namespaceOwnership) []lack {
	if edge.Labels.Open {
		return nil
	}
	required := pass.labelRules(edge.Layer).Required
	if required == nil && !namesOwner(edge.Labels) && !owners.mayCover(edge) {
		return []lack{{edge: edge, key: ownerTeamKey}}
	}
	var lacks []lack
	for _, key := range required {
		if _, has := pass.label(edge.Labels, key); !has {
			lacks = append(lacks, lack{edge, key, true})
		}
	}
	return lacks
}

// fault has no words, since the reader sees one finding for the whole unit. Its places are the resource's, and
// those at which an exception covers the whole unit.
func (l lack) fault(pass *Pass) Finding {
	unit := pass.Graph.Unit(l.edge.Unit)
	chain := lists.AppendNew(pass.Graph.Chain(l.edge), cmp.Or(l.edge.Labels.Site.At, unit.At), unit.At)
	fault := Finding{
		Severity: Warning, Resource: l.edge.Resource(), Detail: l.key, Foldable: pass.Config.Labels == nil,
		Parties: []Party{{Unit: unit, Edge: l.edge, Address: l.edge.Address, Chain: chain}},
	}
	if l.listed && !l.edge.Maybe {
		fault.Severity = Error
	}
	if value := l.knownValue(pass, unit); value != "" {
		fault.repairs = func() []Repair { return []Repair{AddLabel{l.edge, l.spelling(pass), value}} }
	}
	return fault
}

// knownValue returns the label's value where the configuration leaves no choice, and otherwise "".
func (l lack) knownValue(pass *Pass, unit *graph.Unit) string {
	switch key, allowed := convention.BareLabelKey(l.key), pass.labelRules(l.edge.Layer).Allowed[l.key]; {
	case key == squeeze(ownerTeamKey) && unit.Team.Declared:
		return unit.Team.Value
	case key == squeeze(environmentKey) && unit.Environment.Declared:
		return unit.Environment.Value
	case len(allowed) == 1 && !strings.ContainsAny(allowed[0], "*?"):
		return allowed[0]
	case key == squeeze(lifecycleOwnerKey):
		return unit.Engine
	default:
		return ""
	}
}

// spelling returns the key as the cloud accepts it.
func (l lack) spelling(pass *Pass) string {
	switch policy := pass.Config.Labels; {
	case l.edge.Labels.Site.PlainKeys:
		return strings.ToLower(l.key[strings.LastIndex(l.key, "/")+1:])
	case policy != nil && !strings.Contains(l.key, "/"):
		return policy.Prefix + l.key
	default:
		return l.key
	}
}

func missingLabelsFinding(pass *Pass, lacks []lack, usual ownerKeys) Finding {
	g, first := pass.Graph, lacks[0].edge
	unit := g.Unit(first.Unit)
	keys := lists.Distinct(lists.Map(lacks, func(l lack) string { return l.key }))
	edges := lists.Distinct(lists.Map(lacks, func(l lack) *graph.Edge { return l.edge }))
	edits := lists.Map(lists.Group(lacks, func(l lack) graph.LabelSite { return l.edge.Labels.Site }),
		func(atSite []lack) string {
			return labelEdit(pass, atSite, usual)
		})
	verb := "lack"
	if len(edges) == 1 {
		verb = "lacks"
	}
	finding := Finding{
		Foldable: pass.Config.Labels == nil, Detail: strings.Join(slices.Sorted(slices.Values(keys)), " "),
		Message: fmt.Sprintf("%s of %s %s %s", prose.Count(len(edges), "resource"), unit, verb,
			prose.Series(keys, len(keys))),
		Fix: Do(prose.Series(lists.Distinct(edits), 3)),
	}
	finding.Parties = examples(edges, func(edge *graph.Edge) Party {
		own := lists.Map(lists.Filter(lacks, func(l lack) bool { return l.edge == edge }), func(l lack) string {
			return l.key
		})
		return edgeParty(g, edge, "declares "+edge.Title()+" without "+prose.Series(own, len(keys)))
	})
	if site := first.Labels.Site.At; site.IsZero() || site == first.At() {
		// There is no better place to point at than the resource. The unit still identifies the finding.
		finding.Parties[0].Address, finding.Parties[0].incidental = "", false
	} else {
		finding.Parties = slices.Insert(finding.Parties, 0, placeParty(g, unit, site, "can label them here"))
	}
	if !slices.ContainsFunc(finding.Parties, func(p Party) bool { return p.Chain[0].Path == unit.At.Path }) {
		finding.Parties[0].Chain = lists.AppendNew(finding.Parties[0].Chain, unit.At)
	}
	return finding
}

func labelEdit(pass *Pass, lacks []lack, usual ownerKeys) string {
	site := lacks[0].edge.Labels.Site
	keys := lists.Distinct(lists.Map(lacks, func(l lack) string {
		if own := usual.forKind(l.edge.Key); own != "" && !l.listed {
			return own + ", the key that others here use,"
		}
		return l.spelling(pass)
	}))
	return "add " + prose.Series(keys, len(keys)) + " to " + cmp.Or(site.Where, "the labels of each resource")
}

// noConventionFinding is the one warning that stands for many where most units name no owner. That is one
// decision to take, and each unit's finding stays as a note.
func noConventionFinding(census *labelCensus, describe func([]lack) Finding) Finding {
	var samples []Party
	for _, unit := range census.without {
		if len(samples) == maxExamples {
			break
		}
		party := describe(census.lacks[unit]).Parties[0]
		if !slices.ContainsFunc(samples, func(p Party) bool { return p.Chain[0] == party.Chain[0] }) {
			samples = append(samples, party.asContext())
		}
	}
	var sites []string
	if census.unconventional[true] {
		sites = append(sites, "Namespaces")
	}
	if census.unconventional[false] {
		sites = append(sites, "providers' default tags")
	}
	message := "most " + census.kind + " name no owner"
	if len(census.with) == 0 {
		message = "none of the " + census.kind + " names an owner"
	}
	return Finding{
		Severity: Warning, Foldable: true, Parties: samples, Detail: census.kind, Message: message,
		Why: "there is no convention for naming owners yet",
		Fix: Fix{
			{Text: "add " + ownerTeamKey + " to " + strings.Join(sites, " and ") + ", from which all else inherits"},
			{Text: "--notes lists the edit for each unit. Then require the key under labels: in " + rules.ConfigName},
			{Text: "if you name no owners, switch the rule off there", Otherwise: true},
		},
	}
}
