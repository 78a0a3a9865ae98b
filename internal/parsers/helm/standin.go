package helm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// A mode says what takes the place of unknown values in one pass over a chart.
type mode int

const (
	// primary gives the objects. Unknown text is a stand-in, and unknown switches are on.
	primary mode = iota
	// varied has other text, numbers and times. What differs from primary is unknown.
	varied
	// emptied has nothing for unknown values, and lookups succeed. What it lacks may not exist.
	emptied
)

// standIns makes the text that takes the place of unknown values in one pass.
type standIns struct {
	Mode mode
	// Origin is unique to the release in the whole graph.
	Origin string
}

// encounters says what a pass has met, and so which further passes are needed.
type encounters struct{ Unknown, Random, Lookup, Open bool }

// A pass is one render of a release.
type pass struct {
	standIns
	chart *localChart
	// standsFor maps stand-ins back to the unknown inputs whose place they take.
	standsFor map[string]*value.Value
	met       encounters
}

func (p standIns) standIn(origin string) string {
	text := value.StandIn(origin)
	if p.Mode == varied {
		// No part may be the same, as a template may cut the text short at either end.
		return "z" + strings.Map(func(char rune) rune { return 'g' + char%19 }, text) + "z"
	}
	return text
}

func (p standIns) text(origin string) string {
	if p.Mode == emptied {
		return ""
	}
	return p.standIn(origin)
}

// name spells a release's name or namespace, which is never empty.
func (p *pass) name(term graph.Term) string {
	if term.IsLiteral() {
		return term.Text
	}
	text := p.standIn(term.Text)
	p.standsFor[text] = value.FromTerm(term)
	return text
}

// native converts the values at the keys for Helm.
func (p *pass) native(v *value.Value, keys []string) any {
	switch v.Kind() {
	case value.Unknown:
		return p.unknown(v, keys, p.chart.defaultAt(keys))
	case value.List:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = p.native(item, append(keys, strconv.Itoa(i)))
		}
		return items
	case value.Map:
		fields := make(map[string]any, v.Len())
		if v.IsOpen() {
			fields = p.unknownMap(keys, p.chart.defaultAt(keys))
		}
		for key, item := range v.Fields() {
			fields[key] = p.native(item, append(keys, key))
		}
		return fields
	case value.Number:
		if whole, err := strconv.ParseInt(v.Raw(), 10, 64); err == nil && v.Line() == setLine {
			return whole
		}
	default:
	}
	return v.Native("")
}

// unknown returns a stand-in in the shape of the chart's default, so that templates can go on.
func (p *pass) unknown(v *value.Value, keys []string, shape *value.Value) any {
	p.met.Unknown = true
	switch {
	case shape.Kind() == value.Map:
		return p.unknownMap(keys, shape)
	case shape.Kind() == value.List:
		p.met.Open = true
		return shape.Native("")
	case shape.Kind() == value.Number:
		return [...]float64{primary: 1, varied: 2, emptied: 0}[p.Mode]
	case shape.Kind() == value.Bool || p.chart.isCondition(keys):
		return p.Mode == primary
	}
	origin := v.Term(p.Origin, "value "+strings.Join(keys, ".")).Text
	text := p.text(origin)
	if v != nil && text != "" {
		p.standsFor[text] = v
	}
	return text
}

// unknownMap overrides every default with an unknown value. Where there is none, one unknown key
// keeps labels and annotations open.
func (p *pass) unknownMap(keys []string, shape *value.Value) map[string]any {
	p.met.Unknown = true
	fields := map[string]any{}
	for key, item := range shape.Fields() {
		if item.IsSet() && item.Kind() != value.List {
			fields[key] = p.unknown(nil, append(keys, key), item)
		}
	}
	if last := strings.ToLower(keys[len(keys)-1]); strings.HasSuffix(last, "labels") ||
		strings.HasSuffix(last, "annotations") {
		key := value.StandIn(p.Origin + " key")
		fields[key] = key
	} else if shape.Len() == 0 {
		p.met.Open = true
	}
	return fields
}

// defaultAt returns the default for a value, which may be a subchart's.
func (c *localChart) defaultAt(keys []string) *value.Value {
	if own := c.values.Get(keys...); own.IsSet() || len(keys) == 0 {
		return own
	}
	name := keys[0]
	for _, dependency := range c.metadata.Dependencies {
		if dependency.Alias == name {
			name = dependency.Name
		}
	}
	for _, child := range c.children {
		if child.metadata.Name == name {
			return child.defaultAt(keys[1:])
		}
	}
	return nil
}

// isCondition reports whether a value switches a dependency on and off.
func (c *localChart) isCondition(keys []string) bool {
	for _, dependency := range c.metadata.Dependencies {
		if slices.Contains(strings.Split(dependency.Condition, ","), strings.Join(keys, ".")) {
			return true
		}
	}
	return len(keys) == 2 && keys[0] == "tags"
}

// restore puts unknown inputs back where an object holds nothing but their stand-ins.
func (p *pass) restore(body *value.Value) *value.Value {
	if len(p.standsFor) == 0 {
		return body
	}
	return body.MapStrings(func(text *value.Value) *value.Value {
		if input := p.standsFor[text.Raw()]; input != nil {
			return input
		}
		return text
	})
}

// MergeValues lays values over each other. open is true when a layer may set anything at all; the
// known values then stay, as the likeliest.
func MergeValues(layers []*value.Value) (merged *value.Value, open bool) {
	merged = value.NewMap()
	for _, layer := range layers {
		open = open || layer.IsOpen()
		var fields []value.Field
		for key, item := range layer.Fields() {
			fields = append(fields, value.Field{Key: key, Value: item})
		}
		merged = merged.Merge(value.NewMap(fields...))
	}
	return merged, open
}
