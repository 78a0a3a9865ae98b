package terraform

import (
	"maps"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/kuberes"
)

// A declarer adds what one unit's blocks own, mutate and read to the graph. Its evaluator gives the values.
type declarer struct {
	ctx *load.Context
	ev  *evaluator

	unread       []unreadCall
	placeholders []string
	providerUses map[string]*providerUse
}

func newDeclarer(ctx *load.Context) *declarer {
	ev := newEvaluator(ctx.Reader, ctx.Unit.ID, ctx.Settings)
	d := &declarer{ctx: ctx, ev: ev, providerUses: map[string]*providerUse{}}
	ev.at, ev.target, ev.clusterOf = ctx.Unit.At, ctx.Unit.Target, d.clusterOf
	return d
}

// passOnSightings comes last, when nothing more will be evaluated.
func (d *declarer) passOnSightings() {
	seen := &d.ev.seen
	gaps := make([]graph.Gap, len(seen.gaps))
	for gap, i := range seen.gaps {
		gaps[i] = gap
	}
	for _, gap := range gaps {
		d.ctx.Gap(gap)
	}
	d.ctx.Unit.Needs = seen.needs
	for _, edge := range seen.reads {
		d.ctx.Edge(edge)
	}
	for _, used := range seen.uses {
		d.ctx.Use(used)
	}
	for _, evidence := range seen.evidence {
		d.ctx.Evidence(evidence.Part, evidence.Value, evidence.Reason, evidence.At)
	}
	for _, pair := range seen.sameClusters {
		d.ctx.SameCluster(pair[0], pair[1])
	}
	d.reportUnread()
}

// declareUnit adds all that the unit owns, mutates and reads to its context.
func (d *declarer) declareUnit() {
	ev := d.ev
	ev.root.traceHandovers()
	if ev.terragrunt != nil {
		d.declareTerragrunt(ev.terragrunt)
	}
	d.declareModule(ev.root)
	d.declarePlanned()
	d.checkProviders()
	d.describeTarget()
	if root := ev.root.config; !root.Partial {
		d.ctx.Unit.Outputs = append([]string{}, slices.Sorted(maps.Keys(root.Outputs))...)
	}
	d.ctx.Unit.Unfilled = len(d.placeholders) > 1 // one may be a dummy value in code that runs
}

func (d *declarer) declareModule(m *module) {
	ev := m.ev
	for _, gap := range m.config.Gaps {
		if gap.Address != "" {
			gap.Address = m.prefix + gap.Address
		}
		ev.gap(gap)
	}
	d.placeholders = lists.AppendNew(d.placeholders, m.config.Placeholders...)
	d.declareRemovals(m)
	d.declareViolations(m)
	for _, block := range m.config.Blocks {
		if x := m.expand(block); len(x.instances) == 0 && (block.Mode == config.Call || block.Mode == config.Managed) {
			d.declareDormant(x)
		}
		for _, in := range m.expand(block).instances {
			switch block.Mode {
			case config.Call:
				d.declareCall(in)
			case config.Data:
				d.declareLookup(in)
			case config.Managed:
				d.declareResource(in)
			}
		}
	}
}

// declareDormant records a block with no instances, whose prevent_destroy still holds for the last ones.
func (d *declarer) declareDormant(x *expansion) {
	if m := x.module; x.block.Mode == config.Call {
		if dir, found := locateModule(m.ev.Reader, m.dir, m.sourceOf(x.block), ""); found {
			d.useModule(m.ev.Real(dir))
		}
	}
	dormant := graph.Dormant{Address: x.address()}
	standIn := &instance{block: x.block, env: x.module.env}
	if guard, holds := standIn.lifecycleGuard("prevent_destroy", true); holds {
		dormant.Guards = []graph.Guard{guard}
	}
	unit := d.ctx.Unit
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

func (d *declarer) declareCall(in *instance) {
	ev, called := in.module.ev, in.called()
	d.declareArtifact(in)
	if called.module != nil {
		d.useModule(called.module.realDir)
		called.module.traceHandovers()
		d.declareModule(called.module)
		return
	}
	if !ev.plan.covers(in.address) {
		d.unread = append(d.unread, unreadCall{called.gap, in.inputs})
		edge := in.edge()
		edge.Formerly = lists.AppendNew(slices.Clip(edge.Formerly), in.takenIn(edge.Formerly)...)
		d.declareAddOns(in, d.ctx.Edge(ev.opaqueEdge(edge, in.module.sourceOf(in.block))))
	}
}

func (d *declarer) declareResource(in *instance) {
	edge := in.edge()
	edge.Presumed = in.restsOnAssumption()
	d.countUnset(in)
	if kuberes.Handles(in.block.Type) {
		kuberes.Declare(d.ctx, in.kubernetesResource(), edge)
	} else {
		in.routeRemedies(d.declareCloud(in.provider(), in.cloudResource(), edge))
	}
}

// declareLookup leaves out the data sources that name no resource, such as a policy document.
func (d *declarer) declareLookup(in *instance) {
	switch {
	case stateAttributes(in.block.Type) != nil:
		in.stateOutputs()
	case in.describesProvider():
	case kuberes.Handles(in.block.Type) || namesResource(in.cloudResource(), in.identify()):
		d.declareResource(in)
	}
}

func namesResource(lookup *cloud.Resource, key graph.Key) bool {
	return !lookup.Type.Assigned || !key.Name.IsSymbol() || lookup.Type.FoundBy != "" || lookup.Type.IDPrefix != ""
}

// declareCloud adds a cloud resource, with what the provider's configuration adds to it.
func (d *declarer) declareCloud(p *provider, resource *cloud.Resource, edge graph.Edge) *graph.Edge {
	resource.ProviderMajor = p.major()
	if resource.Account.IsSymbol() {
		edge.ScopeHint = p.hint()
	}
	if !resource.Lookup && resource.Type.Tags != "" {
		edge.Labels = &graph.Labels{Site: graph.LabelSite{
			Where: resource.Type.Tags + " of each resource", Path: resource.Type.Tags, Form: graph.LabelMap,
		}}
		shared := p.labels(resource.Type.Provider.DefaultTags)
		if shared.setting != "" {
			resource.DefaultLabels, edge.Labels.Site = shared.defaults, shared.site
			if p.block == nil {
				edge.Labels.Site.Path, edge.Labels.Site.Form = resource.Type.Tags, graph.LabelMap
			}
		}
		resource.IgnoredLabels = slices.Concat(resource.IgnoredLabels, shared.ignored)
	}
	return cloud.Declare(d.ctx, resource, edge)
}

// describeTarget makes the scope of the root's own providers the unit's.
func (d *declarer) describeTarget() {
	target := d.ctx.Unit.Target
	for _, block := range d.ev.root.config.Providers {
		switch p := d.ev.root.provider(providerRef{address: block.Address}); {
		case !p.isDefault():
		case p.isCloud():
			if account := p.account(); account.IsLiteral() {
				target.Account = target.Account.Or(account)
			}
			if region := p.region(); region.IsLiteral() {
				target.Region = target.Region.Or(region)
			}
		case slices.Contains(catalog.OfTerraform().ClusterProviders, p.name) && target.Cluster.IsSymbol():
			target.Cluster = p.cluster()
		}
	}
	d.ctx.Unit.Target = target
}

// useModule says that a folder is no root. The scan of its callers' lines may have missed that, as it does for
// source = local.path. A root that a circle of calls leads back to stays one.
func (d *declarer) useModule(dir string) {
	if dir != d.ev.root.realDir {
		d.ev.seen.uses = lists.AppendNew(d.ev.seen.uses, rootIn(dir))
	}
}
