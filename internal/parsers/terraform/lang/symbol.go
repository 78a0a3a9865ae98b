package lang

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// nameless stands in a text for an unknown value without an origin, until Named gives it one.
var nameless = value.StandIn("")

// maxOriginBytes keeps the origins of long chains of attributes short.
const maxOriginBytes = 400

// Named gives an origin to every unknown part that has none, so that it equals itself from now on.
// A failure, which is only of use within one expression, becomes unknown.
func (v *Value) Named(origin string) *Value {
	switch {
	case v.known || v.named:
		return v
	case v.text != "":
		if !strings.Contains(v.text, nameless) {
			return v
		}
		pieces := strings.Split(v.text, nameless)
		for i := range pieces[1:] {
			pieces[i] += value.StandIn(origin + " " + strconv.Itoa(i))
		}
		text := strings.Join(pieces, "")
		return v.edited(func(c *Value) { c.text, c.origin = text, text })
	case v.isCollection() && v.object == nil && v.sample == nil:
		v = v.mapped(func(i int, item *Value) *Value {
			if item.known {
				return item
			}
			return item.Named(extend(origin, v.label(i)))
		})
		v.named = true
	}
	if v.origin != "" {
		return v
	}
	return v.edited(func(c *Value) { c.origin, c.failed = origin, false })
}

// tolerated returns an unknown value in the place of a failure.
func (v *Value) tolerated() *Value {
	if v.failed {
		return Unknown("")
	}
	return v
}

func (v *Value) label(i int) string {
	if v.kind == mapKind {
		return v.keys[i]
	}
	return strconv.Itoa(i)
}

// extend returns the origin of a part of an unknown value.
func extend(origin, key string) string {
	switch {
	case origin == "":
		return ""
	case len(origin)+len(key) > maxOriginBytes:
		return digest(origin + "\x00" + key)
	case strings.ContainsAny(key, `. "`):
		return origin + "." + strconv.Quote(key)
	default:
		return origin + "." + key
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "value " + hex.EncodeToString(sum[:10])
}

// part returns an unknown part of the value.
func (v *Value) part(key string) *Value {
	return &Value{origin: extend(v.origin, key), secret: v.secret, ref: v.ref, indirect: true}
}

// derive returns the unknown result of a pure operation. Equal operations on equal inputs are equal.
func derive(operation string, inputs ...*Value) *Value {
	result := &Value{indirect: true}
	trace, named := []byte(operation), true
	for _, input := range inputs {
		if input.failed {
			return failure
		}
		result.absorb(input)
		if named {
			trace, named = input.fingerprint(trace)
		}
	}
	if named {
		result.origin = digest(string(trace))
	}
	return result
}

// absorb takes over the secrecy and the provenance of an input.
func (v *Value) absorb(input *Value) {
	if input.plain {
		return
	}
	v.secret = v.secret || input.secret
	if v.ref == nil {
		v.ref, v.indirect = input.ref, true
	}
	for _, item := range input.items {
		v.absorb(item)
	}
}

func (v *Value) fingerprint(out []byte) (extended []byte, named bool) {
	out = append(out, '(', '0'+byte(v.kind))
	switch {
	case v.kind == scalarKind:
		text, _ := v.Text()
		out = strconv.AppendQuote(append(out, v.exact().Type().FriendlyName()...), text)
	case v.IsOpen() || v.kind == objectKind:
		if v.origin == "" {
			return out, false
		}
		out = strconv.AppendQuote(out, v.origin)
	}
	for i, item := range v.items {
		out, named = item.fingerprint(strconv.AppendQuote(out, v.label(i)))
		if !named {
			return out, false
		}
	}
	return append(out, ')'), true
}

// FromDraft returns the string that a text with stand-ins spells.
func FromDraft(text string) *Value {
	if !value.HasStandIn(text) {
		return String(text)
	}
	v := &Value{
		text: text, size: 1 + len(text)/bytesPerElement,
		filled: len(text) > len(nameless)*strings.Count(text, nameless[:8]),
	}
	if !strings.Contains(text, nameless) {
		v.origin = text
	}
	return v
}

// KeyText returns a key's text, with stand-ins for what is unknown.
func (v *Value) KeyText() string {
	if text, known := v.Text(); known {
		return text
	}
	return v.standIn()
}

// standIn spells an unknown string.
func (v *Value) standIn() string {
	if v.text != "" {
		return v.text
	}
	return value.StandIn(v.origin)
}

// concatenate joins values as a template does.
func concatenate(parts []*Value) *Value {
	var text strings.Builder
	var unknown []*Value
	for _, part := range parts {
		piece, known := part.Text()
		switch {
		case part.failed || !known && part.kind != unknownKind:
			return failure
		case !known:
			piece, unknown = part.standIn(), append(unknown, part)
		}
		if text.WriteString(piece); text.Len() > maxTextBytes {
			return oversized
		}
	}
	if len(unknown) == 0 {
		return String(text.String())
	}
	if text.Len() == len(unknown[0].standIn()) {
		return unknown[0]
	}
	return drafted(text.String(), unknown...)
}

// drafted returns a partly known string that was computed from the inputs.
func drafted(text string, inputs ...*Value) *Value {
	v := FromDraft(text)
	if !v.known {
		for _, input := range inputs {
			v.absorb(input)
		}
	}
	return v
}

// A doubt records what an unknown value depends on.
type doubt struct {
	// ifTrue and ifFalse follow from an unknown boolean's being true or false.
	ifTrue, ifFalse []graph.Condition
	// test picks yes or no, for the result of a conditional.
	test, yes, no *Value
	// keys lists all that an open map may have.
	keys []string
}

// maxConditions keeps long chains of && and || cheap. Knowing fewer conditions is always safe.
const maxConditions = 16

// Implies returns what follows when an unknown boolean has the given value.
func (v *Value) Implies(truth bool) []graph.Condition {
	var conditions []graph.Condition
	switch {
	case v.kind != unknownKind:
		return nil
	case v.doubt != nil && v.doubt.test == nil && truth:
		conditions = v.doubt.ifTrue
	case v.doubt != nil && v.doubt.test == nil:
		conditions = v.doubt.ifFalse
	}
	if len(conditions) == 0 && v.origin != "" && !v.secret {
		return []graph.Condition{{Subject: v.origin, Equals: "true", Negated: !truth}}
	}
	return slices.Clip(conditions[:min(len(conditions), maxConditions)])
}
