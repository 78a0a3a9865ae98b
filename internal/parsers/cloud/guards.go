package cloud

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/wildcard"
)

var allTriggers = []graph.Trigger{graph.Removal, graph.Replacement, graph.Cascade}

// describeDeletion adds the provider's side to the engine's paths and guards.
func (r *Resource) describeDeletion(reader *load.Reader, edge *graph.Edge) {
	edge.Renaming = r.renaming()
	edge.AccountFrom, edge.RegionFrom = r.scopeSource(r.Type.AccountAttribute), r.scopeSource(r.Type.RegionAttribute)
	edge.Stateful = r.Type.Stateful && !r.anyHolds(r.Type.CopyWhen)
	if !r.Type.Stateful {
		return
	}
	// A replica has them too, since the edit that makes one of a store may replace it.
	edge.Fixed, edge.ProviderMajor = graph.Arguments{}, r.ProviderMajor
	if _, replaces := edge.Path(graph.Replacement); replaces || edge.NeverReplaced {
		edge.Fixed = r.fixed(reader)
	}
	r.nameGroup(edge.Fixed)
	if !edge.Stateful {
		return
	}
	edge.Recovery = r.recovery()
	edge.Guards = slices.Concat(edge.Guards, r.guards())
	if edge.Planned != nil && edge.Planned.Action == graph.Replace {
		old := *r
		if r.Before != nil {
			old.Attributes = r.Before
		}
		edge.Planned.Guards = old.guards()
	}
	edge.Paths = slices.Clone(edge.Paths)
	for i := range edge.Paths {
		edge.Paths[i].Remedies = slices.Concat(r.protection(), edge.Paths[i].Remedies)
		if blocker := r.Type.Blocker; blocker != nil && !r.Native &&
			!slices.ContainsFunc(blocker.Unless, r.switchesOn) {
			edge.Paths[i].Blocker = blocker.Until
		}
	}
}

func (r *Resource) guards() []graph.Guard {
	var guards []graph.Guard
	for _, facts := range r.Type.Guards {
		if verdict := r.holds(facts.Setting); verdict != graph.Different {
			guards = append(guards, graph.Guard{
				Name: r.guardName(facts.Setting), Stops: allTriggers, Refuses: !facts.Retains,
				Unknown: verdict == graph.Unknown,
			})
		}
	}
	return guards
}

// protection returns the type's best guard as a remedy. Those that the whole provider shares, such as
// Google's deletion_policy, are too new to advise.
func (r *Resource) protection() []graph.Remedy {
	if len(r.Type.Guards) <= len(r.Type.Provider.Guards) {
		return nil
	}
	best, kind := r.Type.Guards[0], graph.Protect
	if best.Retains {
		kind = graph.Retain
	}
	path := strings.Split(r.formatAttribute(best.Attribute), ".")
	return []graph.Remedy{
		{Kind: kind, Syntax: graph.Attribute, Path: path, Value: best.Closed[0], Under: r.AttributesUnder},
	}
}

// renaming takes only Terraform's providers to rename in place: CloudFormation replaces a database to rename it.
func (r *Resource) renaming() graph.Renaming {
	switch {
	case len(r.Ignored) > 0 && slices.ContainsFunc(r.Type.Identity, r.ignores):
		return graph.RenameIgnored
	case r.Type.RenamesInPlace && !r.Native:
		return graph.RenameInPlace
	case r.CreatesFirst && !r.Type.Assigned && r.Type.Name != "" && r.stated(r.Type.Name).Text() != "":
		return graph.RenameRequired
	default:
		return graph.RenameReplaces
	}
}

// recovery says why deleting a store loses little, if the catalogue does.
func (r *Resource) recovery() graph.Recovery {
	loss := r.Type.LosesLittle
	if loss == nil || len(loss.When) > 0 && !slices.ContainsFunc(loss.When, r.matches) ||
		slices.ContainsFunc(loss.Unless, r.switchesOn) {
		return graph.Recovery{}
	}
	return graph.Recovery{Kind: graph.LosesLittle, Because: loss.Because}
}

// guardName spells the value too, unless it is true: force_destroy guards by being off.
func (r *Resource) guardName(setting catalog.Setting) string {
	if setting.Closed[0] == "true" {
		return r.formatAttribute(setting.Attribute)
	}
	return r.formatAttribute(setting.Attribute) + " = " + strings.Join(setting.Closed, " or ")
}

// holds compares a setting with the values that switch it on.
func (r *Resource) holds(setting catalog.Setting) graph.Verdict {
	stated, text := r.stated(setting.Attribute), setting.Default
	switch {
	case stated.IsUnknown(), stated == nil && setting.Since > 0 && r.ProviderMajor == 0:
		return graph.Unknown
	case stated != nil:
		text = stated.Text()
	case r.ProviderMajor < setting.Since:
		return graph.Different
	}
	if slices.ContainsFunc(setting.Closed, func(closed string) bool { return strings.EqualFold(closed, text) }) {
		return graph.Same
	}
	return graph.Different
}

// describeSharing marks a resource that its owners can share, because none of them takes it away.
func (r *Resource) describeSharing(edge *graph.Edge) {
	if r.Type.SharedWhen != nil {
		verdict := r.holds(*r.Type.SharedWhen)
		edge.CreateOnly, edge.Maybe = edge.CreateOnly || verdict == graph.Same, edge.Maybe || verdict == graph.Unknown
	}
}

func (r *Resource) matches(condition string) bool {
	attribute, pattern, _ := strings.Cut(condition, "=")
	text := r.stated(attribute).Text()
	return text != "" && wildcard.Match(pattern, text)
}

// switchesOn is also true for an attribute that is unknown.
func (r *Resource) switchesOn(condition string) bool {
	attribute, off, compares := strings.Cut(condition, "!=")
	stated := r.stated(attribute)
	switch {
	case stated == nil:
		return false
	case compares:
		return !wildcard.Match(off, stated.Text())
	default:
		return !slices.Contains([]string{"false", "0", "disabled"}, strings.ToLower(stated.Text()))
	}
}
