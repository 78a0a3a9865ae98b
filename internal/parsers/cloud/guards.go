package cloud

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/wildcard"
)

var allTriggers = []graph.Trigger{graph.Removal, graph.Replacement, graph.Cascade}

// credential matches the attributes whose values must stay out of the graph.
var credential = regexp.MustCompile(
	`passw|secret$|token$|credential|connection_string|` +
		`(private|access|account|shared|raw|api)_key$|key_material|contents?$`)

// describeDeletion adds the provider's side to the engine's paths and guards.
func (r *Resource) describeDeletion(edge *graph.Edge) {
	edge.Renaming = r.renaming()
	edge.Stateful = r.Type.Stateful && !r.anyHolds(r.Type.CopyWhen)
	if !edge.Stateful {
		return
	}
	edge.Recovery, edge.Fixed = r.recovery(), r.fixed()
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
	return []graph.Remedy{{Kind: kind, Syntax: graph.Attribute, Path: path, Value: best.Closed[0]}}
}

// renaming holds only for Terraform's providers: CloudFormation replaces a database to rename it.
func (r *Resource) renaming() graph.Renaming {
	switch {
	case len(r.Ignored) > 0 && slices.ContainsFunc(r.Type.Identity, r.ignores):
		return graph.RenameIgnored
	case r.Type.RenamesInPlace && !r.Native:
		return graph.RenameInPlace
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

// placing returns the attributes that force a replacement: the catalogue's, and those that say where the
// resource lies although its key does not, as a bucket's project.
func (r *Resource) placing() []string {
	provider := r.Type.Provider
	attributes := slices.Concat(r.Type.Replace, provider.Account, provider.ResourceGroup)
	if r.Type.Kind == provider.AccountType {
		return r.Type.Replace
	}
	return attributes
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

// fixed returns the attributes that cannot change in place. One that is not set counts only when
// the catalogue has its default, since the provider may otherwise compute it.
func (r *Resource) fixed() map[string]string {
	fixed := map[string]string{}
	for _, attribute := range r.placing() {
		if credential.MatchString(attribute) && !slices.Contains(r.Type.Identity, attribute) || r.ignores(attribute) {
			continue
		}
		text, known := r.Type.Defaults[attribute]
		if stated := r.stated(attribute); stated != nil {
			text, known = stated.Known()
		}
		if r.Type.IgnoresCase || attribute == "location" {
			text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
		}
		// The provider takes a bare name and a full path for the same value.
		if r.Type.Provider.ShortPaths && strings.Contains(text, "projects/") {
			text = path.Base(text)
		}
		for _, end := range r.Type.Trim {
			text = strings.TrimSuffix(text, end)
		}
		if known {
			fixed[attribute] = text
		}
	}
	if r.Type.Regional && r.Type.Scope != catalog.ScopeGlobal && !r.ignores("region") {
		if region := r.stated("region").Text(); region != "" {
			fixed["region"] = region
		}
	}
	return fixed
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
