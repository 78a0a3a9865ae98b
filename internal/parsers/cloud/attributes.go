package cloud

import (
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// Attributes gives the settings of a resource on demand, so that only those the catalogue asks for
// are evaluated.
type Attributes interface {
	// Attribute takes a Terraform name, with dots between nested blocks, of which the first is meant.
	// It returns nil for what is not set. Blocks come as a list of maps.
	Attribute(name string) *value.Value
}

// Snake reads attributes from a map that spells them as Terraform does.
type Snake struct{ *value.Value }

// Attribute implements Attributes.
func (s Snake) Attribute(name string) *value.Value {
	return follow(s.Value, name, func(block *value.Value, key string) *value.Value { return block.Get(key) })
}

// Camel reads attributes from a map that spells them in camel or Pascal case, and lists perhaps in
// the plural.
type Camel struct{ *value.Value }

// Attribute implements Attributes.
func (c Camel) Attribute(name string) *value.Value { return follow(c.Value, name, camelField) }

func camelField(block *value.Value, key string) *value.Value {
	joined := strings.ReplaceAll(key, "_", "")
	var plural *value.Value
	for name, item := range block.Fields() {
		if strings.EqualFold(name, joined) {
			return item
		}
		if item.Kind() == value.List &&
			(strings.EqualFold(name, joined+"s") || strings.EqualFold(name, strings.TrimSuffix(joined, "y")+"ies")) {
			plural = item
		}
	}
	return plural.Or(block.Get(key))
}

func follow(block *value.Value, name string, field func(*value.Value, string) *value.Value) *value.Value {
	for key := range strings.SplitSeq(name, ".") {
		if block.Kind() == value.List && block.Len() > 0 {
			block = block.Items()[0]
		}
		block = field(block, key)
	}
	return block
}

// Overlay answers from Values first, and from Under for the rest.
type Overlay struct {
	Values map[string]*value.Value
	Under  Attributes
}

// Attribute implements Attributes.
func (o Overlay) Attribute(name string) *value.Value {
	if set, ok := o.Values[name]; ok || o.Under == nil {
		return set
	}
	return o.Under.Attribute(name)
}

// replaced is an Overlay of one attribute.
type replaced struct {
	name  string
	value *value.Value
	under Attributes
}

func (r *replaced) Attribute(name string) *value.Value {
	if name == r.name {
		return r.value
	}
	return Overlay{Under: r.under}.Attribute(name)
}

// CamelName spells one of Terraform's attribute names in camel case.
func CamelName(name string) string {
	words := strings.Split(name, "_")
	for i := 1; i < len(words); i++ {
		if words[i] != "" {
			words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
		}
	}
	return strings.Join(words, "")
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// SnakeName spells a name in camel or Pascal case as Terraform would.
func SnakeName(name string) string {
	if strings.ToLower(name) == name {
		return name
	}
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}
