package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// A verdict is a provider's answer to one edit.
type verdict int

const (
	refused verdict = iota
	unchanged
	updated
	replaced
)

// maxCrashes bounds the restarts that one type may cost.
const maxCrashes = 6

// A prober plans edits to one type of resource.
type prober struct {
	planner
	kind   string
	schema *tfjson.SchemaBlock
	whole  cty.Type
	// base is what every question sets.
	base      body
	useNull   bool
	samplings map[string]sampling
	crashes   int
	// refusal is the provider's last reason for giving no verdict.
	refusal error
}

// An existing resource is one as the provider would have made it.
type existing struct {
	planned, state, config cty.Value
	// drift lists what would force a replacement with no edit at all, since the state is made up.
	drift      []string
	driftKnown bool
}

func newProber(p planner, kind string, schema *tfjson.SchemaBlock, s setup) (*prober, error) {
	pr := &prober{
		planner: p, kind: kind, schema: schema, whole: typeOf(schema), samplings: map[string]sampling{},
		base: bodyOf(schema, s.Arguments[kind]),
	}
	pr.learn(schema, "")
	for name, text := range s.Arguments[kind] {
		if values := strings.Split(text, "|"); len(values) == 2 && text[0] <= '9' {
			pr.samplings[name] = sampling{forms: [][]string{values}}
		} else if len(values) > 1 {
			pr.samplings[name] = sampling{choices: values}
		}
	}
	// Some types take no empty text for a time or an ARN.
	for _, pr.useNull = range []bool{false, true} {
		if pr.edit(pr.create(pr.base), pr.base) != refused {
			return pr, nil
		}
	}
	return nil, fmt.Errorf("the provider refuses the smallest body: %w", pr.refusal)
}

func isArgument(name string, attribute *tfjson.SchemaAttribute) bool {
	return name != "id" && (attribute.Optional || attribute.Required) && !attribute.WriteOnly
}

// learn finds values for each argument, from the errors that the marker causes.
func (p *prober) learn(block *tfjson.SchemaBlock, prefix string) {
	for _, name := range slices.Sorted(maps.Keys(block.Attributes)) {
		attribute := block.Attributes[name]
		switch t := attribute.AttributeType; {
		case elementOf(t) == cty.Bool:
			p.samplings[prefix+name] = sampling{choices: []string{"false", "true"}}
		case elementOf(t) == cty.Number:
			p.samplings[prefix+name] = sampling{forms: [][]string{{"10", "20"}, {"2", "3"}, {"4800", "9600"}}}
		case elementOf(t) == cty.String && isArgument(prefix+name, attribute):
			marked := p.base.with(prefix+name, sampleOf(t, marker))
			p.samplings[prefix+name] = samplingFrom(name, p.validate(p.kind, p.config(marked)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		p.learn(block.NestedBlocks[name].Block, prefix+name+".")
	}
}

func (p *prober) samplingOf(name string) sampling {
	if s, learnt := p.samplings[name]; learnt {
		return s
	}
	return sampling{forms: textForms}
}

func (p *prober) config(b body) cty.Value {
	return b.value(p.schema, p.whole, "", 0, func(name string, t cty.Type, nth int) cty.Value {
		return sampleOf(t, p.samplingOf(name).nth(nth))
	})
}

func (p *prober) ask(prior, config cty.Value) (planned cty.Value, replacing []string, ok bool) {
	if p.crashes >= maxCrashes {
		return cty.NilVal, nil, false
	}
	proposed := config
	if !prior.IsNull() {
		proposed = propose(p.schema, prior, config)
	}
	planned, replacing, err := p.plan(p.kind, prior, proposed, config)
	if errors.Is(err, errCrashed) {
		p.crashes++
	}
	if err != nil {
		p.refusal = err
	}
	return planned, replacing, err == nil && !planned.IsNull()
}

// create returns nil when the provider refuses the body.
func (p *prober) create(b body) *existing {
	config := p.config(b)
	planned, _, ok := p.ask(cty.NullVal(p.whole), config)
	if !ok {
		return nil
	}
	state := applied(planned, p.useNull).AsValueMap()
	if _, hasID := state["id"]; hasID {
		state["id"] = cty.StringVal("alpha")
	}
	return &existing{planned: planned, state: cty.ObjectVal(state), config: config}
}

func (p *prober) edit(before *existing, after body) verdict {
	if before == nil {
		return refused
	}
	planned, replacing, ok := p.ask(before.state, p.config(after))
	if !ok {
		return refused
	}
	if len(replacing) > 0 && !before.driftKnown {
		_, before.drift, _ = p.ask(before.state, before.config)
		before.driftKnown = true
	}
	// Terraform disregards an attribute that is said to force a replacement and keeps its value.
	forces := func(name string) bool {
		top, _, _ := strings.Cut(name, ".")
		return name != "id" && !slices.Contains(before.drift, name) &&
			!planned.GetAttr(top).RawEquals(before.state.GetAttr(top))
	}
	switch {
	case slices.ContainsFunc(replacing, forces):
		return replaced
	case applied(planned, p.useNull).RawEquals(before.state):
		return unchanged
	default:
		return updated
	}
}
