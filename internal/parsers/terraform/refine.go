package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/kuberes"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/parsers/terraform/plan"
	"github.com/ownlint/ownlint/internal/value"
)

// A refinement holds what a root's plans add to its files. The zero value adds nothing.
type refinement struct {
	steps     []*plan.Step
	byAddress map[string]*plan.Step
	// keys lists the keys of the instances that stay, by the address of their block.
	keys map[string][]string
	// declared holds the steps that an instance in the files has taken.
	declared        map[*plan.Step]bool
	complete, loose bool
	// sorted lists the addresses of a complete plan, once a call asks.
	sorted []string
}

// readPlans lets the first plan that mentions an address speak for it.
func (ev *evaluator) readPlans(j *root) *refinement {
	if len(j.Plans) == 0 {
		return &refinement{}
	}
	p := &refinement{byAddress: map[string]*plan.Step{}, keys: map[string][]string{}, declared: map[*plan.Step]bool{}}
	files := evaluatorOf(ev.Reader, j)
	files.open(j)
	for _, file := range j.Plans {
		read := plan.Read(ev.Reader, file.File)
		for _, gap := range read.Gaps {
			ev.gap(gap)
		}
		fit, at := files.fit(read, file)
		if fit != fits {
			ev.gap(stalePlanGap(file.File, at))
		}
		p.complete, p.loose = p.complete || read.Complete && fit == fits, p.loose || file.Loose
		for i := range read.Steps {
			if step := &read.Steps[i]; fit == fits || fit == doubtful && destroys(step) {
				p.add(step)
			}
		}
	}
	p.complete = p.complete && !p.loose
	return p
}

func (p *refinement) add(step *plan.Step) {
	if p.byAddress[step.Address] != nil {
		return
	}
	p.steps, p.byAddress[step.Address] = append(p.steps, step), step
	if isLeaving(step) {
		return
	}
	for _, span := range address.InstanceKey.FindAllStringSubmatchIndex(step.Address, -1) {
		block, key := step.Address[:span[0]], step.Address[span[2]:span[3]]
		if keys := p.keys[block]; len(keys) == 0 || keys[len(keys)-1] != key {
			p.keys[block] = append(keys, key)
		}
	}
}

func isLeaving(step *plan.Step) bool {
	return step.Change.Action == graph.Delete || step.Change.Action == graph.LetGo
}

func destroys(step *plan.Step) bool { return isLeaving(step) || step.Change.Action == graph.Replace }

// covers reports whether a plan shows what an unread module declares.
func (p *refinement) covers(call string) bool {
	if p.complete && p.sorted == nil {
		p.sorted = slices.Sorted(maps.Keys(p.byAddress))
	}
	next, _ := slices.BinarySearch(p.sorted, call+".")
	return next < len(p.sorted) && strings.HasPrefix(p.sorted[next], call+".")
}

// apply adds a step to the edge of its resource.
func (p *refinement) apply(step *plan.Step, edge *graph.Edge) {
	p.declared[step] = true
	change := step.Change
	if !slices.Contains(edge.Locations, change.At) {
		edge.Locations = append(edge.Locations, change.At)
	}
	edge.Planned, edge.Adopts = &change, edge.Adopts || step.Imports
	if step.PreviousAddress != "" && !slices.Contains(edge.Formerly, step.PreviousAddress) {
		edge.Formerly = append(slices.Clip(edge.Formerly), step.PreviousAddress)
	}
}

// planned puts the instances that a whole plan lists in the place of those that are in doubt.
func (x *expansion) planned(elements []lang.Element) []lang.Element {
	ev := x.module.ev
	keys := ev.plan.keys[x.address()]
	if !ev.plan.complete || len(keys) == 0 ||
		!slices.ContainsFunc(elements, func(e lang.Element) bool {
			return e.Maybe || e.Key != nil && e.Key.IsUnknown()
		}) {
		return elements
	}
	values := map[string]*lang.Value{}
	for _, element := range slices.Backward(elements) {
		if element.Key != nil {
			values[config.Index(element.Key)] = element.Value
		}
	}
	var listed []lang.Element
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		parsed, ok := config.ParseKey(key)
		if !ok {
			return elements
		}
		element := lang.Element{Key: parsed, Value: lang.Unknown(ev.origin(x.address() + " each " + key))}
		element.Value = cmp.Or(values["["+key+"]"], element.Value)
		listed = append(listed, element)
	}
	if x.kind == counted {
		for i := range listed {
			listed[i].Key = lang.Int(i)
		}
	}
	return listed
}

func (in *instance) step() *plan.Step { return in.module.ev.plan.byAddress[in.address] }

// refined fills in what the files leave unknown from the plan. A secret stays one, and a reference too.
// Of what the files do not set, only the identity is taken, since a plan also holds every default.
func (in *instance) refined(name string, written *value.Value) *value.Value {
	step := in.step()
	if step == nil || in.module.ev.plan.loose {
		return written
	}
	if written == nil && !slices.Contains(in.facts().Identity, name) {
		return nil
	}
	return refine(written, cloud.Snake{Value: step.Attributes}.Attribute(name))
}

func refine(written, planned *value.Value) *value.Value {
	switch {
	case written.IsSecret() || !planned.IsSet() || planned.IsUnknown():
		return written
	case written == nil || written.IsOpen():
		if key, ok := written.Ref(); ok {
			return planned.Naming(key)
		}
		return planned
	case written.Kind() == value.List && written.Len() == 1 && planned.Len() == 1 && planned.Kind() == value.List:
		return value.NewList(refine(written.Items()[0], planned.Items()[0]))
	}
	for key, item := range written.Fields() {
		written = written.With(refine(item, planned.Get(key)), key)
	}
	return written
}

// declarePlanned adds the steps that no instance in the files has taken: what unread modules declare,
// and what is on its way out.
func (d *declarer) declarePlanned() {
	ev := d.ev
	for _, step := range ev.plan.steps {
		if ev.plan.declared[step] || step.Data || ev.plan.loose && !destroys(step) {
			continue
		}
		edge := graph.Edge{Address: step.Address, Deletion: ev.baseDeletion()}
		m, block := ev.nearest(step.Address)
		if block != nil {
			edge.Locations = m.chain(block.At)
		}
		// A plan does not show the lifecycle block.
		if !destroys(step) {
			edge.Guards = append(edge.Guards, graph.Guard{
				Name: "prevent_destroy", Stops: allTriggers, Fragile: true, Refuses: true, Unknown: true,
			})
		}
		ev.plan.apply(step, &edge)
		d.declareStep(step, ev.providerOf(step, m, block), edge)
	}
}

// nearest returns the innermost block in the files that an address lies in, or nil.
func (ev *evaluator) nearest(written string) (*module, *config.Block) {
	m := ev.root
	for {
		rest := written[len(m.prefix):]
		parts := strings.SplitN(address.Block(rest), ".", 3)
		block := m.config.Find(strings.Join(parts[:min(2, len(parts))], "."))
		if block == nil && m.call != nil {
			return m.call.module, m.call.block
		}
		if block == nil || block.Mode != config.Call {
			return m, block
		}
		call := m.expand(block).holding(written)
		if call == nil || call.address == written || call.called().module == nil {
			return m, block
		}
		m = call.called().module
	}
}

func (ev *evaluator) providerOf(step *plan.Step, m *module, block *config.Block) *provider {
	ref := providerRef{address: providerNameOf(step.Type)}
	switch {
	case strings.Contains(step.Provider, ":"):
		// The module configures the provider itself, in code that was not read.
		return &provider{module: m, name: ref.address, address: step.Provider, unread: true}
	case step.Provider != "":
		return ev.root.provider(providerRef{address: step.Provider})
	case block != nil && block.Mode == config.Call && len(m.expand(block).instances) > 0:
		return m.provider(m.expand(block).instances[0].passed(ref))
	default:
		return m.provider(ref)
	}
}

func (d *declarer) declareStep(step *plan.Step, p *provider, edge graph.Edge) {
	attributes := cloud.Snake{Value: step.Attributes}
	// The plan shows no ignore_changes, and shows collections that the code never sets.
	ignored := []string{"*"}
	if kuberes.Handles(step.Type) {
		resource := p.kubernetesResource(step.Type, step.Address, attributes)
		resource.Ignored = ignored
		kuberes.Declare(d.ctx, resource, edge)
		return
	}
	resource := &cloud.Resource{
		Type: d.ev.Catalog().Type(step.Type), Attributes: attributes, Origin: d.ev.origin(step.Address), Unit: d.ev.id,
		Account: p.account(), Region: p.region(), ID: step.ImportID, Imported: step.ImportID != nil, Ignored: ignored,
	}
	if step.Before.IsSet() {
		resource.Before = cloud.Snake{Value: step.Before}
	}
	if resource.Type.Assigned {
		resource.ID = resource.ID.Or(step.Attributes.Get("id").Or(nil))
	}
	if effective := step.Attributes.Get("tags_all").
		Or(step.Attributes.Get("terraform_labels")); effective.Kind() == value.Map {
		resource.Attributes = cloud.Overlay{
			Values: map[string]*value.Value{resource.Type.Tags: effective}, Under: attributes,
		}
	}
	d.declareCloud(p, resource, edge)
}
