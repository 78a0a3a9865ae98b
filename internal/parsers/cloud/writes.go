package cloud

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// everything is the pattern in [graph.Write.Keeps] that matches any member.
const everything = "*"

// inlineWrites lists the fields that an owner sets whole.
func (d declaration) inlineWrites(labels *graph.Labels) []graph.Write {
	var writes []graph.Write
	for _, collection := range d.Type.Sets {
		if d.KeepsDrift || d.ignores(collection.Field) || d.arePinned(collection.Bounds) ||
			d.anyHolds(collection.Unless) {
			continue
		}
		write := graph.Write{Field: collection.Field, Fix: collection.Fix}
		if collection.Yields {
			write.Yields = strings.Join(lists.Map(strings.Split(collection.Field, "."), d.formatAttribute), ".")
		}
		switch {
		case collection.Field == d.Type.Tags:
			write.Keeps = d.keptLabels(labels)
		case collection.Resets && d.ResetsOmitted && d.Attributes.Attribute(collection.Field).Or(nil) == nil:
			write.Implied, write.Fix, write.Yields = graph.ByOmission, "", collection.Field
		case !isProvablySet(d.Attributes.Attribute(collection.Field)):
			continue
		case collection.Keeps != "":
			write.Keeps, write.Value = d.kept([]string{collection.Keeps}, collection.Of)
		}
		writes = append(writes, write)
	}
	return writes
}

func (r *Resource) setsInline(field string) bool {
	return !r.KeepsDrift && !r.ignores(field) && isProvablySet(r.Attributes.Attribute(field))
}

// isProvablySet is false for an unknown value, which may be null, unless a provider computes it.
func isProvablySet(v *value.Value) bool {
	if _, computed := v.Ref(); computed {
		return true
	}
	return v.Or(nil) != nil && v.Kind() != value.Unknown && (!v.IsOpen() || v.Len() > 0 || v.Kind() == value.String)
}

func (r *Resource) arePinned(bounds []string) bool {
	if len(bounds) != 2 {
		return false
	}
	least, most := r.stated(bounds[0]), r.stated(bounds[1])
	return least != nil && most != nil && least.Term(r.Unit, bounds[0]) == most.Term(r.Unit, bounds[1])
}

func (r *Resource) keptLabels(labels *graph.Labels) []string {
	if labels.Open || r.ignores(r.Type.Tags+"_all") {
		return []string{everything}
	}
	keeps := slices.Clone(r.IgnoredLabels)
	for _, label := range labels.Pairs {
		keeps = append(keeps, label.Key)
	}
	for _, ignored := range r.Ignored {
		if attribute, key, ok := strings.Cut(ignored, "."); ok &&
			strings.HasPrefix(plainName(attribute), plainName(r.Type.Tags)) {
			keeps = append(keeps, key)
		}
	}
	return keeps
}

// kept returns the members that attributes list, and all of them as one text when they are known.
// BLOCK.ATTRIBUTE stands for that attribute of every such block.
func (d declaration) kept(attributes []string, kind string) (members []string, whole string) {
	for _, attribute := range attributes {
		block, inner, nested := strings.Cut(attribute, ".")
		list := d.stated(block)
		if list.IsOpen() {
			return []string{everything}, ""
		}
		for _, item := range itemsOf(list) {
			if nested {
				item = camelField(item, inner)
			}
			if _, isRef := item.Ref(); item.IsUnknown() && !isRef {
				return []string{everything}, ""
			}
			term := item.Term(d.Unit, d.Origin)
			if key, ok := d.resolve(catalog.Target{Type: kind}, item); kind != "" && ok {
				if isListedByID(d.catalog.Type(kind)) {
					members = append(members, membersWithID(key)...)
					continue
				}
				term = pathOf(key)
			}
			members = append(members, term.String())
		}
	}
	slices.Sort(members)
	return members, strings.Join(members, ",")
}

// isListedByID is true for members that have nothing but an assigned id to tell them apart.
func isListedByID(t *catalog.Type) bool { return t.Assigned && t.Parent != nil && t.Parent.Field != "" }

// membersWithID returns the members that an id may stand for, its own spelling first.
func membersWithID(key graph.Key) []string {
	switch {
	case key.Name.Family == madeFamily:
		return []string{madeFamily + " " + key.Name.Text}
	case key.Name.IsLiteral(): // any member whose id is yet unknown may have this one
		return []string{key.Name.Text, madeFamily + " " + everything}
	default:
		return []string{everything}
	}
}

// memberships returns the edges by which a resource writes to others.
func (d declaration) memberships(owner *graph.Edge) []graph.Edge {
	var edges []graph.Edge
	for _, membership := range d.Type.Writes {
		if !d.applies(membership) {
			continue
		}
		for _, target := range d.targetsOf(membership) {
			edge := beside(owner, target)
			edge.Classes = d.catalog.Type(target.Kind).Classes
			if membership.Uses {
				edge.Verb = graph.Reads
			}
			writes := d.writes(membership, owner)
			// One declaration has one edge to a resource, however many of its fields it writes.
			if i := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.Key == target }); i >= 0 {
				edges[i].Writes = append(edges[i].Writes, writes...)
				continue
			}
			edge.Writes = writes
			edges = append(edges, edge)
		}
	}
	return edges
}

func (d declaration) applies(membership catalog.Membership) bool {
	for alternatives, wanted := range membership.When {
		if !slices.ContainsFunc(strings.Split(alternatives, "|"), func(attribute string) bool {
			v := d.attribute(attribute)
			return v.Text() == wanted || wanted == everything && v != nil
		}) {
			return false
		}
	}
	if membership.Inline && !d.setsInline(membership.Field) {
		return false
	}
	return !d.arePinned(membership.Bounds)
}

func (d declaration) targetsOf(membership catalog.Membership) []graph.Key {
	if membership.Via != "" {
		return d.targets(membership.Target)
	}
	parent, ok := d.parentKey()
	// What each account keeps for itself, such as its tags on a shared subnet, stays out of the owner's.
	if !ok || d.Type.Scope != catalog.ScopeParent && d.account().Compare(parent.Account) == graph.Different {
		return nil
	}
	return []graph.Key{parent}
}

// writes gives one write, or one for each entry of a JSON document's list when the members are kept
// in ATTRIBUTE.LIST[].KEY. The part is then read from the entry too.
func (d declaration) writes(membership catalog.Membership, owner *graph.Edge) []graph.Write {
	list, key, listed := strings.Cut(strings.Join(membership.Keeps, ""), "[].")
	if !listed {
		return []graph.Write{d.write(membership, owner)}
	}
	attribute, name, _ := strings.Cut(list, ".")
	documents, _ := value.ParseJSON([]byte(d.stated(attribute).Raw())) // what does not parse lists nothing
	membership.Keeps = []string{key}
	var writes []graph.Write
	for _, document := range documents {
		for _, entry := range document.Get(name).Items() {
			inner := *d.Resource
			inner.Attributes = Snake{entry}
			writes = append(writes, declaration{Resource: &inner, catalog: d.catalog}.write(membership, owner))
		}
	}
	return writes
}

func (d declaration) write(membership catalog.Membership, owner *graph.Edge) graph.Write {
	t := d.Type
	write := graph.Write{Field: membership.Field, Part: d.joinStated(membership.Part).String(), Fix: membership.Fix}
	if membership.Inline {
		return write
	}
	if membership.Keeps != nil {
		write.Keeps, write.Value = d.kept(membership.Keeps, membership.Of)
		write.Outsiders = d.hasOutsiders(membership)
		return write
	}
	member := membership.Member
	if member == nil && (t.Parent == nil || t.Parent.Via != "") {
		member = slices.DeleteFunc(slices.Clone(t.Parts), func(part string) bool {
			return part == membership.Via || membership.Via == "" && part == t.Parent.Via ||
				slices.Contains(membership.Part, part)
		})
	}
	if len(member) == 0 && isListedByID(t) && !owner.Key.Name.IsSymbol() {
		write.Member = membersWithID(owner.Key)[0]
	} else if len(member) > 0 || t.Assigned {
		write.Member = cmp.Or(d.joinStated(member).String(), owner.Address)
	}
	return write
}

func (d declaration) hasOutsiders(membership catalog.Membership) bool {
	via := membership.Via
	if via == "" {
		via = d.Type.Parent.Via
	}
	return membership.Outsiders != "" && wildcard.Match(membership.Outsiders, d.attribute(via).Text())
}

// autoscaling returns an edge for each field that the resource both sets and hands to an autoscaler.
func (d declaration) autoscaling(owner *graph.Edge) []graph.Edge {
	var edges []graph.Edge
	for _, collection := range d.Type.Sets {
		if !slices.ContainsFunc(owner.Writes, func(w graph.Write) bool { return w.Field == collection.Field }) {
			continue
		}
		tagged := owner.Labels != nil && slices.ContainsFunc(owner.Labels.Pairs, func(label graph.Label) bool {
			return slices.Contains(collection.MovedByTags, label.Key) && label.Value != "false"
		})
		switchedOn := slices.ContainsFunc(collection.MovedWhen, func(attribute string) bool {
			return !d.stated(attribute).IsUnknown() && d.anyHolds([]string{attribute})
		})
		if tagged || switchedOn {
			edge := beside(owner, owner.Key)
			// A tag only invites an autoscaler, which may not be installed.
			edge.Indirect, edge.Maybe = true, edge.Maybe || !switchedOn
			edge.Writes = []graph.Write{{Field: collection.Field, Member: "autoscaler"}}
			edges = append(edges, edge)
		}
	}
	return edges
}

// beside returns another edge of the same declaration.
func beside(owner *graph.Edge, key graph.Key) graph.Edge {
	return graph.Edge{
		Key: key, Verb: graph.Mutates, Address: owner.Address, Locations: owner.Locations, ScopeHint: owner.ScopeHint,
		ComposedBy: owner.ComposedBy, Maybe: owner.Maybe, When: owner.When,
	}
}

// creatorEntry returns the access entry that the cloud makes for whoever creates a cluster.
func (d declaration) creatorEntry(owner *graph.Edge) []graph.Edge {
	if d.Caller == nil {
		return nil
	}
	access := catalog.ClusterAccess()
	facts := access.Creator
	if d.Type.Kind != access.Cluster || !d.stated(facts.When).IsTrue() ||
		!slices.Contains(facts.Modes, d.stated(access.ModeField).Text()) {
		return nil
	}
	entry := d.other(facts.Type)
	entry.Attributes = Overlay{
		Values: map[string]*value.Value{
			facts.Cluster: Exported(d.Resource, owner.Key, "id"), facts.Principal: d.Caller(),
		},
	}
	edge := beside(owner, entry.namedKey())
	// Someone else may have created the cluster.
	edge.Verb, edge.Indirect, edge.Maybe, edge.LetGo = graph.Owns, true, true, facts.LetGo
	return []graph.Edge{edge}
}
