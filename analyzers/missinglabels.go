package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var missingLabels = rule(groupLabels, "missing-labels", func(pass *Pass) {
	owners := namespaceOwners(pass.Graph)
	excuses, usual := newLabelExcuses(pass.Graph, owners), usualOwnerKeys(pass.Graph)
	var findings []Finding
	var labelled []*graph.Unit
	for _, unit := range pass.Graph.Units() {
		var lacks []lack
		named := false
		for _, edge := range labelledEdges(pass.Graph, unit) {
			found := lackOf(pass, edge, owners)
			if len(found.keys) > 0 {
				lacks = append(lacks, found)
			}
			named = named || len(found.keys) == 0 && !edge.Labels.Open
		}
		if len(lacks) > 0 {
			finding := missingLabelsFinding(pass, unit, lacks, usual)
			if pass.Config.Labels == nil {
				finding.lower(excuses.why(unit, lacks))
			}
			findings = append(findings, finding)
		} else if named {
			labelled = append(labelled, unit)
		}
	}
	for _, finding := range weighConventions(pass, findings, labelled) {
		pass.Report(finding)
	}
})

// A lack is the keys that one resource provably does not have.
type lack struct {
	edge *graph.Edge
	keys []string
	// listed is true when the configuration asks for the keys.
	listed bool
}

func lackOf(pass *Pass, edge *graph.Edge, owners namespaceOwnership) lack {
	required := pass.labelRules(edge.Layer).Required
	found := lack{edge: edge, listed: required != nil}
	if edge.Labels.Open {
		return found
	}
	if !found.listed && !namesOwner(edge.Labels) && !owners.mayCover(edge) {
		found.keys = []string{ownerTeamKey}
	}
	for _, key := range required {
		if _, has := pass.label(edge.Labels, key); !has {
			found.keys = append(found.keys, key)
		}
	}
	return found
}

func missingLabelsFinding(pass *Pass, unit *graph.Unit, lacks []lack, usual ownerKeys) Finding {
	g := pass.Graph
	finding := Finding{Severity: Warning, Foldable: pass.Config.Labels == nil}
	var keys []string
	var edges []*graph.Edge
	lacking := map[*graph.Edge][]string{}
	for _, each := range lacks {
		keys, edges, lacking[each.edge] = lists.AppendNew(keys, each.keys...), append(edges, each.edge), each.keys
		if each.listed && !each.edge.Maybe {
			finding.Severity = Error
		}
	}
	var edits []string
	for _, atSite := range lists.Group(lacks, func(l lack) graph.LabelSite { return l.edge.Labels.Site }) {
		edits = lists.AppendNew(edits, labelEdit(pass, atSite, usual))
	}
	verb := "lack"
	if len(edges) == 1 {
		verb = "lacks"
	}
	finding.Message = fmt.Sprintf("%s of %s %s %s", prose.Count(len(edges), "resource"), unit, verb, prose.Series(keys, len(keys)))
	finding.Fix = prose.Series(edits, 3)
	finding.detail = strings.Join(slices.Sorted(slices.Values(keys)), " ")
	site := cmp.Or(lacks[0].edge.Labels.Site.At, unit.At)
	finding.Parties = examples(g, edges, func(edge *graph.Edge) string {
		return "declares " + edge.Resource() + " without " + prose.Series(lacking[edge], len(keys))
	})
	if lacks[0].edge.Labels.Site.At.IsZero() || site == edges[0].At() {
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

// labelEdit spells the keys as the cloud accepts them.
func labelEdit(pass *Pass, lacks []lack, usual ownerKeys) string {
	site := lacks[0].edge.Labels.Site
	var keys []string
	for _, each := range lacks {
		for _, key := range each.keys {
			if own := usual.forKind(each.edge.Key); own != "" && !each.listed {
				key = own + ", the key that others here use,"
			} else if site.PlainKeys {
				key = strings.ToLower(key[strings.LastIndex(key, "/")+1:])
			} else if policy := pass.Config.Labels; policy != nil && !strings.Contains(key, "/") {
				key = policy.Prefix + key
			}
			keys = lists.AppendNew(keys, key)
		}
	}
	return "add " + prose.Series(keys, len(keys)) + " to " + cmp.Or(site.Where, "the labels of each resource")
}
