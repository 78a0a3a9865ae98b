package analyzers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var layerCycle = &Analyzer{Name: "layer-cycle", Group: groupLayers, Run: func(pass *Pass) {
	links := pass.Graph.Links()
	circleOf := map[*graph.Unit]int{}
	for i, circle := range graph.Cycles(links) {
		pass.Report(circleFinding(pass, circle))
		for _, link := range circle {
			circleOf[link.From] = i + 1
		}
	}
	upward := slices.DeleteFunc(links, func(link graph.Link) bool {
		return !pointsDownstream(pass, link) || circleOf[link.From] > 0 && circleOf[link.From] == circleOf[link.To]
	})
	for _, group := range lists.Group(upward, func(link graph.Link) [2]*graph.Unit {
		return [2]*graph.Unit{link.From, link.To}
	}) {
		// A read names the resource, so it says more than the dependency that it came through.
		pass.Report(dependencyFinding(pass, group[max(0, slices.IndexFunc(group, func(link graph.Link) bool {
			return link.Read != nil
		}))]))
	}
	for _, unit := range pass.Graph.Units() {
		reportOwnFoundation(pass, unit)
	}
}}

func layersOfLink(link graph.Link) (from, to string) {
	if link.Read != nil {
		return link.Read.Layer, link.Owner.Layer
	}
	return link.From.Layer.Value, link.To.Layer.Value
}

func pointsDownstream(pass *Pass, link graph.Link) bool {
	// Whether a GitOps unit has a cluster-wide part says too little about what it may wait for.
	if !pass.layersDeclared() && hasController(link.From) && hasController(link.To) {
		return false
	}
	from, to := layersOfLink(link)
	return pass.isBelow(to, from)
}

func linkParty(g *graph.Graph, link graph.Link) Party {
	if link.Read != nil {
		return edgeParty(g, link.Read, "reads "+link.Owner.Title()+" of "+link.To.String())
	}
	if len(link.Need.Outputs) > 0 {
		return placeParty(g, link.From, link.Need.At,
			"reads "+prose.Series(link.Need.Outputs, 3)+" from "+link.To.String())
	}
	return placeParty(g, link.From, link.Need.At, "depends on "+link.To.String())
}

func circleFinding(pass *Pass, circle []graph.Link) Finding {
	names := []string{circle[0].From.String()}
	confidence := graph.Proven
	finding := Finding{
		Why: "none of them can be applied first, so the platform cannot be rebuilt from nothing",
		Fix: Do("move what they share into a unit upstream of all of them, or pass one of the values as a plain input"),
	}
	for _, link := range circle {
		names, confidence = append(names, link.To.String()), min(confidence, link.Confidence)
		finding.Parties = append(finding.Parties, linkParty(pass.Graph, link))
	}
	finding.Severity = pass.layerSeverity(confidence)
	finding.Message = "units depend on each other in a circle: " + strings.Join(names, " → ")
	return finding
}

func dependencyFinding(pass *Pass, link graph.Link) Finding {
	g := pass.Graph
	from, to := layersOfLink(link)
	finding := Finding{
		Severity: pass.layerSeverity(link.Confidence),
		Message:  fmt.Sprintf("%s depends on the downstream %s: %s → %s → %s", link.From, link.To, from, to, from),
		Fix: Do(fmt.Sprintf("move what depends on it down to layer %s, or move what is read up to layer %s", to,
			from)),
		Parties: []Party{linkParty(g, link)},
	}
	assumed := ""
	if link.Read != nil {
		finding.Resource, assumed = link.Owner.Resource(), assumption(g, link.Read, g.Relate(link.Read, link.Owner))
		finding.Parties = append(finding.Parties, declarationParty(g, link.Owner, "owns it"))
	} else {
		finding.Parties = append(finding.Parties, placeParty(g, link.To, link.To.At, "is downstream"))
	}
	finding.Why = pass.layerWhy(fmt.Sprintf("layer %s cannot be applied until layer %s, which stands on it, exists",
		from, to), assumed)
	return finding
}

// reportOwnFoundation finds a controller that owns what it needs in order to run.
func reportOwnFoundation(pass *Pass, unit *graph.Unit) {
	g := pass.Graph
	if !hasController(unit) || unit.Template {
		return
	}
	for _, edge := range g.EdgesOf(unit) {
		what := foundationIn(unit, edge)
		if what == "" || !edge.InClass(classCluster) && mayInstallController(g, unit) {
			continue
		}
		confidence := graph.Proven
		if edge.Maybe || assumesRole(unit, edge) == graph.Unknown {
			confidence = graph.Assumed
		}
		pass.Report(Finding{
			Severity: pass.layerSeverity(confidence),
			Resource: edge.Resource(),
			Message:  fmt.Sprintf("%s owns %s, %s", unit, edge.Title(), what),
			Why:      "deleting or breaking it stops the controller, which then cannot repair it",
			Fix: letGo(g, edge).after("declare it where the controller is installed, or upstream of " +
				"that; then here "),
			Parties: []Party{declarationParty(g, edge, "owns it")},
		})
	}
}

const classCluster = "cluster"

// foundationIn says what an edge's resource is to the unit's own controller, or returns "".
func foundationIn(unit *graph.Unit, edge *graph.Edge) string {
	runsAs := func(key graph.Key) bool { return slices.Contains(unit.RunsAs, key) }
	switch {
	case edge.Verb != graph.Owns || edge.CreateOnly:
		return ""
	case edge.InClass(classCluster) && edge.Key.Name.IsLiteral() && edge.Key.Name == unit.DeployedAs.Cluster:
		return "the cluster that its own controller runs in"
	case slices.ContainsFunc(edge.Grants, runsAs):
		return "which gives its own controller its permissions"
	case assumesRole(unit, edge) != graph.Different:
		return "the role that its own controller assumes"
	default:
		return ""
	}
}

// assumesRole tells whether an edge's resource is a role that the unit's controller assumes.
func assumesRole(unit *graph.Unit, edge *graph.Edge) graph.Verdict {
	best := graph.Different
	for _, role := range unit.RunsAs {
		if role.Cluster.IsZero() && role.Name == edge.Key.Name && best != graph.Same {
			if verdict, _ := role.Compare(edge.Key); verdict != graph.Different {
				best = verdict
			}
		}
	}
	return best
}

// mayInstallController is true for a unit that owns the controller's service account, or that holds
// something unread in the controller's namespace, such as a remote chart.
func mayInstallController(g *graph.Graph, unit *graph.Unit) bool {
	unread := slices.ContainsFunc(g.GapsOf(unit), func(gap graph.Gap) bool { return !gap.ValueOnly })
	if unread && slices.ContainsFunc(unit.RunsAs, func(account graph.Key) bool {
		return !account.Namespace.IsZero() && account.Namespace == unit.Target.Namespace
	}) {
		return true
	}
	return slices.ContainsFunc(g.EdgesOf(unit), func(edge *graph.Edge) bool {
		return edge.Verb == graph.Owns && !edge.Key.Cluster.IsZero() &&
			slices.ContainsFunc(unit.RunsAs, func(account graph.Key) bool {
				deploys := len(g.Deployed(edge.Key)) > 0 && edge.Key.Kind != unit.DeployedAs.Kind
				return account == edge.Key || (unread || deploys) && account.Scope == edge.Key.Scope
			})
	})
}
