package cloud

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
)

var allTriggers = []graph.Trigger{graph.Removal, graph.Replacement, graph.Cascade}

// credential matches the attributes whose values must stay out of the graph.
var credential = regexp.MustCompile(`passw|secret$|token$|credential|connection_string|(private|access|account|shared|raw|api)_key$|key_material|contents?$`)

// describeDeletion adds the provider's side to the engine's ways and guards.
func (r *Resource) describeDeletion(edge *graph.Edge) {
	if edge.Stateful = r.Type.Stateful && !r.anyHolds(r.Type.CopyWhen); !edge.Stateful {
		return
	}
	edge.Recoverable = r.whyRecoverable()
	edge.Guards, edge.Paths = slices.Clip(edge.Guards), slices.Clone(edge.Paths)
	for _, facts := range r.Type.Guards {
		if verdict := r.holds(facts.Setting); verdict != graph.Different {
			edge.Guards = append(edge.Guards, graph.Guard{
				Name: r.guardName(facts.Setting), Stops: allTriggers, Refuses: !facts.Retains, Unknown: verdict == graph.Unknown,
			})
		}
	}
	// The guards that the whole provider shares are too new to advise.
	if len(r.Type.Guards) > len(r.Type.Provider.Guards) {
		best := r.Type.Guards[0]
		for i := range edge.Paths {
			edge.Paths[i].Fix = "set " + r.formatAttribute(best.Attribute) + " to " + best.Closed[0] + ", or " + edge.Paths[i].Fix
		}
	}
	if hurdle := r.Type.Blocker; hurdle != nil && !r.Native && !slices.ContainsFunc(hurdle.Unless, r.switchesOn) {
		for i := range edge.Paths {
			edge.Paths[i].How += " (the provider stops at that step until " + hurdle.Until + ")"
		}
	}
	edge.Fixed = r.fixed()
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
	for _, attribute := range r.Type.Replace {
		if credential.MatchString(attribute) || r.ignores(attribute) {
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
