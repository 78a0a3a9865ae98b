package terraform

import (
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// A slot holds one value of an instance. Its name starts with a dot for what the block sets, and with a space for
// what expressions see.
type slot struct {
	name memoName
	memo lang.Memo
	// exported is the last conversion of the value, and source is what it was made from.
	source   *lang.Value
	exported *value.Value
}

// slots holds the first few in a list, since a map for each instance would cost more than its values.
type slots struct {
	few  []*slot
	rest map[memoName]*slot
}

const fewSlots = 16

func (all *slots) get(name memoName) *slot {
	for _, s := range all.few {
		if s.name == name {
			return s
		}
	}
	if s := all.rest[name]; s != nil {
		return s
	}
	s := &slot{name: name}
	switch {
	case len(all.few) < fewSlots:
		all.few = append(all.few, s)
	case all.rest == nil:
		all.rest = map[memoName]*slot{name: s}
	default:
		all.rest[name] = s
	}
	return s
}

func (in *instance) once(name memoName, compute func() *lang.Value) *lang.Value {
	origin := func() string { return in.origin() + name.start + name.end }
	return in.module.ev.run.Once(&in.slots.get(name).memo, in.block.At, origin, compute)
}

// export converts a setting once, however often the catalogue's rules ask for it.
func (in *instance) export(name string, v *lang.Value) *value.Value {
	s := in.slots.get(memoName{".", name})
	if s.source != v || !v.IsSettled() {
		s.source, s.exported = v, v.Export(in.origin()+"."+name)
	}
	return s.exported
}
