package kube

import (
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// Select returns the values that a path with dots leads to, through every item of each list on the
// way. What follows "annotations" or "labels" is one key. Nulls and empty strings are left out.
func Select(v *value.Value, path string) []*value.Value {
	switch {
	case v.Or(nil) == nil:
		return nil
	case v.Kind() == value.List:
		var found []*value.Value
		for _, item := range v.Items() {
			found = append(found, Select(item, path)...)
		}
		return found
	case path == "":
		return []*value.Value{v}
	}
	key, rest, _ := strings.Cut(path, ".")
	if key == "annotations" || key == "labels" {
		return Select(v.Get(key, rest), "")
	}
	return Select(v.Get(key), rest)
}
