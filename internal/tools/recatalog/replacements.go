package main

import (
	"errors"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ownlint/ownlint/internal/catalog"
)

// A finding is one row of the table of replacements. catalog.Argument explains the words.
type finding struct {
	name, fallback string
	traits, edits  []string
	// refusal is set when the provider gave no verdict on a change of value.
	refusal error
}

func (f *finding) mark(trait string, holds bool) {
	if holds {
		f.traits = append(f.traits, trait)
	}
}

func (f *finding) note(edit string, v verdict) {
	if v == replaced {
		f.edits = append(f.edits, edit)
	}
}

// survey returns the arguments of a block that can force a replacement or got no verdict, and the blocks around them.
func (p *prober) survey(block *tfjson.SchemaBlock, prefix string, base body) []finding {
	var found []finding
	bare := p.create(base)
	for _, name := range slices.Sorted(maps.Keys(block.Attributes)) {
		if attribute := block.Attributes[name]; isArgument(prefix+name, attribute) {
			if f := p.argument(prefix+name, attribute, base, bare); len(f.edits) > 0 || f.refusal != nil {
				found = append(found, f)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		if prefix+name == "timeouts" {
			continue
		}
		nested := block.NestedBlocks[name]
		one := base.with(prefix+name, cty.NumberIntVal(int64(max(1, base.count(prefix+name, nested)))))
		own := p.block(prefix+name, nested, base, one)
		inner := p.survey(nested.Block, prefix+name+".", one)
		if len(own.edits) > 0 || len(inner) > 0 {
			found = append(append(found, own), inner...)
		}
	}
	return found
}

func (p *prober) block(name string, nested *tfjson.SchemaBlockType, base, one body) finding {
	f := finding{name: name, traits: []string{catalog.TraitBlock}}
	f.mark(catalog.TraitUnordered, nested.NestingMode == tfjson.SchemaNestingModeSet)
	with := p.create(one)
	if nested.MinItems == 0 {
		none := base.with(name, cty.Zero)
		without, removing := p.create(none), p.edit(with, none)
		// A provider that does nothing when the block goes keeps what the cloud reports in its place.
		f.mark(catalog.TraitComputed,
			removing == unchanged || without != nil && !valueAt(without.planned, name).IsKnown())
		f.note(catalog.EditAdded, p.edit(without, one))
		f.note(catalog.EditRemoved, removing)
	}
	if count := one.count(name, nested); nested.NestingMode != tfjson.SchemaNestingModeSingle &&
		(nested.MaxItems == 0 || int(nested.MaxItems) > count) {
		more := one.with(name, cty.NumberIntVal(int64(count+1)))
		f.note(catalog.EditGrows, p.edit(with, more))
		f.note(catalog.EditShrinks, p.edit(p.create(more), one))
	}
	return f
}

// A trial plans edits between values of one argument. The empty text stands for the argument not being set.
type trial struct {
	*prober
	name     string
	of       cty.Type
	base     body
	made     map[string]*existing
	verdicts map[[2]string]verdict
}

func (t *trial) body(text string) body {
	if text == "" {
		return t.base.with(t.name, cty.NullVal(t.of))
	}
	return t.base.with(t.name, sampleOf(t.of, text))
}

func (t *trial) existing(text string) *existing {
	if _, tried := t.made[text]; !tried {
		t.made[text] = t.create(t.body(text))
	}
	return t.made[text]
}

func (t *trial) change(from, to string) verdict {
	pair := [2]string{from, to}
	if _, asked := t.verdicts[pair]; !asked {
		t.verdicts[pair] = t.edit(t.existing(from), t.body(to))
	}
	return t.verdicts[pair]
}

// argument takes the resource that base makes, to save making it again.
func (p *prober) argument(name string, attribute *tfjson.SchemaAttribute, base body, bare *existing) finding {
	t := &trial{p, name, attribute.AttributeType, base, map[string]*existing{}, map[[2]string]verdict{}}
	f := finding{name: name}
	f.mark(catalog.TraitUnordered, t.of.IsSetType())
	f.mark(catalog.TraitSecret, attribute.Sensitive)
	if _, preset := base[name]; !preset && !attribute.Required {
		t.made[""] = bare
	}
	if !attribute.Required && t.existing("") != nil {
		unset := valueAt(t.existing("").planned, name)
		f.mark(catalog.TraitComputed, !unset.IsKnown())
		if text, err := convert.Convert(unset, cty.String); err == nil && text.IsKnown() && !text.IsNull() {
			f.fallback = text.AsString()
		}
	}
	if choices := p.samplingOf(name).choices; len(choices) > 0 {
		t.tryChoices(&f, choices, !attribute.Required)
	} else {
		t.tryForms(&f, !attribute.Required)
	}
	if slices.Contains(f.edits, catalog.EditChanged) && t.of == cty.String {
		f.mark(catalog.TraitAnyCase, t.ignoresCase())
	}
	if i := slices.Index(f.edits, catalog.EditChanged); i >= 0 && t.takesMoreItems() {
		f.edits[i] = catalog.EditShrinks
	}
	return f
}

// takesMoreItems reports whether a list or set can gain an item in place.
func (t *trial) takesMoreItems() bool {
	texts := slices.DeleteFunc(slices.Sorted(maps.Keys(t.made)), func(text string) bool {
		return text == "" || t.made[text] == nil
	})
	if len(texts) < 2 || !t.of.IsListType() && !t.of.IsSetType() {
		return false
	}
	both := collect(t.of, slices.Concat(itemsOf(sampleOf(t.of, texts[0])), itemsOf(sampleOf(t.of, texts[1]))))
	return t.edit(t.made[texts[0]], t.base.with(t.name, both)) == updated
}

func (t *trial) ignoresCase() bool {
	for _, text := range slices.Sorted(maps.Keys(t.made)) {
		other := strings.ToUpper(text)
		if other == text {
			other = strings.ToLower(text)
		}
		if t.made[text] != nil && other != text {
			v := t.change(text, other)
			return v == unchanged || v == updated
		}
	}
	return false
}

func (t *trial) tryForms(f *finding, optional bool) {
	for _, pair := range t.samplingOf(t.name).forms {
		up, down := t.change(pair[0], pair[1]), t.change(pair[1], pair[0])
		if up == refused && down == refused {
			if errors.Is(t.refusal, errCrashed) {
				break // starting it again takes seconds
			}
			continue
		}
		switch {
		case up == replaced && down == replaced:
			f.note(catalog.EditChanged, replaced)
		case pair[0][0] <= '9':
			f.note(catalog.EditGrows, up)
			f.note(catalog.EditShrinks, down)
		}
		if optional {
			text := pair[0]
			if text == f.fallback {
				text = pair[1]
			}
			// Against a default, a verdict that depends on the direction says nothing of other values.
			if up == down || f.fallback == "" {
				f.note(catalog.EditAdded, t.change("", text))
				f.note(catalog.EditRemoved, t.change(text, ""))
			}
		}
		return
	}
	f.refusal = t.refusal
}

func (t *trial) tryChoices(f *finding, choices []string, optional bool) {
	choices = slices.DeleteFunc(slices.Clone(choices), func(text string) bool { return t.existing(text) == nil })
	// Each value is tried against the first. If any of those edits replaces, all are tried against all.
	replacing, sparing := t.tally(pairsOf(choices[:min(1, len(choices))], choices))
	if replacing > 0 {
		replacing, sparing = t.tally(pairsOf(choices, choices))
	}
	switch {
	case replacing > 0 && sparing == 0:
		f.note(catalog.EditChanged, replaced)
	case replacing > 0:
		f.edits = t.transitions(choices, choices)
	case sparing == 0:
		f.refusal = t.refusal
	}
	if !optional {
		return
	}
	var adding, removing [][2]string
	choices = slices.DeleteFunc(choices, func(text string) bool { return text == f.fallback })
	for _, text := range choices {
		adding, removing = append(adding, [2]string{"", text}), append(removing, [2]string{text, ""})
	}
	isFlag := t.of == cty.Bool // false is often the same as not set
	if replacing, sparing := t.tally(adding); replacing > 0 && sparing == 0 && !isFlag {
		f.note(catalog.EditAdded, replaced)
	} else {
		f.edits = append(f.edits, t.transitions([]string{""}, choices)...)
	}
	if replacing, sparing := t.tally(removing); replacing > 0 && sparing == 0 && !isFlag {
		f.note(catalog.EditRemoved, replaced)
	} else {
		f.edits = append(f.edits, t.transitions(choices, []string{""})...)
	}
}

// pairsOf returns the edits from each of some values to each of others, and back.
func pairsOf(some, others []string) [][2]string {
	var pairs [][2]string
	for _, one := range some {
		for _, other := range others {
			if one != other {
				pairs = append(pairs, [2]string{one, other}, [2]string{other, one})
			}
		}
	}
	return pairs
}

func (t *trial) tally(pairs [][2]string) (replacing, sparing int) {
	for _, pair := range pairs {
		switch t.change(pair[0], pair[1]) {
		case replaced:
			replacing++
		case unchanged, updated:
			sparing++
		}
	}
	return replacing, sparing
}

// transitions spells the edits that replace as A|B>C|D, joining the values from which the same ones do.
func (t *trial) transitions(from, to []string) []string {
	sources := map[string][]string{}
	for _, old := range from {
		targets := slices.DeleteFunc(slices.Clone(to), func(now string) bool {
			return now == old || t.change(old, now) != replaced
		})
		if len(targets) > 0 {
			joined := strings.Join(targets, "|")
			sources[joined] = append(sources[joined], old)
		}
	}
	var edits []string
	for _, targets := range slices.Sorted(maps.Keys(sources)) {
		edits = append(edits, strings.Join(sources[targets], "|")+">"+targets)
	}
	return edits
}
