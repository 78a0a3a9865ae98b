package analyzers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
)

// reportOutsiders reports the whole writes that remove members which no code declares, unless they
// are in a fight with a declared one.
func reportOutsiders(pass *Pass, fighting map[*graph.Edge]bool) {
	for _, edge := range pass.Graph.Edges() {
		i := slices.IndexFunc(edge.Writes, func(w graph.Write) bool { return w.Outsiders })
		if i < 0 || fighting[edge] || edge.Leaving() {
			continue
		}
		write := edge.Writes[i]
		pass.Report(Finding{
			Severity: Warning, Resource: edge.Resource(), rank: rankFieldConflict, causes: []*graph.Edge{edge}, detail: write.Field,
			Message: "one writer sets all " + write.Field + " of " + edge.Resource() + ", which the whole account shares",
			Why:     "this assumes that people or services add " + write.Field + " too, which each apply removes",
			Fix:     write.Fix, Parties: []Party{writerParty(pass.Graph, edge, write)},
		})
	}
}

// authMapFights finds the lists of a cluster's roles that leave out one which the cloud adds for its nodes.
func authMapFights(pass *Pass) []fight {
	g, access := pass.Graph, catalog.ClusterAccess()
	field := access.AuthMap.Field()
	var fights []fight
	for _, setter := range g.Edges() {
		i := slices.IndexFunc(setter.Writes, func(w graph.Write) bool { return w.Field == field })
		if i < 0 || setter.CreateOnly || setter.Leaving() {
			continue
		}
		f := fight{setter: setter, match: graph.Match{Confidence: graph.Assumed}}
		for _, group := range enrolledIn(g, access, setter) {
			role := group.Grants[0].Name
			if role.IsLiteral() && !slices.Contains(setter.Writes[i].Keeps, role.Text) {
				enroller := *group
				enroller.Verb, enroller.Indirect = graph.Mutates, true
				f.rivals = append(f.rivals, &enroller)
				f.clashes = append(f.clashes, [2]graph.Write{setter.Writes[i], {Field: field, Member: role.Text}})
				f.assumes = "the list lacks the role " + role.Text + ", which the cloud adds for its nodes. Without it they cannot join the cluster"
			}
		}
		if len(f.rivals) > 0 {
			fights = append(fights, f)
		}
	}
	return fights
}

// enrolledIn returns the resources whose role must be in the auth map that setter writes.
func enrolledIn(g *graph.Graph, access *catalog.Access, setter *graph.Edge) []*graph.Edge {
	own := g.Unit(setter.Unit).Environment.Value
	unused := func(w graph.Write) bool { return w.Field == access.ModeField && w.Value == access.AuthMap.UnusedIn }
	var enrolled []*graph.Edge
	for _, edge := range g.Edges() {
		if theirs := g.Unit(edge.Unit).Environment.Value; edge.Verb != graph.Owns || edge.Leaving() || own != "" && theirs != "" && own != theirs {
			continue
		}
		if edge.Key.Kind == access.Cluster && edge.Key.Name == setter.Key.Cluster && slices.ContainsFunc(edge.Writes, unused) {
			return nil
		}
		if edge.Key.Parent == setter.Key.Cluster && len(edge.Grants) > 0 && slices.Contains(access.AuthMap.Enrolled, edge.Key.Kind) {
			enrolled = append(enrolled, edge)
		}
	}
	return enrolled
}
