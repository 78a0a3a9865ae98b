package crossplane

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/crossplane/patch"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A composition is a Composition as it was applied.
type composition struct {
	body *value.Value
	at   graph.Location
	// written is the document in the file, whose lines an overlay's or chart's output may not keep.
	written *value.Value
}

func newComposition(ctx *load.Context, found load.Published) composition {
	c := composition{body: found.Body, at: found.Locations[0]}
	manifests := load.Get(ctx.Reader, kube.File(c.at.Path))
	for _, object := range manifests.Objects {
		if kindName(object.Body) == compositionKind &&
			(object.Locations[0].Line == c.at.Line ||
				c.written == nil && kube.NameOf(object.Body) == kube.NameOf(c.body)) {
			c.written = object.Body
		}
	}
	return c
}

// place returns where a part of the Composition is written, or else where the whole is.
func (c composition) place(path patch.Path) graph.Location {
	if part := path.Get(c.written); part.Line() > 0 {
		return part.In(c.at.Path)
	}
	return c.at
}

// An entry is one resource that a Composition asks for.
type entry struct {
	name           string
	body           *value.Value
	at             []graph.Location
	maybe, altered bool
}

// An outcome is what a Composition makes of a composite.
type outcome struct {
	entries   []entry
	composite *value.Value
	gaps      []graph.Gap
	// unread is true when a step could not be evaluated, and unreadAt is the first such.
	unread   bool
	unreadAt graph.Location
}

func (o *outcome) find(name string) *entry {
	if i := slices.IndexFunc(o.entries, func(e entry) bool { return e.name == name }); i >= 0 {
		return &o.entries[i]
	}
	return nil
}

func (o *outcome) put(composed entry) {
	if held := o.find(composed.name); held != nil {
		*held = composed
	} else {
		o.entries = append(o.entries, composed)
	}
}

func (o *outcome) digest() string {
	digests := []string{o.composite.Digest()}
	for _, composed := range o.entries {
		digests = append(digests, composed.name, composed.body.Digest())
	}
	return strings.Join(digests, " ")
}

// run reconciles a composite until nothing changes. Each pass observes what the last one made. What
// only some passes ask for hangs on observed state, and so may exist.
func (e *expansion) run(m *member, c composition, xrd definition) outcome {
	var all, last outcome
	last.composite = m.body
	for i := range limits.CompositionPasses {
		p := &pass{
			expansion: e, member: m, composition: c, xrd: xrd, observed: last,
			outcome: outcome{composite: last.composite},
		}
		p.runSteps()
		if i > 0 && p.unread && !last.unread {
			// The observed state that is made up here did not satisfy a template. What it printed before stands.
			all.gaps, all.unread, all.unreadAt = p.gaps, true, p.unreadAt
			break
		}
		all.absorb(p.outcome, i == 0)
		if p.digest() == last.digest() {
			break
		}
		last = p.outcome
	}
	return all
}

func (o *outcome) absorb(next outcome, first bool) {
	for i, held := range o.entries {
		o.entries[i].maybe = held.maybe || next.find(held.name) == nil
	}
	for _, composed := range next.entries {
		held := o.find(composed.name)
		composed.maybe = composed.maybe || held == nil && !first || held != nil && held.maybe
		o.put(composed)
	}
	o.composite, o.gaps, o.unread, o.unreadAt = next.composite, next.gaps, next.unread, next.unreadAt
}

// A pass is one reconciliation of a composite.
type pass struct {
	*expansion
	member      *member
	composition composition
	xrd         definition
	observed    outcome

	outcome
	environment *value.Value
	// context holds what steps pass to each other, but for the environment.
	context *value.Value
}

func (p *pass) runSteps() {
	spec := patch.PathOf("spec")
	steps := p.composition.body.Get("spec", "pipeline").Items()
	p.loadEnvironment(spec.Join("environment"))
	if len(steps) == 0 || p.composition.body.Get("spec", "mode").Text() == "Resources" {
		p.patchAndTransform(spec, true)
		return
	}
	for i, step := range steps {
		p.runStep(step, spec.Join("pipeline").Item(i))
	}
}

// runStep tells functions by their input, since each cluster may install them under any name.
func (p *pass) runStep(step *value.Value, path patch.Path) {
	function := step.Get("functionRef", "name").Text()
	input := path.Join("input")
	switch group, _ := kube.GroupKind(step.Get("input")); strings.TrimSuffix(group, ".fn.crossplane.io") {
	case "pt":
		p.patchAndTransform(input, false)
	case "gotemplating":
		p.runTemplate(input)
	case "environmentconfigs":
		p.loadEnvironment(input.Join("spec"))
	case "cel":
		for i := range p.entries {
			p.entries[i].maybe = true
		}
	case "autoready", "extra-resources", "sequencer", "function-status-transformer":
	default:
		if !strings.Contains(function, "auto-ready") {
			p.skipStep(p.composition.place(path.Join("functionRef")), "function cannot be evaluated",
				cmp.Or(function, "one with no name"))
		}
	}
}

// skipStep records a step that may have composed anything, and changed whatever came before it.
func (p *pass) skipStep(at graph.Location, cause, source string) {
	gap := graph.Gap{
		At: at, Cause: cause, Source: source, Fix: "save the output of crossplane render in the tree",
		Address: p.member.prefix(),
	}
	if p.ctx.Unit.Template {
		gap.Fix = "add a claim or composite that uses the Composition, with its output of crossplane render if need be"
	}
	p.gaps = append(p.gaps, gap)
	if !p.unread {
		p.unread, p.unreadAt = true, at
	}
	for i := range p.entries {
		p.entries[i].altered = true
	}
	open := value.NewMap().Opened()
	p.composite = p.composite.With(open.Merge(p.composite.Get("status").Or(nil)), "status")
	p.environment, p.context = open.Merge(p.environment), open.Merge(p.context)
}

// observe returns a field of a composed resource once it exists. What its entry does not set is
// unknown, and stays a reference to the resource.
func (p *pass) observe(composed *entry, path patch.Path) *value.Value {
	address := addressOf(p.member, composed.name)
	if set := path.Get(p.named(p.composite, composed.body, address)); set.IsSet() {
		return set
	}
	standIn := p.unknown(address, strings.Join(path.Keys(), " "))
	p.sightings[standIn.Raw()] = sighting{address, path}
	return standIn
}
