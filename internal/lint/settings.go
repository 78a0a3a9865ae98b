package lint

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

// This file finds the changes to the configuration and the baseline that hide what the base's would show.

// A setting is one part of the configuration that differs from the base's.
type setting struct {
	// keys leads to it in the file.
	keys []string
	// reverted is today's configuration with that part as it was.
	reverted *rules.Config
	// shapesGraph is true when the graph must be loaded again.
	shapesGraph bool
}

// changedSettings leaves exceptions out: one with a reason is the proper way, and one without accepts nothing.
func changedSettings(before, now *rules.Config) (changed []setting) {
	try := func(shapesGraph bool, revert func(*rules.Config), keys ...string) {
		reverted := *now
		revert(&reverted)
		if !value.SameContent(reverted, *now) {
			changed = append(changed, setting{keys, &reverted, shapesGraph})
		}
	}
	names := slices.Concat(slices.Collect(maps.Keys(before.Rules)), slices.Collect(maps.Keys(now.Rules)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		try(false, func(c *rules.Config) {
			c.Rules = map[string]value.Located{}
			maps.Copy(c.Rules, now.Rules)
			c.Rules[name] = before.Rules[name]
			maps.DeleteFunc(c.Rules, func(_ string, level value.Located) bool { return level.Text == "" })
		}, "rules", name)
	}
	try(false, func(c *rules.Config) { c.Labels = before.Labels }, "labels")
	try(false, func(c *rules.Config) { c.Handoffs = before.Handoffs }, "handoffs")
	try(false, func(c *rules.Config) { c.Policies = before.Policies }, "policies")
	try(false, func(c *rules.Config) { c.Guesses = before.Guesses }, "guesses")
	try(true, func(c *rules.Config) { c.Layers = before.Layers }, "layers")
	try(true, func(c *rules.Config) { c.Units = before.Units }, "units")
	try(true, func(c *rules.Config) { c.Exclude = before.Exclude }, "exclude")
	try(true, func(c *rules.Config) { c.Plugins = before.Plugins }, "plugins")
	try(true, func(c *rules.Config) { c.Catalog = before.Catalog }, "catalog")
	return changed
}

// checkSettings adds the faults of unchecked-change for them. The change cannot switch that off for itself.
func (r *Result) checkSettings(ctx context.Context) error {
	if r.Base == nil {
		return nil
	}
	w := r.Workspace
	before := cmp.Or(w.ConfigAt(r.Base, r.request.Options), w.Config)
	earlier, _ := selectAnalyzers(before, r.request) // the base may name a rule that is no more
	i := slices.IndexFunc(slices.Concat(r.Analyzers, earlier), isUncheckedChange)
	if i < 0 {
		return nil
	}
	var weakenings []analyzers.Weakening
	for _, changed := range changedSettings(before, w.Config) {
		hidden, err := r.hiddenBy(ctx, changed)
		if err != nil {
			return err
		}
		if len(hidden) > 0 {
			weakenings = append(weakenings, r.weakening(changed.keys, hidden))
		}
	}
	weakenings = append(weakenings, r.hiddenByBaseline()...)
	exceptions := analyzers.Exceptions{
		List: w.Config.Exceptions, Ran: slices.Concat(r.Analyzers, earlier)[i : i+1], Config: before, Today: time.Now(),
	}
	faults, accepted := exceptions.Apply(r.Head.Graph, analyzers.Weakened(r.Head.Graph, before, weakenings))
	r.Faults, r.accepted = append(r.Faults, faults...), append(r.accepted, accepted...)
	return nil
}

func isUncheckedChange(a *analyzers.Analyzer) bool { return a.Name == analyzers.UncheckedChange }

func (r *Result) hiddenBy(ctx context.Context, changed setting) ([]analyzers.Fault, error) {
	other := *r
	other.Workspace = r.Workspace.Under(changed.reverted)
	var err error
	if other.Analyzers, err = selectAnalyzers(changed.reverted, r.request); err != nil {
		return nil, nil // as when an exception names a policy that the base lacked
	}
	if changed.shapesGraph {
		if err := other.loadBothSides(ctx); ctx.Err() != nil {
			return nil, err
		}
	} else {
		other.earlier = other.recordOfBase()
	}
	other.keepAsked(other.runRules())
	err = other.applyBaseline()
	return r.lacking(other.Faults), err
}

// aboutSettings are the rules whose findings a change to the configuration is there to mend.
var aboutSettings = []string{"stale-config", "stale-exception", "unassigned-layer"}

// lacking returns the errors and warnings among some faults that the result does not have, or has less severe.
func (r *Result) lacking(faults []analyzers.Fault) []analyzers.Fault {
	shown := newLedger(r.Head.Graph)
	for _, fault := range r.Faults {
		shown.add(fault.Rule, &slot{
			item: itemOf(fault), severity: fault.Severity, place: place{Units: placeOf(fault).Units},
		})
	}
	lacking, _ := shown.subtract(lists.Filter(faults, func(fault analyzers.Fault) bool {
		return fault.Severity > analyzers.Note && !slices.Contains(aboutSettings, fault.Rule)
	}))
	return lacking
}

// weakening places a setting at its key, today's or else the base's.
func (r *Result) weakening(keys []string, hidden []analyzers.Fault) analyzers.Weakening {
	w := analyzers.Weakening{Setting: strings.Join(keys, "."), Hidden: hidden}
	for _, w.AtBase = range []bool{false, true} {
		for _, file := range r.Workspace.ConfigFiles(r.request.Options) {
			documents, _ := value.ParseYAML(r.Read(file, w.AtBase))
			w.At = graph.File(file)
			if len(documents) > 0 && documents[0].Get(keys...) != nil {
				w.At = documents[0].Get(keys...).In(file)
				return w
			}
		}
	}
	return w
}

func (r *Result) hiddenByBaseline() []analyzers.Weakening {
	name, inside := r.Workspace.InTree(r.BaselineFile())
	if !r.request.UseBaseline || !inside || r.Base.Tree.Digest(name) == r.Workspace.Tree.Digest(name) {
		return nil
	}
	other := *r
	other.baseline, _ = parseBaseline(name, r.Read(name, true))
	if other.baseline == nil {
		other.baseline = &Baseline{} // the base had none
	}
	other.keepAsked(other.runRules())
	_ = other.applyBaseline() // only reading it can fail
	if hidden := r.lacking(other.Faults); len(hidden) > 0 {
		return []analyzers.Weakening{{Setting: "the baseline", At: graph.File(name), Hidden: hidden}}
	}
	return nil
}
