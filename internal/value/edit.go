package value

import "slices"

// With returns a copy in which the keys lead to leaf, with maps made on the way. A nil leaf removes
// the last key. An unknown value on the way becomes an open map.
func (v *Value) With(leaf *Value, keys ...string) *Value {
	if len(keys) == 0 {
		return leaf
	}
	if leaf == nil && v.Kind() != Map {
		return v
	}
	changed := &Value{kind: Map, open: v.IsUnknown()}
	if v.Kind() == Map {
		*changed = *v
		changed.fields = slices.Clone(v.fields)
	}
	child := v.field(keys[0]).With(leaf, keys[1:]...)
	switch i := slices.IndexFunc(changed.fields, func(f Field) bool { return f.Key == keys[0] }); {
	case i >= 0 && child == nil:
		changed.fields = slices.Delete(changed.fields, i, i+1)
	case i >= 0:
		changed.fields[i].Value = child
	case leaf != nil:
		changed.fields = append(changed.fields, Field{keys[0], child})
	}
	return changed
}

// Merge lays over on top of v. Maps merge key by key, and anything else in over replaces. When either
// is unknown and the other is a map, the known keys stay and the result is open; under an unknown
// over, their values are unknown.
func (v *Value) Merge(over *Value) *Value {
	switch {
	case over == nil:
		return v
	case v.Kind() == Map && over.IsUnknown():
		over = NewMap().Opened()
	case over.kind == Map && v.IsUnknown():
		return over.Opened()
	case v.Kind() != Map || over.kind != Map:
		return over
	}
	merged := v.edited(func(c *Value) { c.open, c.fields = v.open || over.open, make([]Field, 0, v.Len()+over.Len()) })
	index := make(map[string]int, len(v.fields))
	for i, field := range v.fields {
		index[field.Key] = i
		merged.fields = append(merged.fields, Field{field.Key, field.Value.Merge(over.field(field.Key))})
	}
	for _, field := range over.fields {
		if _, held := index[field.Key]; !held {
			merged.fields = append(merged.fields, field)
		}
	}
	return merged
}

// MapStrings returns a copy in which change has been applied to every string, map keys excepted.
func (v *Value) MapStrings(change func(*Value) *Value) *Value {
	switch v.Kind() {
	case String:
		return change(v)
	case List:
		return v.edited(func(c *Value) {
			c.items = make([]*Value, len(v.items))
			for i, item := range v.items {
				c.items[i] = item.MapStrings(change)
			}
		})
	case Map:
		return v.edited(func(c *Value) {
			c.fields = make([]Field, len(v.fields))
			for i, field := range v.fields {
				c.fields[i] = Field{field.Key, field.Value.MapStrings(change)}
			}
		})
	default:
		return v
	}
}

// Only returns a map with some of its keys.
func (v *Value) Only(keys ...string) *Value {
	var fields []Field
	for key, item := range v.Fields() {
		if slices.Contains(keys, key) {
			fields = append(fields, Field{key, item})
		}
	}
	return NewMap(fields...)
}
