package value

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"sync"
)

// Digest is equal for values with equal content, whatever their places and the order of their keys.
func (v *Value) Digest() string { return v.digest(false) }

// MarshalJSON writes a digest of all that can be learnt from the value, places included, and never its
// content. It lets structs that hold values be compared and used as cache keys.
func (v *Value) MarshalJSON() ([]byte, error) { return []byte(strconv.Quote(v.digest(true))), nil }

var digestBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (v *Value) digest(exact bool) string {
	buffer := digestBuffers.Get().(*[]byte)
	defer digestBuffers.Put(buffer)
	*buffer = v.appendCanonical((*buffer)[:0], exact)
	sum := sha256.Sum256(*buffer)
	return hex.EncodeToString(sum[:12])
}

func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func (v *Value) appendCanonical(out []byte, exact bool) []byte {
	if v == nil {
		return append(out, byte(Null))
	}
	out = appendText(append(out, byte(v.kind)), v.text)
	if v.open {
		out = append(out, '+')
	}
	if exact {
		out = binary.AppendVarint(binary.AppendVarint(out, int64(v.line)), int64(v.column))
		out = strconv.AppendBool(strconv.AppendBool(out, v.plain), v.secret)
	}
	if v.ref != nil {
		out = appendText(out, v.ref.ID())
	}
	out = binary.AppendUvarint(out, uint64(v.Len()))
	for _, item := range v.items {
		out = item.appendCanonical(out, exact)
	}
	byKey := func(a, b Field) int { return cmp.Compare(a.Key, b.Key) }
	fields := v.fields
	if !exact && !slices.IsSortedFunc(fields, byKey) {
		fields = slices.Clone(fields)
		slices.SortFunc(fields, byKey)
	}
	for _, field := range fields {
		out = field.Value.appendCanonical(appendText(out, field.Key), exact)
	}
	return out
}
