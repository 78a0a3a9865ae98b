package terraform

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// A repetition is the meta-argument that decides a block's instances.
type repetition string

const (
	single  repetition = ""
	counted repetition = "count"
	keyed   repetition = "for_each"
)

func repetitionOf(block *config.Block) repetition {
	for _, kind := range []repetition{counted, keyed} {
		if block.Argument(string(kind)) != nil {
			return kind
		}
	}
	return single
}

// An expansion holds the instances of one block.
type expansion struct {
	module    *module
	block     *config.Block
	kind      repetition
	instances []*instance
	// done is false while the repetition is being evaluated.
	done bool
	// assumed is true when the repetition rests on an assumption.
	assumed bool
	// unlisted holds the instances that expressions ask for by a key although the keys are unknown.
	unlisted map[string]*instance
	whole    *lang.Value
	byIndex  map[string]*instance
}

func (m *module) expand(block *config.Block) *expansion {
	if x := m.expansions[block]; x != nil {
		return x
	}
	x := &expansion{module: m, block: block, kind: repetitionOf(block)}
	m.expansions[block] = x
	unkeyed := 0
	var elements []lang.Element
	x.assumed = m.ev.run.Assumes(func() { elements = x.elements() })
	for _, element := range x.planned(x.bounded(elements)) {
		in := x.newInstance(element)
		if in.index == address.AnyKey {
			unkeyed++
			if unkeyed > 1 {
				x.reindex(in, strconv.Itoa(unkeyed))
			}
		}
		x.instances = append(x.instances, in)
	}
	m.ev.instances += len(x.instances)
	x.done = true
	return x
}

func (x *expansion) address() string { return x.module.prefix + x.block.Address }

// holding returns the instance that has an address, or that it lies in, or nil.
func (x *expansion) holding(written string) *instance {
	if x.byIndex == nil {
		x.byIndex = map[string]*instance{}
		for _, in := range slices.Backward(x.instances) {
			x.byIndex[in.index] = in
		}
	}
	rest, ok := strings.CutPrefix(written, x.address())
	switch {
	case ok && strings.HasPrefix(rest, "["):
		return x.byIndex[address.InstanceKey.FindString(rest)]
	case ok && (rest == "" || rest[0] == '.'):
		return x.byIndex[""]
	default:
		return nil
	}
}

func (x *expansion) elements() []lang.Element {
	if x.kind == single && x.block.Argument("lifecycle", "enabled") == nil {
		return []lang.Element{{}}
	}
	env, origin := x.module.env, x.module.ev.origin(x.address()+" "+string(x.kind))
	switch x.kind {
	case counted:
		elements := env.Eval(x.block.Argument("count")).Turns(limits.TerraformCount)
		for i := range elements {
			elements[i].Key = elements[i].Key.Named(origin)
		}
		return elements
	case keyed:
		return keyedElements(env.Eval(x.block.Argument("for_each")).Named(origin))
	default:
		enabled := env.Eval(x.block.Argument("lifecycle", "enabled")).Named(origin)
		if truth, known := enabled.Bool(); known && !truth {
			return nil
		}
		return []lang.Element{{Maybe: enabled.IsUnknown(), When: enabled.Implies(true)}}
	}
}

// keyedElements returns the elements of a for_each. Those whose keys are unknown count as one that may
// exist, unless the keys are the ids of resources, which all differ.
func keyedElements(collection *lang.Value) []lang.Element {
	var identified, unknown []lang.Element
	elements := collection.Elements()
	known, seen := make([]lang.Element, 0, len(elements)), make(map[string]bool, len(elements))
	for _, element := range elements {
		// A list that a conditional would have made a set is keyed like one.
		if text, _ := element.Key.Text(); text != "" && !element.Key.IsString() || collection.IsList() {
			element.Key = element.Value
		}
		if id, isID := element.Key.AssignedID(); isID {
			if !seen[id] {
				identified, seen[id] = append(identified, element), true
			}
		} else if key, ok := element.Key.Text(); !ok {
			element.Maybe, unknown = true, append(unknown, element)
		} else if !seen[key] {
			element.Key, seen[key] = lang.String(key), true
			known = append(known, element)
		}
	}
	if len(identified) > 0 && len(unknown) <= 1 { // what is left stands for the set being open
		return append(known, identified...)
	}
	if len(unknown) > 2 {
		unknown = unknown[len(unknown)-1:]
	}
	return append(known, unknown[:min(1, len(unknown))]...)
}

// bounded puts one unknown element in the place of more than the limits allow.
func (x *expansion) bounded(elements []lang.Element) []lang.Element {
	ev := x.module.ev
	gap := graph.Gap{At: x.block.At, Address: x.address()}
	switch {
	case len(elements) > limits.TerraformCount:
		gap.Cause = fmt.Sprintf("block has more instances than the limit of %d", limits.TerraformCount)
	case len(elements) > 1 && ev.instances+len(elements) > limits.TerraformInstances:
		gap.Cause = tooManyInstances
	default:
		return elements
	}
	ev.gap(gap)
	return keyedElements(lang.Unknown(ev.origin(gap.Address + " instances")))
}

var tooManyInstances = fmt.Sprintf("unit has more instances than the limit of %d", limits.TerraformInstances)

func (x *expansion) newInstance(element lang.Element) *instance {
	m := x.module
	in := &instance{
		module: m, block: x.block, address: x.address(), env: m.env, maybe: element.Maybe, when: element.When,
	}
	switch x.kind {
	case counted:
		in.env = m.env.With("count", lang.Map(map[string]*lang.Value{"index": element.Key}))
	case keyed:
		in.env = m.env.With("each", element.Pair())
	case single:
	}
	if x.kind != single {
		in.key, in.index = element.Key, config.Index(element.Key)
		in.address += in.index
	}
	in.doubtful, in.assumed = element.Maybe, x.assumed || m.call != nil && m.call.assumed
	if m.call != nil {
		in.maybe, in.when = in.maybe || m.call.maybe, slices.Concat(in.when, m.call.when)
	}
	return in
}

// value returns the block as expressions see it.
func (x *expansion) value() *lang.Value {
	if !x.done {
		x.module.ev.gap(lang.CycleGap(x.block.At))
		return lang.Unknown("")
	}
	if x.whole == nil {
		x.whole = x.collect()
	}
	return x.whole
}

func (x *expansion) collect() *lang.Value {
	if x.kind == single {
		if len(x.instances) == 0 {
			return lang.Null
		}
		if in := x.instances[0]; in.doubtful {
			return in.value().Perhaps()
		}
		return x.instances[0].value()
	}
	var items []*lang.Value
	var sample *lang.Value
	entries, doubtful := map[string]*lang.Value{}, false
	for _, in := range x.instances {
		if key, known := in.key.Text(); known {
			items, entries[key] = append(items, in.value()), in.value()
		} else {
			sample = in.value()
		}
		doubtful = doubtful || in.doubtful
	}
	whole := lang.Map(entries)
	if x.kind == counted {
		whole = lang.List(items...)
	}
	switch {
	case sample != nil:
		return whole.Tentative(sample, x.unlistedInstance).Named(x.module.ev.origin(x.address()))
	case doubtful:
		return whole.Tentative(nil, nil).Named(x.module.ev.origin(x.address()))
	default:
		return whole
	}
}

// unlistedInstance keeps the instances that two keys select apart, although neither is declared.
func (x *expansion) unlistedInstance(key string) *lang.Value {
	if x.unlisted == nil {
		x.unlisted = map[string]*instance{}
		for _, in := range x.instances {
			x.unlisted[in.key.KeyText()] = in
		}
	}
	if x.unlisted[key] == nil {
		x.unlisted[key] = x.instanceAt(key)
	}
	return x.unlisted[key].value()
}

func (x *expansion) instanceAt(key string) *instance {
	element := lang.Element{
		Key: lang.FromDraft(key), Value: lang.Unknown(x.module.ev.origin(x.address() + " each " + key)), Maybe: true,
	}
	if index, err := strconv.Atoi(key); err == nil && x.kind == counted {
		element.Key = lang.Int(index)
	}
	in := x.newInstance(element)
	if in.index == address.AnyKey {
		x.reindex(in, strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(key))), 10))
	}
	return in
}

// reindex keeps addresses apart whose keys are unknown.
func (x *expansion) reindex(in *instance, mark string) {
	in.index = address.UnknownKey(mark)
	in.address = x.address() + in.index
}
