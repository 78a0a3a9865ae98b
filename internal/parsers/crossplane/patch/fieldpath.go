package patch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// A Path leads from a value to one inside it.
type Path []step

type step struct {
	key string
	// index is negative for a map key.
	index int
}

const wildcard = "*"

// ParsePath reads a path. It reports false for one that Crossplane would refuse.
func ParsePath(text string) (Path, bool) {
	var path Path
	for text != "" && len(path) < limits.Nesting {
		next, rest, ok := cutStep(text)
		if !ok || rest == "." {
			return nil, false
		}
		path, text = append(path, next), strings.TrimPrefix(rest, ".")
	}
	return path, len(path) > 0 && text == ""
}

func cutStep(text string) (next step, rest string, ok bool) {
	if inner, bracketed := strings.CutPrefix(text, "["); bracketed {
		key, rest, closed := strings.Cut(inner, "]")
		if index, err := strconv.Atoi(key); err == nil && index >= 0 {
			return step{key, index}, rest, closed && index <= limits.FieldIndex
		}
		return step{strings.Trim(key, `'"`), -1}, rest, closed && key != ""
	}
	end := strings.IndexAny(text, ".[]")
	if end < 0 {
		end = len(text)
	}
	return step{text[:end], -1}, text[end:], end > 0
}

// PathOf returns the path of map keys.
func PathOf(keys ...string) Path {
	path := make(Path, len(keys))
	for i, key := range keys {
		path[i] = step{key, -1}
	}
	return path
}

// Item returns the path of one item of the list that p leads to.
func (p Path) Item(index int) Path { return append(slices.Clip(p), step{strconv.Itoa(index), index}) }

// Join returns the path that goes on from p by map keys.
func (p Path) Join(keys ...string) Path { return slices.Concat(p, PathOf(keys...)) }

// Keys returns the keys and indexes, in order.
func (p Path) Keys() []string {
	keys := make([]string, len(p))
	for i, next := range p {
		keys[i] = next.key
	}
	return keys
}

// Get returns what the path leads to: nil when that is absent, and unknown when it might be there.
func (p Path) Get(v *value.Value) *value.Value {
	for _, next := range p {
		if next.index >= 0 && next.index < len(v.Items()) {
			v = v.Items()[next.index]
		} else {
			v = v.Get(next.key)
		}
	}
	return v
}

// Update returns a copy of v in which change has replaced what the path leads to. Maps and lists are
// made on the way, and [*] stands for every item or entry that is there.
func (p Path) Update(v *value.Value, change func(old *value.Value) *value.Value) *value.Value {
	if len(p) == 0 {
		return change(v)
	}
	next, rest := p[0], p[1:]
	switch {
	case next.key == wildcard:
		return rest.updateAll(v, change)
	case next.index < 0:
		return v.With(rest.Update(v.Get(next.key), change), next.key)
	}
	items := slices.Clone(v.Items())
	for len(items) <= next.index {
		items = append(items, v.Get(next.key).Or(value.NewNull()))
	}
	items[next.index] = rest.Update(items[next.index], change)
	return listLike(v, items)
}

func (p Path) updateAll(v *value.Value, change func(*value.Value) *value.Value) *value.Value {
	if v.Kind() == value.List {
		items := make([]*value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = p.Update(item, change)
		}
		return listLike(v, items)
	}
	for key, item := range v.Fields() {
		v = v.With(p.Update(item, change), key)
	}
	return v
}

func listLike(old *value.Value, items []*value.Value) *value.Value {
	if old.IsOpen() {
		return value.NewList(items...).Opened()
	}
	return value.NewList(items...)
}

// Set returns a copy of v in which the path leads to leaf.
func (p Path) Set(v, leaf *value.Value) *value.Value {
	return p.Update(v, func(*value.Value) *value.Value { return leaf })
}
