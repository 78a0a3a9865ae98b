package flux

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// A rewriter fills in the keys and strings of an object. The controllers do that on its YAML text,
// so a string that begins with an expression takes the type of what it expands to.
type rewriter struct {
	// sign occurs in every string that expand would change, and opening begins an expression.
	sign, opening string
	expand        func(string) string
}

// rewrite returns v itself when nothing changes.
func (r rewriter) rewrite(v *value.Value) *value.Value {
	var changed *value.Value
	switch v.Kind() {
	case value.String:
		changed = r.rewriteString(v.Raw())
	case value.List:
		changed = r.rewriteList(v.Items())
	case value.Map:
		changed = r.rewriteMap(v)
	default:
	}
	if changed == nil {
		return v
	}
	if v.Kind() != value.String && v.IsOpen() {
		changed = changed.Opened()
	}
	return changed.Placed(v.Line(), v.In("").Column)
}

func (r rewriter) text(text string) string {
	if !strings.Contains(text, r.sign) {
		return text
	}
	return r.expand(text)
}

func (r rewriter) rewriteString(text string) *value.Value {
	expanded := r.text(text)
	if expanded == text {
		return nil
	}
	if unquoted := strings.HasPrefix(text, r.opening) && !strings.Contains(text, "\n") &&
		!strings.Contains(text, ": "); unquoted {
		switch documents, errs := value.ParseYAML([]byte(expanded)); {
		case expanded == "":
			return value.NewNull()
		case len(documents) == 1 && len(errs) == 0:
			return documents[0]
		}
	}
	return value.NewString(expanded)
}

func (r rewriter) rewriteList(items []*value.Value) *value.Value {
	var changed []*value.Value
	for i, item := range items {
		if rewritten := r.rewrite(item); rewritten != item {
			if changed == nil {
				changed = slices.Clone(items)
			}
			changed[i] = rewritten
		}
	}
	if changed == nil {
		return nil
	}
	return value.NewList(changed...)
}

func (r rewriter) rewriteMap(v *value.Value) *value.Value {
	var changed *value.Value
	for key, item := range v.Fields() {
		newKey, newItem := r.text(key), r.rewrite(item)
		if newKey == key && newItem == item {
			continue
		}
		changed = changed.Or(v)
		if newKey != key {
			changed = changed.With(nil, key)
		}
		changed = changed.With(newItem, newKey)
	}
	return changed
}
