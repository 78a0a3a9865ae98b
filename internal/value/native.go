package value

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Native returns the value as the untyped maps and slices that template engines take. Numbers become
// float64, as in Helm's values. Each unknown value becomes a stand-in; salt varies them, so that what
// depends on one differs between two renders.
func (v *Value) Native(salt string) any { return v.native(salt, "") }

func (v *Value) native(salt, place string) any {
	switch v.Kind() {
	case Bool:
		return v.IsTrue()
	case Number:
		return v.float()
	case String:
		if v.IsTrue() && v.plain || v.IsFalse() && v.plain {
			return v.IsTrue()
		}
		return v.text
	case List:
		items := make([]any, len(v.items))
		for i, item := range v.items {
			if item.isScalar() {
				items[i] = item.native("", "")
			} else {
				items[i] = item.native(salt, place+"["+strconv.Itoa(i)+"]")
			}
		}
		return items
	case Map:
		fields := make(map[string]any, len(v.fields))
		for _, field := range v.fields {
			if field.Value.isScalar() {
				fields[field.Key] = field.Value.native("", "")
			} else {
				fields[field.Key] = field.Value.native(salt, place+"."+field.Key)
			}
		}
		return fields
	case Unknown:
		return StandIn(salt + " " + cmp.Or(v.text, place))
	default:
		return nil
	}
}

// isScalar is true for what can hold no unknown value, and so needs no place spelled out.
func (v *Value) isScalar() bool { return v.Kind() < List }

func (v *Value) float() any {
	text := strings.ReplaceAll(v.text, "_", "")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(whole)
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
		return number
	}
	return v.text
}

// FromNative is the inverse of Native. It takes any nesting of maps, slices and scalars.
func FromNative(native any) *Value {
	switch native := native.(type) {
	case nil:
		return NewNull()
	case *Value:
		return native
	case bool:
		return NewBool(native)
	case string:
		return NewString(native)
	case json.Number:
		return NewNumber(native.String())
	case float64:
		return NewNumber(strconv.FormatFloat(native, 'f', -1, 64))
	case int, int32, int64, uint, uint32, uint64, float32:
		return NewNumber(fmt.Sprint(native))
	default:
		return fromCollection(reflect.ValueOf(native))
	}
}

func fromCollection(collection reflect.Value) *Value {
	switch collection.Kind() {
	case reflect.Slice:
		items := make([]*Value, collection.Len())
		for i := range items {
			items[i] = FromNative(collection.Index(i).Interface())
		}
		return NewList(items...)
	case reflect.Map:
		entries := make(map[string]*Value, collection.Len())
		for key, item := range collection.Seq2() {
			entries[fmt.Sprint(key.Interface())] = FromNative(item.Interface())
		}
		fields := make([]Field, 0, len(entries))
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			fields = append(fields, Field{key, entries[key]})
		}
		return NewMap(fields...)
	default:
		return NewString(fmt.Sprint(collection.Interface()))
	}
}
