package arm

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/eval"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/pipeline"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

// A declarer adds the instances of one evaluation to the unit.
type declarer struct {
	*eval.Evaluator
	ctx       *load.Context
	mode      pipeline.Mode
	modeAt    graph.Location
	instances []*eval.Instance
	// owners and keys are by id, in lower case.
	owners map[string]*eval.Instance
	keys   map[string]graph.Key
}

func newDeclarer(ctx *load.Context, request eval.Request) *declarer {
	d := &declarer{
		Evaluator: eval.New(ctx.Reader, request), ctx: ctx, owners: map[string]*eval.Instance{},
		keys: map[string]graph.Key{},
	}
	d.instances = d.Instances()
	for _, in := range d.instances {
		if in.Module == nil && !in.Existing {
			d.owners[strings.ToLower(in.ID().String())] = in
		}
	}
	return d
}

// An outcome is what a declaration comes to.
type outcome struct {
	key   graph.Key
	maybe bool
}

func (d *declarer) outcomes() map[string]outcome {
	outcomes := map[string]outcome{}
	for _, in := range d.instances {
		if in.Module == nil {
			maybe, _ := in.Doubt()
			outcomes[in.Address] = outcome{d.keyOfInstance(in), maybe}
		}
	}
	return outcomes
}

func (d *declarer) keyOfInstance(in *eval.Instance) graph.Key {
	if in.Existing {
		return d.keyOf(in.ID())
	}
	return cloud.Identify(d.ctx.Catalog(), d.commonForm(in.ID(), in.Property, in.Address))
}

func (d *declarer) declareAll(presumes func(*eval.Instance, graph.Key) bool) {
	if d.mode == pipeline.Complete && d.Target.Group != "" {
		d.declareSweep()
	}
	for _, in := range d.instances {
		edge := graph.Edge{Address: in.Address, Locations: in.Locations()}
		edge.Maybe, edge.When = in.Doubt()
		if in.Module != nil {
			d.declareUnread(in, edge)
			continue
		}
		edge.Key = d.keyOfInstance(in)
		edge.Presumed = presumes(in, edge.Key)
		if list := catalog.ARMTypeNamed(in.ID().Last().Type).Each; list != "" && !in.Existing {
			d.declareEach(in, list, edge)
		} else {
			d.declare(in, edge)
		}
	}
}

// declareSweep adds the write by which complete mode deletes whatever else is in the group, whoever owns it.
func (d *declarer) declareSweep() {
	chain := []graph.Location{d.ctx.Unit.At}
	if !d.modeAt.IsZero() {
		chain = []graph.Location{d.modeAt, d.ctx.Unit.At}
	}
	d.ctx.Edge(graph.Edge{
		Key: d.keyOf(d.Target), Verb: graph.Reads, Address: "complete mode", Locations: chain,
		Writes: []graph.Write{{Field: catalog.GroupContents, Fix: catalog.Deletion("arm-group").LetGo}},
	})
}

func (d *declarer) declare(in *eval.Instance, edge graph.Edge) {
	id := in.ID()
	facts := catalog.ARMTypeNamed(id.Last().Type)
	r := d.commonForm(id, in.Property, in.Address)
	r.ID, r.Lookup = value.NewUnknown("").Naming(edge.Key), in.Existing
	if r.Lookup {
		r.Type = d.ctx.Catalog().Type(edge.Key.Kind)
		showKnownPart(cloud.Declare(d.ctx, r, edge))
		return
	}
	edge.Deletion = d.deletion(id, facts)
	edge.Within = d.containersOf(id)
	edge.CreateOnly = in.OnlyIfAbsent || facts.Implicit && isEmpty(in.Property("properties"))
	edge.Labels = &graph.Labels{Site: graph.LabelSite{Where: "the tags of each resource"}}
	if id.Last().Type == eval.GroupType {
		edge.Holds = &graph.Contents{Namespace: edge.Key.Name}
	}
	if len(facts.Variants) > 0 { // a reader does not say which it is
		plain := cloud.Identify(d.ctx.Catalog(), d.commonForm(id, nothing, in.Address))
		if plain != edge.Key {
			edge.AlsoKnownAs = []graph.Key{plain}
		}
	}
	owner := cloud.Declare(d.ctx, r, edge)
	showKnownPart(owner)
	if in.OnlyIfAbsent {
		owner.Writes = nil
	} else {
		d.describeInlineMembers(in, facts, owner)
	}
}

// showKnownPart spells '${prefix}-orders' as ?-orders, which says more than an address through several modules.
func showKnownPart(edge *graph.Edge) {
	pieces := value.SplitStandIns(edge.Key.Name.Text)
	known := strings.Join(pieces, "")
	if len(pieces) > 1 && strings.ContainsFunc(known, unicode.IsLetter) && !strings.ContainsAny(known, "</") {
		edge.WrittenName = strings.Join(pieces, "?")
	}
}

func isEmpty(v *value.Value) bool { return v.Len() == 0 && !v.IsOpen() }

// declareEach adds the members that an action such as accessPolicies/add puts into a collection.
func (d *declarer) declareEach(in *eval.Instance, list string, edge graph.Edge) {
	if strings.EqualFold(in.ID().Last().Name, "remove") {
		return
	}
	edge.CreateOnly = true
	for i, entry := range in.Property(strings.Split(list, ".")...).Items() {
		edge.Address = in.Address + "[" + strconv.Itoa(i) + "]"
		cloud.Declare(d.ctx, d.commonForm(in.ID(), entry.Get, edge.Address), edge)
	}
}

// describeInlineMembers says which members an inline list keeps, and adds the list that an old API takes for empty.
func (d *declarer) describeInlineMembers(in *eval.Instance, facts catalog.ARMType, owner *graph.Edge) {
	for _, collection := range facts.Collections {
		list := in.Property(strings.Split(facts.Attributes[collection.Field], ".")...)
		i := slices.IndexFunc(owner.Writes, func(write graph.Write) bool { return write.Field == collection.Field })
		switch version := in.Version(); {
		case i >= 0:
			owner.Writes[i].Keeps = d.members(list, collection.By)
		case list == nil && version != "" && version < collection.EmptiedBefore:
			owner.Writes = append(owner.Writes, graph.Write{Field: collection.Field, Fix: collection.Fix})
		}
	}
}

func (d *declarer) members(list *value.Value, by string) (members []string) {
	for _, item := range list.Items() {
		name := funcs.Select(item, value.NewString(by))
		if list.IsOpen() || item.IsOpen() {
			return []string{"*"}
		}
		members = append(members, d.Name(strings.ToLower(funcs.Spelling(name))).Term(d.Unit, "").String())
	}
	return members
}

// deletion says whether the deployment deletes a resource that has left it.
func (d *declarer) deletion(id eval.ID, facts catalog.ARMType) graph.Deletion {
	inTarget := d.Target.Group != "" && len(id.Segments) > 0 && id.Subscription == d.Target.Subscription &&
		strings.EqualFold(id.Group, d.Target.Group)
	switch {
	case d.mode == pipeline.Complete && inTarget && (len(id.Segments) == 1 || facts.Tracked):
		return catalog.Deletion("arm-complete")
	case d.mode == pipeline.DeleteAll, d.mode == pipeline.DeleteResources && len(id.Segments) > 0 &&
		!strings.EqualFold(id.Last().Type, eval.ManagementGroupType):
		return catalog.Deletion("arm-stack")
	default:
		return graph.Deletion{}
	}
}

// containersOf lists all that a resource lies in, from the nearest.
func (d *declarer) containersOf(id eval.ID) (keys []graph.Key) {
	for id = id.Above(); !id.IsTenant(); id = id.Above() {
		keys = append(keys, d.keyOf(id))
	}
	return keys
}

// declareUnread adds the edge that stands for whatever a module that was not read declares.
func (d *declarer) declareUnread(in *eval.Instance, edge graph.Edge) {
	edge.Key = graph.Key{Kind: "module", Name: graph.Symbol(d.Unit + " " + in.Address)}
	edge.Verb, edge.Opaque, edge.Source = graph.Owns, true, in.Unread
	edge.Deletion = d.deletion(in.ID(), catalog.ARMType{})
	if len(edge.Paths) == 0 {
		edge.Guards = []graph.Guard{{Name: string(d.mode) + " mode", Stops: []graph.Trigger{graph.Removal}}}
	} else {
		edge.Stateful = convention.SuggestsStore(in.Unread)
	}
	d.ctx.Edge(edge)
}
