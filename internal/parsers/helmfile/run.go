package helmfile

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

const defaultEnvironment = "default"

// A run is the query for what helmfile -f File -e Environment would apply.
type run struct {
	File, Environment string
	// Project names the entry point, which is the same for all files of a helmfile.d.
	Project string
	// Inputs is the JSON of an [inputs], as a query must be comparable.
	Inputs string
}

// inputs is what the command line and the environment would add.
type inputs struct {
	Env, Vars map[string]string
	Values    []string
}

func newRun(file, environment string, given inputs) run {
	encoded, _ := json.Marshal(given) // it holds only strings
	return run{File: file, Environment: environment, Project: projectOf(file), Inputs: string(encoded)}
}

func inputsOf(settings rules.Settings) inputs {
	return inputs{settings.Env, settings.Vars, settings.Values}
}

func (of run) inputs() (given inputs) {
	_ = json.Unmarshal([]byte(of.Inputs), &given) // newRun wrote it
	return given
}

func (of run) variables() map[string]string { return of.inputs().Env }

// A plan is the answer to a run.
type plan struct {
	releases     []planned
	environments []string
	gaps         []graph.Gap
	used         []string
}

// A planned release is as the two readings found it: with unknown conditions taken to hold, and taken not to. One
// of them is nil when the release only exists in the other.
type planned struct{ holding, failing *release }

func (p planned) either() *release { return cmp.Or(p.holding, p.failing) }

// uninstalls is true when both readings say installed: false.
func (p planned) uninstalls() bool {
	return lists.All([]*release{p.holding, p.failing}, func(r *release) bool {
		return r == nil || r.installed == graph.Different
	})
}

func (p planned) isCertain() bool {
	return lists.All([]*release{p.holding, p.failing}, func(r *release) bool {
		return r != nil && r.installed == graph.Same && r.enabled == graph.Same
	})
}

// Answer implements load.Query.
func (of run) Answer(r *load.Reader) plan {
	first := newReading(r, of, true)
	holding, environments := first.releases()
	answer := plan{environments: environments, gaps: first.gaps, used: first.used}
	if !first.unknowns.Branched {
		answer.releases = lists.Map(holding, func(each *release) planned { return planned{each, each} })
		return answer
	}
	second := newReading(r, of, false)
	failing, _ := second.releases()
	answer.used = append(answer.used, second.used...)
	// {{ if not (env "TOKEN") }}{{ fail "set it" }}{{ end }} leaves only one way to go.
	if len(first.gaps) > len(second.gaps) && len(holding) == 0 {
		holding, answer.gaps = failing, second.gaps
	} else if len(second.gaps) > len(first.gaps) && len(failing) == 0 {
		failing = holding
	}
	answer.releases = paired(holding, failing)
	return answer
}

func paired(holding, failing []*release) []planned {
	others := slices.Clone(failing)
	var all []planned
	for _, each := range holding {
		both := planned{holding: each}
		at := slices.IndexFunc(others, func(other *release) bool {
			return other.context == each.context && lists.All([]string{"name", "namespace", "chart"},
				func(key string) bool { return other.text(key) == each.text(key) })
		})
		if at >= 0 {
			both.failing = others[at]
			others = slices.Delete(others, at, at+1)
		}
		all = append(all, both)
	}
	for _, each := range others {
		all = append(all, planned{failing: each})
	}
	return all
}

// releases leaves out those whose condition is false.
func (g *reading) releases() ([]*release, []string) {
	var top nesting
	given := g.inputs()
	files := placed(value.FromNative(given.Values), graph.File(g.File))
	g.layers(files, &scope{dir: path.Dir(g.File)}, false, func(layer *value.Value) {
		top.values.overrides = overlay(top.values.overrides, layer)
	})
	for _, key := range slices.Sorted(maps.Keys(given.Vars)) {
		top.values.overrides = helm.Set(top.values.overrides, key, value.NewString(given.Vars[key]), false)
	}
	releases, environments := g.releasesIn(g.File, top)
	return lists.Filter(releases, func(r *release) bool { return r.enabled != graph.Different }), environments
}

// values returns what the release passes to its chart, with all unknown that hangs on an unknown condition.
func (p planned) values(ctx *load.Context, of run) *value.Value {
	first, second := newReading(ctx.Reader, of, true), newReading(ctx.Reader, of, false)
	values := first.chartValues(p.either())
	gaps := first.gaps
	if other := cmp.Or(p.failing, p.holding); first.unknowns.Branched || other != p.either() {
		others := second.chartValues(other)
		switch {
		case len(second.gaps) < len(first.gaps):
			values, gaps = others, second.gaps
		case len(second.gaps) == len(first.gaps):
			values = agreed(values, others)
		}
	}
	for _, gap := range gaps {
		ctx.Gap(gap)
	}
	return values
}
