package gotemplate

import (
	"reflect"
	"sync"

	"github.com/Masterminds/sprig/v3"

	"github.com/ownlint/ownlint/internal/limits"
)

// Merges holds Sprig's functions that merge dicts, by name. Where Sprig's would follow two dicts that
// contain themselves for ever, these return [ErrEndless].
var Merges = map[string]func(into map[string]any, sources ...map[string]any) (any, error){
	"merge": merger("mustMerge"), "mustMerge": merger("mustMerge"),
	"mergeOverwrite": merger("mustMergeOverwrite"), "mustMergeOverwrite": merger("mustMergeOverwrite"),
}

var sprigFunctions = sync.OnceValue(sprig.GenericFuncMap)

// Sprig returns one of Sprig's functions.
func Sprig(name string) any { return sprigFunctions()[name] }

func merger(name string) func(map[string]any, ...map[string]any) (any, error) {
	return func(into map[string]any, sources ...map[string]any) (any, error) {
		merge := Sprig(name).(func(map[string]any, ...map[string]any) (any, error))
		// One at a time, since a source can tie the knot that the next one follows.
		for _, source := range sources {
			if left := limits.ExpandedValues; !overlapEnds(into, source, 0, &left) {
				return nil, ErrEndless
			}
			merged, err := merge(into, source)
			if err != nil {
				return nil, err
			}
			into = merged.(map[string]any)
		}
		return into, nil
	}
}

// overlapEnds follows the keys under which both hold a dict, as a merge does.
func overlapEnds(into, source map[string]any, depth int, left *int) bool {
	*left -= len(source)
	if *left < 0 || depth > limits.Nesting {
		return false
	}
	for key, item := range source {
		if inner := asDict(into[key]); inner != nil && !overlapEnds(inner, asDict(item), depth+1, left) {
			return false
		}
	}
	return true
}

// asDict also takes named types, such as Helm's values.
func asDict(v any) map[string]any {
	dict, isPlain := v.(map[string]any)
	if named := reflect.ValueOf(v); !isPlain && named.Kind() == reflect.Map && named.CanConvert(reflect.TypeOf(dict)) {
		return named.Convert(reflect.TypeOf(dict)).Interface().(map[string]any)
	}
	return dict
}
