package crossplane

import (
	"regexp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

const externalName = "crossplane.io/external-name"

// declareCloud adds the cloud resource of a managed resource.
func (e *expansion) declareCloud(m *member) {
	e.identify(m)
	policy := policyOf(m.body, m.altered)
	edge := m.edge
	edge.Deletion = m.deletion(policy)
	edge.Adopts, edge.NeverReplaced = m.metadata("annotations", externalName).Text() != "", true
	edge.Maybe = edge.Maybe || policy.mayOnlyObserve
	edge.Labels = &graph.Labels{Site: m.labelSite("spec.forProvider." + m.kind.Field(m.kind.Type.Tags))}
	declared := cloud.Declare(e.ctx, m.resource, edge)
	if declared.Labels != nil {
		declared.Labels.Open = declared.Labels.Open || m.altered
	}
	m.kind.DropLabelsIfUntaggable(declared)
	m.keepSyncedArguments(declared.Fixed)
	e.guardByUsages(m, declared)
	if declared.Stateful && !policy.stated {
		violation := graph.Violation{Code: graph.UnstatedDeletion, Subject: declared.Resource(), At: declared.At()}
		if policy.listed {
			violation.Code = graph.UnstatedManagement
		}
		e.ctx.Violation(violation)
	}
	for _, key := range m.foreign {
		managed.Read(e.ctx, &m.edge, key)
	}
	if !e.ctx.Unit.Template {
		managed.Offer(e.ctx, m.target, m.edge.Locations)
	}
}

// keepSyncedArguments leaves those under forProvider. One under initProvider is not looked at again, and the name
// is compared as a part of the key.
func (m *member) keepSyncedArguments(fixed graph.Arguments) {
	initial := managed.Fields{Kind: m.kind, Spec: m.spec("initProvider")}
	synced := managed.Fields{Kind: m.kind, Spec: m.spec("forProvider")}
	for name := range fixed {
		if name == m.kind.Name || initial.Beside(name, "").IsSet() && !synced.Beside(name, "").IsSet() {
			fixed[name] = graph.Argument{}
		}
	}
}

// identify works out a member's key, once. It reports false while references lead back to the member.
func (e *expansion) identify(m *member) bool {
	if m.resource != nil {
		return !m.key.IsZero()
	}
	unit := e.ctx.Unit
	external := m.metadata("annotations", externalName).Or(nil)
	// initProvider holds what is set once and then left alone.
	fields := managed.Fields{Kind: m.kind, Spec: m.spec("initProvider").Or(nil).Merge(m.spec("forProvider").Or(nil))}
	fields.Name = external.Or(m.metadata("name"))
	if older := fields.Beside(m.kind.Name, ""); external == nil && older.Raw() != "" {
		fields.Name = older // older versions of some kinds take the name as a setting
	}
	settings := fields
	fields.Resolve = func(attribute string, set *value.Value) *value.Value {
		return e.resolve(m, settings, attribute, set)
	}
	m.resource = &cloud.Resource{
		Type: m.kind.Type, Attributes: fields, Origin: unit.ID + " " + m.edge.Address, Unit: unit.ID,
		Account: e.account(m), Region: unit.Target.Region.Or(e.ctx.Symbol("region of " + m.edge.Address)),
		Lookup: policyOf(m.body, m.altered).observes, Ignored: initOnly(m),
		Imported: external.Text() != "", FormatAttribute: m.kind.Field,
		AttributesUnder: []string{"spec", "forProvider"},
	}
	if m.kind.Name == "" {
		m.resource.ID = e.sighted(external)
	}
	m.key = cloud.Identify(e.ctx.Catalog(), m.resource)
	m.target.Key = m.key
	return true
}

// initOnly lists the collections that are only set at creation, and so fight with no other writer.
func initOnly(m *member) []string {
	var ignored []string
	kept := managed.Fields{Kind: m.kind, Spec: m.spec("forProvider")}
	for _, collection := range m.kind.Type.Sets {
		if !kept.Beside(collection.Field, "").IsSet() {
			ignored = append(ignored, collection.Field)
		}
	}
	return ignored
}

// asTarget describes a member to references. Until the member is identified, the key holds only its type.
func (m *member) asTarget() managed.Target {
	target := managed.Target{
		Name: m.metadata("name"), Labels: m.metadata("labels"), Key: graph.Key{Kind: m.kind.Type.Kind},
	}
	if providerOfObject(m.body).namespaced {
		target.Namespace = m.metadata("namespace")
	}
	return target
}

// resolve returns an attribute as the provider sees it once it has followed the references.
func (e *expansion) resolve(m *member, fields managed.Fields, attribute string, set *value.Value) *value.Value {
	if set.Or(nil) != nil {
		return e.sighted(set)
	}
	ref, selector := fields.Beside(attribute, "Ref"), fields.Beside(attribute, "Selector")
	if !ref.IsSet() && !selector.IsSet() {
		return set
	}
	reference := managed.Reference{
		From: m.kind.Type, Attribute: attribute, Namespace: ref.Or(selector).Get("namespace").Or(m.target.Namespace),
	}
	reference.Name = ref.Get("name").Or(nil)
	if reference.Name == nil {
		reference.Labels = selector.Get("matchLabels")
	}
	siblingsOnly := reference.Name == nil && selector.Get("matchControllerRef").IsTrue()
	if key, ok := e.follow(m, reference, siblingsOnly); ok {
		return reference.Value(key)
	}
	if name := reference.Name.Text(); name != "" {
		object := graph.Key{
			Kind: attribute, Name: graph.Literal(name), Scope: graph.Scope{Cluster: e.ctx.Unit.Target.Cluster},
		}
		object.Namespace = graph.Literal(reference.Namespace.Raw())
		return value.NewUnknown(m.kind.Type.Kind + " reference " + object.ID())
	}
	return value.NewUnknown("")
}

// follow looks among the unit's own members first.
func (e *expansion) follow(m *member, reference managed.Reference, siblingsOnly bool) (graph.Key, bool) {
	var matches []*member
	for _, other := range e.members {
		if other != m && other.kind != nil && (!siblingsOnly || other.composite == m.composite) &&
			reference.Matches(other.target) {
			matches = append(matches, other)
		}
	}
	if len(matches) == 1 && e.identify(matches[0]) {
		return matches[0].key, true
	}
	if len(matches) > 0 || siblingsOnly {
		return graph.Key{}, false
	}
	key, found := reference.Find(e.ctx)
	if found && !slices.Contains(m.foreign, key) {
		m.foreign = append(m.foreign, key)
	}
	return key, found
}

// sighted turns the stand-in for an observed field back into a reference to the resource.
func (e *expansion) sighted(v *value.Value) *value.Value {
	for range limits.CompositeDepth {
		seen, ok := e.sightings[v.Raw()]
		other := e.byAddress[seen.address]
		if !ok || other == nil {
			break
		}
		if other.kind != nil {
			return e.exported(other, seen, v)
		}
		// A nested composite passes on what it observed in turn.
		v = seen.path.Get(other.body).Or(v)
	}
	return v
}

// identifying matches the observed fields that name a resource.
var identifying = regexp.MustCompile(`^(id|name|.*/external-name|\w*(?i:arn))$`)

func (e *expansion) exported(m *member, seen sighting, standIn *value.Value) *value.Value {
	keys := seen.path.Keys()
	field := keys[len(keys)-1]
	switch {
	case !identifying.MatchString(field) || !e.identify(m):
		return standIn
	case field == externalName && m.kind.Name != "":
		return m.resource.Attributes.Attribute(m.kind.Name).Naming(m.key)
	case field == "id" || field == "arn":
		return cloud.Exported(m.resource, m.key, field)
	default:
		return standIn.Naming(m.key)
	}
}
