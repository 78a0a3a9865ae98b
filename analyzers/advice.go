package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/rules"
)

// This file turns the graph's facts about deletes into sentences, each of them once.

// maxSteps bounds the steps of one fix.
const maxSteps = 20

// bounded gives each step once, and says how many it leaves out.
func bounded(steps Fix) Fix {
	steps = lists.Distinct(steps)
	if more := len(steps) - maxSteps; more > 0 {
		return append(steps[:maxSteps], Step{
			Text: fmt.Sprintf("and so on for %d more, which the next run lists", more),
		})
	}
	return steps
}

func joinClauses(clauses ...string) string {
	return strings.Join(lists.Filter(clauses, func(clause string) bool { return clause != "" }), "; ")
}

// titles lists some resources in a sentence.
func titles(resources []string, most int) string {
	return prose.Series(lists.Map(resources, graph.Title), most)
}

func itOrThem(count int) string {
	if count == 1 {
		return "it"
	}
	return "them"
}

// advise fills the placeholders of an engine's advice.
func advise(advice catalog.Advice, pairs ...string) Step {
	advice = advice.Fill(pairs...)
	return Step{Text: advice.Text, Code: advice.Code}
}

func placeholdersOf(edge *graph.Edge) []string {
	return []string{"{address}", edge.Address, "{block}", address.Block(edge.Address), "{name}", nameOf(edge)}
}

func nameOf(edge *graph.Edge) string { return cmp.Or(edge.WrittenName, edge.Key.Name.String()) }

func engineOf(g *graph.Graph, edge *graph.Edge) catalog.Engine {
	return catalog.EngineNamed(g.Unit(edge.Unit).AppliedBy())
}

// letGo says how the owner gives its resource up without deleting it.
func letGo(g *graph.Graph, edge *graph.Edge) Fix {
	if edge.LetGo != "" {
		return Do(edge.LetGo)
	}
	return Fix{advise(engineOf(g, edge).LetGo, placeholdersOf(edge)...)}
}

// remedyText offers remedies as alternatives. subject is empty for the resource that the finding is about.
func remedyText(remedies []graph.Remedy, subject string) string {
	if isSealed(remedies) {
		return "the module has no input for a guard; its authors can " + settingText(remedies[0], subject)
	}
	remedies = lists.Filter(remedies, func(remedy graph.Remedy) bool { return !remedy.Sealed })
	if len(remedies) == 1 && remedies[0].Syntax == graph.Annotation && remedies[0].On == "" {
		return settingText(remedies[0], subject)
	}
	text := strings.Join(lists.Map(remedies, func(remedy graph.Remedy) string {
		return settingText(remedy, "")
	}), ", or ")
	if subject != "" {
		return "for " + subject + ", " + text
	}
	return text
}

func settingText(remedy graph.Remedy, subject string) string {
	if remedy.Input != (graph.Input{}) {
		return inputText(remedy)
	}
	name := strings.Join(remedy.Path, ".")
	switch remedy.Syntax {
	case graph.Attribute:
		return "set " + name + " to " + remedy.Value
	case graph.HCLBlock:
		return fmt.Sprintf("add `%s { %s = %s }`", remedy.Path[0], remedy.Path[1], remedy.Value)
	case graph.Annotation:
		return fmt.Sprintf("annotate %s with `%s: %s`", cmp.Or(remedy.On, subject, "it"), name, remedy.Value)
	case graph.Option:
		return fmt.Sprintf("give the resource the option `%s: %s`", name, remedy.Value)
	case graph.YAMLField:
		if remedy.On != "" {
			return fmt.Sprintf("set `%s: %s` on %s", name, remedy.Value, remedy.On)
		}
		return fmt.Sprintf("set `%s: %s`", name, remedy.Value)
	default:
		return remedy.Value
	}
}

// closingChoices lists the sets of remedies that close all of some paths of one resource, the best first. A setting
// that closes only one of them is never offered alone: preserveResourcesOnDeletion stops a cascade, but not pruning.
func closingChoices(paths []graph.DeletePath) (choices [][]graph.Remedy) {
	closesAll := func(remedy graph.Remedy) bool {
		return lists.All(paths, func(path graph.DeletePath) bool {
			return slices.ContainsFunc(path.Remedies, remedy.Equal)
		})
	}
	for _, remedy := range lists.Filter(paths[0].Remedies, closesAll) {
		choices = append(choices, []graph.Remedy{remedy})
	}
	// CloudFormation has a policy for each path, and together they do as well.
	var together []graph.Remedy
	for _, path := range paths {
		own := slices.IndexFunc(path.Remedies, func(remedy graph.Remedy) bool { return !closesAll(remedy) })
		if own < 0 {
			return choices
		}
		if !slices.ContainsFunc(together, path.Remedies[own].Equal) {
			together = append(together, path.Remedies[own])
		}
	}
	return append(choices, together)
}

// closingSteps recommends the best choice that the user can make.
func closingSteps(paths []graph.DeletePath, subject string) Fix {
	choices := closingChoices(paths)
	if len(choices) == 0 {
		return nil
	}
	best := choices[max(0, slices.IndexFunc(choices, func(choice []graph.Remedy) bool { return !isSealed(choice) }))]
	wording := func(choice []graph.Remedy) string {
		return strings.Join(lists.Map(choice, func(remedy graph.Remedy) string {
			return remedyText([]graph.Remedy{remedy}, subject)
		}), " and ")
	}
	recommended := wording(best)
	steps := Do(recommended) // none for a snapshot that gives no fix
	for _, choice := range choices {
		if text := wording(choice); text != recommended && !isSealed(choice) {
			steps = append(steps, Step{Text: "or " + text, Otherwise: true})
		}
	}
	return steps
}

// pathText says how an engine deletes the subject.
func pathText(unit *graph.Unit, path graph.DeletePath, subject string) string {
	text := strings.NewReplacer("{it}", subject, "{engine}",
		catalog.EngineNamed(unit.AppliedBy()).Title).Replace(path.How)
	if path.Blocker != "" {
		text += " (the provider stops at that step until " + path.Blocker + ")"
	}
	return text
}

// WordPath says how a unit deletes a resource by a path, and what would stop that.
func WordPath(unit *graph.Unit, path graph.DeletePath) (how, fix string) {
	return pathText(unit, path, "it"), remedyText(path.Remedies, "")
}

// WordRoute names the first and last hops of a route, and the containers between them.
func WordRoute(g *graph.Graph, route graph.Route) string {
	var clauses []string
	for i, hop := range route {
		subject := "it"
		if i > 0 {
			subject = hop.Edge.Title()
		}
		switch {
		case hop.Path.On == "":
			clauses = append(clauses, subject+" goes with "+route[i+1].Edge.Title())
		case i == 0 || i == len(route)-1:
			clauses = append(clauses, pathText(g.Unit(hop.Edge.Unit), hop.Path, subject))
		}
	}
	return strings.Join(clauses, ", and ")
}

// WordRecovery says why deleting a store may lose little, or returns "".
func WordRecovery(recovery graph.Recovery) string {
	switch recovery.Kind {
	case graph.FromBackup:
		return "it restores itself from a backup"
	case graph.HandMadeVolume:
		return "it binds a volume that is made by hand, which outlives it by default"
	default:
		return recovery.Because
	}
}

// WordLabelSource says why labels are likely to come from outside the files. A snapshot holds the words
// themselves, which pass through.
func WordLabelSource(source graph.LabelSource) string {
	switch source {
	case graph.IgnoredLabels:
		return "changes to their labels are ignored, so something else sets those"
	case graph.StackTags:
		return "whoever deploys the stack can give it tags, which its resources inherit"
	default:
		return string(source)
	}
}

// WordForgetDoubt names both outcomes of letting go. A snapshot holds the words themselves, which pass through.
func WordForgetDoubt(doubt graph.ForgetDoubt) string {
	switch doubt {
	case graph.BareRemoved:
		return "without `lifecycle { destroy = false }`, Terraform destroys it and OpenTofu forgets it"
	case graph.UnknownDestroy:
		return "it is destroyed if `destroy` is true and forgotten if it is false, and the value is unknown"
	case graph.EmptyApplication:
		return "the Application is now empty and lacks allowEmpty, so Argo CD waits until it has an object again " +
			"or is synced by hand"
	default:
		return string(doubt)
	}
}

// assumption states what a match that is not proven rests on, and what would settle it.
func assumption(g *graph.Graph, edge *graph.Edge, match graph.Match) string {
	if match.Confidence == graph.Proven {
		return ""
	}
	if len(match.Open) == 0 {
		return "this assumes that both declarations take effect, which depends on values that the files do not give"
	}
	if graph.MaySelectOneCluster(g.Unit(edge.Unit), g.Unit(match.Edge.Unit)) {
		return "this assumes that some cluster matches the selectors of both; settle it with selectors that " +
			"exclude each other, or with the cluster Secrets in the repository"
	}
	text := "this assumes the same " + prose.Series(match.Open, len(match.Open)) + ", which the files do not prove"
	if provider := catalog.ProviderOf(edge.Key.Kind); provider.IsService() {
		// An account under units: is that of a cloud.
		if provider.Tenant != "" {
			return text + "; settle it with `" + provider.Tenant + "` in both provider blocks"
		}
		return text + "; if they differ, add an exception with a reason"
	}
	var keys []string
	for _, part := range match.Open {
		if part != "parent" {
			keys = append(keys, part+": NAME")
		}
	}
	if len(keys) == 0 {
		return text
	}
	var lines []string
	for _, party := range []*graph.Edge{edge, match.Edge} {
		lines = lists.AppendNew(lines,
			fmt.Sprintf("`{path: %s, %s}`", g.Unit(party.Unit).Path, strings.Join(keys, ", ")))
	}
	return text + "; settle it under units: in " + rules.ConfigName + " with " + prose.Series(lines, len(lines))
}

// WordRemedy says how to make one setting.
func WordRemedy(remedy graph.Remedy) string { return settingText(remedy, "") }
