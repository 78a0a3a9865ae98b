package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// secrets lists sensitive texts. A plan does not mark what a provider computes from one, such as an id.
type secrets []string

// shortSecret is the length below which a text occurs in others by chance.
const shortSecret = 5

func (d *document) sensitiveVariables() (found secrets) {
	for name, variable := range d.plan.Variables {
		if variable != nil && d.config.Root.Variables[name].Sensitive {
			found.collect(variable.Value, true)
		}
	}
	return found
}

// A mask has the shape of its value, or is true for all of it.
func maskAt[K int | string](mask any, key K) any {
	switch mask := mask.(type) {
	case map[string]any:
		name, _ := any(key).(string)
		return mask[name]
	case []any:
		if i, ok := any(key).(int); ok && i < len(mask) {
			return mask[i]
		}
		return nil
	default:
		return mask
	}
}

func (s *secrets) collect(native, sensitive any) {
	switch native := native.(type) {
	case string:
		if sensitive == true && native != "" {
			*s = append(*s, native)
		}
	case []any:
		for i, item := range native {
			s.collect(item, maskAt(sensitive, i))
		}
	case map[string]any:
		for key, item := range native {
			s.collect(item, maskAt(sensitive, key))
		}
	}
}

func (s secrets) occurIn(text string) bool {
	return slices.ContainsFunc(s, func(secret string) bool {
		return text == secret || len(secret) >= shortSecret && strings.Contains(text, secret)
	})
}

// mask converts a value of the plan, with its unknown and sensitive parts replaced.
func (s secrets) mask(native, unknown, sensitive any) *value.Value {
	switch {
	case sensitive == true && (native != nil || unknown == true):
		return value.NewSecret()
	case unknown == true:
		return value.NewUnknown("")
	}
	switch native := native.(type) {
	case []any:
		items := make([]*value.Value, len(native))
		for i, item := range native {
			items[i] = s.mask(item, maskAt(unknown, i), maskAt(sensitive, i))
		}
		return value.NewList(items...)
	case map[string]any:
		return s.maskMap(native, unknown, sensitive)
	case string:
		if s.occurIn(native) {
			return value.NewSecret()
		}
	}
	return value.FromNative(native)
}

// maskMap adds the unknown entries, which the plan leaves out of the value.
func (s secrets) maskMap(native map[string]any, unknown, sensitive any) *value.Value {
	unknownKeys, _ := unknown.(map[string]any)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(native)), maps.Keys(unknownKeys))
	slices.Sort(keys)
	var fields []value.Field
	for _, key := range slices.Compact(keys) {
		fields = append(fields, value.Field{
			Key: key, Value: s.mask(native[key], unknownKeys[key], maskAt(sensitive, key)),
		})
	}
	return value.NewMap(fields...)
}
