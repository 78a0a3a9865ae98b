package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// Encode encodes a value made of structs with at most 64 fields, all exported, and of pointers, slices,
// arrays, maps, strings, integers and booleans. It panics on any other type. Equal values give equal bytes.
func Encode(out []byte, value any) []byte {
	e := encoder{strings: map[string]uint64{}}
	e.encode(reflect.ValueOf(value))
	return append(binary.AppendUvarint(out, uint64(len(e.out))), e.out...)
}

var keyEncoders = sync.Pool{New: func() any { return &encoder{} }}

// Key returns a digest of what Encode would take.
func Key(value any) string {
	e := keyEncoders.Get().(*encoder)
	defer keyEncoders.Put(e)
	e.out = e.out[:0]
	e.encode(reflect.ValueOf(value))
	sum := sha256.Sum256(e.out)
	return string(sum[:])
}

type encoder struct {
	out []byte
	// strings is nil when repeated strings are written out.
	strings map[string]uint64
}

func (e *encoder) number(n uint64) { e.out = binary.AppendUvarint(e.out, n) }

// encode writes nothing for a pointer or a boolean: a struct's mask, or a length, has said that it is set.
func (e *encoder) encode(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
	case reflect.Int:
		e.number(uint64(v.Int()))
	case reflect.Uint8:
		e.number(v.Uint())
	case reflect.String:
		e.text(v.String())
	case reflect.Pointer:
		e.optional(v.Elem())
	case reflect.Struct:
		e.fields(v)
	case reflect.Slice, reflect.Array:
		e.number(uint64(v.Len()))
		for i := range v.Len() {
			e.optional(v.Index(i))
		}
	case reflect.Map:
		e.number(uint64(v.Len()))
		keys := v.MapKeys()
		slices.SortFunc(keys, compareKeys)
		for _, key := range keys {
			e.optional(key)
			e.optional(v.MapIndex(key))
		}
	default:
		panic(fmt.Sprintf("pack: %s has no encoding", v.Type()))
	}
}

func compareKeys(a, b reflect.Value) int {
	if a.Kind() == reflect.String {
		return strings.Compare(a.String(), b.String())
	}
	return strings.Compare(Key(a.Interface()), Key(b.Interface()))
}

// optional encodes a value that may be zero.
func (e *encoder) optional(v reflect.Value) {
	if v.IsZero() {
		e.number(0)
		return
	}
	e.number(1)
	e.encode(v)
}

func (e *encoder) fields(v reflect.Value) {
	var set uint64
	for i := range v.NumField() {
		if !v.Field(i).IsZero() {
			set |= 1 << i
		}
	}
	e.number(set)
	for i := range v.NumField() {
		if set&(1<<i) != 0 {
			e.encode(v.Field(i))
		}
	}
}

// text writes an odd number for a string that came before, and else twice the length and the bytes.
func (e *encoder) text(s string) {
	if index, seen := e.strings[s]; seen {
		e.number(2*index + 1)
		return
	}
	if e.strings != nil {
		e.strings[s] = uint64(len(e.strings))
	}
	e.number(2 * uint64(len(s)))
	e.out = append(e.out, s...)
}

var errDamaged = errors.New("the cache entry is damaged")

// Decode decodes the first message of data into what a pointer points to, and returns the rest. The strings
// that it makes lie in data, which must never change.
func Decode(data []byte, into any) (rest []byte, err error) {
	size, used := binary.Uvarint(data)
	if used <= 0 || size > uint64(len(data)-used) {
		return nil, errDamaged
	}
	end := used + int(size)
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	*d = decoder{in: unsafe.String(unsafe.SliceData(data[used:end]), size), strings: d.strings[:0]}
	if d.decode(reflect.ValueOf(into).Elem()); d.damaged || d.in != "" {
		return nil, errDamaged
	}
	return data[end:], nil
}

var decoders = sync.Pool{New: func() any { return &decoder{} }}

type decoder struct {
	in      string
	strings []string
	damaged bool
}

func (d *decoder) number() (n uint64) {
	for i := 0; i < len(d.in) && i < binary.MaxVarintLen64; i++ {
		n |= uint64(d.in[i]&0x7f) << (7 * i)
		if d.in[i] < 0x80 {
			d.in = d.in[i+1:]
			return n
		}
	}
	return d.fail()
}

func (d *decoder) fail() uint64 {
	d.in, d.damaged = "", true
	return 0
}

// count checks that as many bytes are left, so that damage cannot ask for much memory.
func (d *decoder) count(n uint64) int {
	if n > uint64(len(d.in)) {
		n = d.fail()
	}
	return int(n)
}

func (d *decoder) decode(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(int64(d.number()))
	case reflect.Uint8:
		v.SetUint(d.number())
	case reflect.String:
		v.SetString(d.text())
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.optional(v.Elem())
	case reflect.Struct:
		for set := d.number(); set != 0 && !d.damaged; set &= set - 1 {
			if i := bits.TrailingZeros64(set); i < v.NumField() {
				d.decode(v.Field(i))
			} else {
				d.fail()
			}
		}
	case reflect.Map:
		d.entries(v)
	default:
		d.items(v)
	}
}

func (d *decoder) optional(v reflect.Value) {
	if d.number() != 0 {
		d.decode(v)
	}
}

func (d *decoder) items(v reflect.Value) {
	count := d.count(d.number())
	if v.Kind() == reflect.Slice {
		if count == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		v.Grow(count) // which, unlike MakeSlice, allocates no header
		v.SetLen(count)
		v.SetCap(count)
	}
	for i := range min(count, v.Len()) {
		d.optional(v.Index(i))
	}
}

func (d *decoder) entries(v reflect.Value) {
	count := d.count(d.number())
	v.Set(reflect.MakeMapWithSize(v.Type(), count))
	for range count {
		key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		d.optional(key)
		d.optional(item)
		v.SetMapIndex(key, item)
	}
}

func (d *decoder) text() string {
	n := d.number()
	if n%2 == 1 {
		if n/2 < uint64(len(d.strings)) {
			return d.strings[n/2]
		}
		d.fail()
		return ""
	}
	size := d.count(n / 2)
	text := d.in[:size]
	d.in, d.strings = d.in[size:], append(d.strings, text)
	return text
}
