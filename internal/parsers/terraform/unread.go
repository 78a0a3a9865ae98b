package terraform

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// An unreadCall is one instance of a module that is not on disk.
type unreadCall struct {
	gap    graph.Gap
	inputs func() *lang.Value
}

// reportUnread records one gap for all instances of a call. It comes last, since what turns up while their inputs are
// computed is of no concern to the graph.
func (d *declarer) reportUnread() {
	d.ev.seen = sightings{gaps: map[graph.Gap]int{}}
	for _, instances := range lists.Group(d.unread, func(call unreadCall) graph.Gap { return call.gap }) {
		gap := instances[0].gap
		if d.ctx.Comparing() {
			digests := lists.Map(instances, func(call unreadCall) string {
				return call.inputs().Export("input").Digest()
			})
			gap.Inputs = load.Digest(slices.Sorted(slices.Values(digests)))
		}
		d.ctx.Gap(gap)
	}
}

// inputs returns what a call passes to its module.
func (in *instance) inputs() *lang.Value {
	given := map[string]*lang.Value{}
	for _, name := range lang.SettingNames(in.block.Body) {
		if !slices.Contains(callSettings, name) {
			given[name] = in.env.Setting(in.block.Body, name).Named("input " + name)
		}
	}
	return lang.Map(given)
}

// countUnset notes the inputs for lack of which a resource's name is unknown.
func (d *declarer) countUnset(in *instance) {
	name := in.facts().Name
	if in.block.Mode != config.Managed || name == "" {
		return
	}
	unset := &d.ctx.Unit.Unset
	for _, lacking := range d.ev.run.Lacks(func() { in.setting(name) }) {
		input, inEnvironment := strings.CutPrefix(lacking, "$")
		i := slices.IndexFunc(*unset, func(u graph.UnsetInput) bool {
			return u.Name == input && u.Environment == inEnvironment
		})
		if i < 0 {
			i, *unset = len(*unset), append(*unset, graph.UnsetInput{Name: input, Environment: inEnvironment})
		}
		(*unset)[i].Names++
	}
}
