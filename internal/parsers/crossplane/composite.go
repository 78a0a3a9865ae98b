package crossplane

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// The labels that Crossplane passes from a composite to all that it composes.
const (
	compositeLabel      = "crossplane.io/composite"
	claimNameLabel      = "crossplane.io/claim-name"
	claimNamespaceLabel = "crossplane.io/claim-namespace"
)

// A compositeJob is a claim, or a composite that no other composite makes.
type compositeJob struct{ Body *value.Value }

// Load implements load.Job.
func (j compositeJob) Load(ctx *load.Context) {
	e := newExpansion(ctx)
	root := e.applied(j.Body)
	e.declareConnectionSecret(root)
	checkUpdatePolicy(ctx, root)
	e.expand(root)
	e.declare()
}

func checkUpdatePolicy(ctx *load.Context, m *member) {
	xrd := definitionOf(ctx, m.body)
	policy := updatePolicy(m.body, xrd)
	m.pinned = policy.Text() == "Manual" || policy.IsUnknown()
	if m.pinned || revisionSelector(m.body, xrd).IsSet() {
		return
	}
	ctx.Violation(graph.Violation{Code: graph.AutomaticRevisions, At: m.edge.At()})
}

// expand adds what a claim or composite composes.
func (e *expansion) expand(m *member) {
	xrd := definitionOf(e.ctx, m.body)
	if m.body.Get("kind").Text() == xrd.claimKind() {
		m.claim = m.body
	}
	m.body = e.compositeOf(m, xrd)
	compositions, gap := selectCompositions(e.ctx, m.body, xrd)
	saved := e.savedFor(m)
	switch {
	case len(compositions) == 1:
		e.bind(m, compositions[0], xrd)
		e.compose(m, compositions[0], xrd, saved, nil)
	case saved != nil:
		e.adopt(m, saved.entries(), "", nil)
	default:
		gap.At, gap.Address = m.edge.At(), m.prefix()
		e.compositeGap(m, gap)
		for i, chosen := range compositions {
			choice := graph.Condition{
				Subject: e.ctx.Unit.ID + " composition of " + m.edge.Address, Equals: strconv.Itoa(i),
			}
			e.compose(m, chosen, xrd, nil, &choice)
		}
	}
}

// prefix starts the addresses of what a composite composes.
func (m *member) prefix() string {
	if m.composite == nil {
		return ""
	}
	return m.edge.Address
}

// compose runs one Composition. choice is set when the composite may use another instead.
func (e *expansion) compose(
	m *member, chosen load.Published, xrd definition, saved *savedRender, choice *graph.Condition,
) {
	e.ctx.Use(sourceOf(chosen))
	composition := newComposition(e.ctx, chosen)
	result := e.run(m, composition, xrd)
	if saved != nil && result.unread {
		result.entries, result.gaps = saved.completing(result), nil
	}
	for _, gap := range result.gaps {
		e.compositeGap(m, gap)
	}
	m.body = result.composite
	e.adopt(m, result.entries, composition.at.Path, choice)
}

// compositeGap records a gap in what a composite makes, so that a change to the composite is known to be unchecked.
func (e *expansion) compositeGap(m *member, gap graph.Gap) {
	if e.ctx.Comparing() && !gap.ValueOnly {
		gap.Inputs = m.body.Get("spec").Digest()
	}
	e.ctx.Gap(gap)
}

// adopt makes members of what a composite composes, and expands those that are composites.
func (e *expansion) adopt(composite *member, entries []entry, composedBy string, choice *graph.Condition) {
	for _, composed := range entries {
		if limit := e.limitReached(composite); limit != "" {
			e.ctx.Gap(graph.Gap{At: e.ctx.Unit.At, Cause: limit})
			return
		}
		m := &member{body: composed.body, composite: composite, altered: composed.altered ||
			composite.altered, edge: graph.Edge{
			Address:    addressOf(composite, composed.name),
			Locations:  slices.Compact(slices.Concat(composed.at, composite.edge.Locations)),
			ComposedBy: cmp.Or(composedBy, composite.edge.ComposedBy),
			Maybe:      composite.edge.Maybe || composed.maybe || choice != nil, When: composite.edge.When,
		}}
		if choice != nil {
			m.edge.When = append(slices.Clip(m.edge.When), *choice)
		}
		m.body = e.named(composite.body, m.body, m.edge.Address)
		e.byAddress[m.edge.Address] = m
		e.composed++
		// The Compositions below an unused one are unused too, and are checked by themselves.
		if !isComposite(e.ctx, m.body) {
			e.members = append(e.members, m)
		} else if !e.ctx.Unit.Template {
			e.expand(m)
		}
	}
}

func (e *expansion) limitReached(composite *member) string {
	depth := 0
	for m := composite; m != nil; m = m.composite {
		depth++
	}
	switch {
	case depth > limits.CompositeDepth:
		return "composites nest deeper than the limit of " + strconv.Itoa(limits.CompositeDepth)
	case e.composed >= limits.ComposedResources:
		return "a composite makes more resources than the limit of " + strconv.Itoa(limits.ComposedResources)
	default:
		return ""
	}
}

// addressOf follows the entry's name, by which Crossplane tracks a composed resource.
func addressOf(composite *member, name string) string {
	return strings.TrimPrefix(composite.prefix()+"."+name, ".")
}

// compositeOf returns the composite that Compositions see for a claim or composite.
func (e *expansion) compositeOf(m *member, xrd definition) *value.Value {
	body := cmp.Or(withDefaults(m.body, xrd.schema(m.body)), m.body)
	name := m.metadata("name").Or(e.unknown(m.edge.Address, "name"))
	switch {
	case m.claim != nil:
		namespace := m.metadata("namespace").Or(e.unknown(m.edge.Address, "namespace"))
		claim := value.NewMap().With(body.Get("apiVersion"), "apiVersion").
			With(body.Get("kind"), "kind").With(name, "name").With(namespace, "namespace")
		body = body.With(claim, "spec", "claimRef").With(nil, "spec", "writeConnectionSecretToRef").
			With(value.NewString(xrd.compositeKind()), "kind").With(nil, "metadata", "namespace").
			With(name, "metadata", "labels", claimNameLabel).With(namespace, "metadata", "labels", claimNamespaceLabel)
		name = body.Get("spec", "resourceRef", "name").
			Or(value.NewString(name.Raw() + "-" + e.unknown(m.edge.Address, "suffix").Raw()))
	case xrd.isNamespaced():
		body = body.With(m.metadata("namespace").Or(e.unknown("", "namespace")), "metadata", "namespace")
	case xrd.body != nil:
		body = body.With(nil, "metadata", "namespace")
	}
	return body.With(name, "metadata", "name").With(e.unknown(m.edge.Address, "uid"), "metadata", "uid").
		With(body.Get("metadata", "labels", compositeLabel).Or(name), "metadata", "labels", compositeLabel)
}

// named gives a composed object what Crossplane adds to its metadata.
func (e *expansion) named(composite, body *value.Value, address string) *value.Value {
	if body.Get("metadata", "name").Or(nil) == nil {
		body = body.With(e.unknown(address, "name"), "metadata", "name")
	}
	if namespace := composite.Get("metadata", "namespace"); namespace.IsSet() {
		body = body.With(namespace, "metadata", "namespace")
	}
	for _, label := range []string{compositeLabel, claimNameLabel, claimNamespaceLabel} {
		if text := composite.Get("metadata", "labels", label); text.IsSet() {
			body = body.With(text, "metadata", "labels", label)
		}
	}
	return body
}
