package terraform

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/kuberes"
)

// declare adds all that the unit owns, mutates and reads to its context.
func (ev *evaluator) declare() {
	ev.root.traceHandovers()
	if ev.terragrunt != nil {
		ev.terragrunt.declare()
	}
	ev.root.declare()
	ev.declarePlanned()
	ev.checkProviders()
	ev.describeTarget()
	ev.ctx.Unit.Teardown = teardownOf(ev.Reader, ev.home)
	ev.ctx.Unit.Unfilled = len(ev.placeholders) > 1 // one may be a dummy value in code that runs
}

func (m *module) declare() {
	ev := m.ev
	for _, gap := range m.config.Gaps {
		if gap.Address != "" {
			gap.Address = m.prefix + gap.Address
		}
		ev.gap(gap)
	}
	ev.placeholders = lists.AppendNew(ev.placeholders, m.config.Placeholders...)
	m.declareRemovals()
	m.declareViolations()
	for _, block := range m.config.Blocks {
		if x := m.expand(block); len(x.instances) == 0 && (block.Mode == config.Call || block.Mode == config.Managed) {
			x.declareDormant()
		}
		for _, in := range m.expand(block).instances {
			switch block.Mode {
			case config.Call:
				in.declareCall()
			case config.Data:
				in.declareLookup()
			case config.Managed:
				in.declareResource()
			}
		}
	}
}

// declareDormant records a block with no instances, whose prevent_destroy still holds for the last ones.
func (x *expansion) declareDormant() {
	dormant := graph.Dormant{Address: x.address()}
	standIn := &instance{block: x.block, env: x.module.env}
	if guard, holds := standIn.lifecycleGuard("prevent_destroy", true); holds {
		dormant.Guards = []graph.Guard{guard}
	}
	unit := x.module.ev.ctx.Unit
	unit.Dormant = append(unit.Dormant, dormant)
}

// edge returns what all edges of the instance start from.
func (in *instance) edge() graph.Edge {
	edge := graph.Edge{Address: in.address, Locations: in.module.chain(in.block.At), Maybe: in.maybe, When: in.when}
	if in.block.Mode != config.Data {
		edge.Deletion = in.deletion()
	}
	if adopted := in.adoption(); adopted != nil {
		edge.Adopts, edge.Locations = true, append(edge.Locations, adopted.at)
	}
	if step := in.step(); step != nil {
		in.module.ev.plan.apply(step, &edge)
	}
	return edge
}

func (in *instance) declareCall() {
	ev, called := in.module.ev, in.called()
	if called.module != nil {
		called.module.traceHandovers()
		called.module.declare()
		return
	}
	if !ev.plan.covers(in.address) {
		ev.gap(called.gap)
		edge := in.edge()
		edge.Formerly = lists.AppendNew(slices.Clip(edge.Formerly), in.takenIn(edge.Formerly)...)
		in.declareAddOns(ev.ctx.Edge(ev.opaqueEdge(edge, in.module.sourceOf(in.block))))
	}
}

func (in *instance) declareResource() {
	edge := in.edge()
	edge.Maybe = edge.Maybe || in.restsOnAssumption()
	if kuberes.Handles(in.block.Type) {
		kuberes.Declare(in.module.ev.ctx, in.kubernetesResource(), edge)
	} else {
		in.provider().declare(in.cloudResource(), edge)
	}
}

// declareLookup leaves out the data sources that name no resource, such as a policy document.
func (in *instance) declareLookup() {
	switch {
	case stateAttributes[in.block.Type] != nil:
		in.stateOutputs()
	case in.describesProvider():
	case kuberes.Handles(in.block.Type) || namesResource(in.cloudResource(), in.identify()):
		in.declareResource()
	}
}

func namesResource(lookup *cloud.Resource, key graph.Key) bool {
	return !lookup.Type.Assigned || !key.Name.IsSymbol() || lookup.Type.FoundBy != "" || lookup.Type.IDPrefix != ""
}

// declare adds a cloud resource, with what the provider's configuration adds to it.
func (p *provider) declare(resource *cloud.Resource, edge graph.Edge) {
	resource.ProviderMajor = p.major()
	if resource.Account.IsSymbol() {
		edge.ScopeHint = p.hint()
	}
	if !resource.Lookup && resource.Type.Tags != "" {
		edge.Labels = &graph.Labels{Site: graph.LabelSite{Where: resource.Type.Tags + " of each resource"}}
		if setting := resource.Type.Provider.DefaultTags; setting != "" {
			resource.DefaultLabels, edge.Labels.Site = p.defaultLabels(setting), p.labelSite(setting)
		}
		resource.IgnoredLabels = slices.Concat(resource.IgnoredLabels, p.ignoredLabels())
	}
	cloud.Declare(p.module.ev.ctx, resource, edge)
}
