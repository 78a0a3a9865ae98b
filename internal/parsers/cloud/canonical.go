package cloud

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// The parts and ends of the names of attributes whose values must stay out of the graph, even as a digest.
var (
	credentialParts = []string{"passw", "credential", "connection_string", "key_material"}
	credentialEnds  = []string{
		"secret", "token", "content", "contents",
		"private_key", "access_key", "account_key", "shared_key", "raw_key", "api_key",
	}
)

func (r *Resource) isCredential(attribute string) bool {
	name := SnakeName(attribute)
	return (slices.ContainsFunc(credentialParts, func(part string) bool { return strings.Contains(name, part) }) ||
		slices.ContainsFunc(credentialEnds, func(end string) bool { return strings.HasSuffix(name, end) })) &&
		!slices.Contains(r.Type.Identity, attribute)
}

// A canonical spells the values of one argument so that those which a provider takes for the same are equal.
type canonical struct {
	*Resource
	facts *catalog.Argument
	// refs and literals gather the leaves that have been spelled.
	refs     []graph.Key
	literals int
}

// spell is false when any part of the value is unknown, other than the id of a resource.
func (c *canonical) spell(v *value.Value) (string, bool) {
	if _, known := v.Known(); known {
		c.literals++
		return c.scalar(v), true
	}
	if key, isRef := v.Ref(); isRef && v.Kind() == value.Unknown && isIDOf(v, key) {
		c.refs = append(c.refs, key)
		return "", true
	}
	if v.IsOpen() {
		return "", false
	}
	var parts []string
	for _, item := range v.Items() {
		text, known := c.spell(item)
		if !known {
			return "", false
		}
		if c.Type.Provider.ShortPaths && strings.HasPrefix(text, "projects/") {
			text = path.Base(text)
		}
		parts = append(parts, strconv.Quote(text))
	}
	for key, field := range v.Fields() {
		if !field.IsSet() {
			continue
		}
		text, known := c.spell(field)
		if !known || c.isCredential(key) {
			return "", false
		}
		parts = append(parts, strconv.Quote(key)+"="+strconv.Quote(text))
	}
	if c.facts.Unordered || v.Kind() == value.Map {
		slices.Sort(parts)
		parts = slices.Compact(parts)
	}
	return strings.Join(parts, ","), true
}

// isIDOf also takes an attribute that is named after its type, as the key_id of a key is.
func isIDOf(v *value.Value, key graph.Key) bool {
	attribute, computed := strings.CutPrefix(v.Term("", "").Text, key.ID()+" ")
	noun, isID := strings.CutSuffix(attribute, "_id")
	return computed && (attribute != "name" && standsFor(v, key) || isID && strings.HasSuffix(key.Kind, "_"+noun))
}

func (c *canonical) scalar(v *value.Value) string {
	text := v.Text()
	switch {
	case v.IsTrue() || v.IsFalse():
		return strconv.FormatBool(v.IsTrue())
	case c.facts.Name == "location" || strings.HasSuffix(c.facts.Name, ".location"):
		return strings.ToLower(strings.ReplaceAll(text, " ", "")) // West Europe is westeurope
	}
	if document := documentIn(text); document != nil {
		return document.Digest()
	}
	if c.Type.IgnoresCase || c.facts.AnyCase {
		text = strings.ToLower(text)
	}
	if at := strings.Index(text, "projects/"); at > 0 && c.Type.Provider.ShortPaths {
		text = text[at:]
	}
	for _, end := range c.Type.Trim {
		text = strings.TrimSuffix(text, end)
	}
	return text
}

// documentIn returns the JSON object or list that a text holds, or nil.
func documentIn(text string) *value.Value {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return nil
	}
	documents, err := value.ParseJSON([]byte(text))
	if err != nil || len(documents) != 1 {
		return nil
	}
	return documents[0]
}

// columnTypes maps the older names of SQL types to the standard ones.
var columnTypes = map[string]string{"INTEGER": "INT64", "FLOAT": "FLOAT64", "BOOLEAN": "BOOL", "RECORD": "STRUCT"}

// columnsIn asks for the columns in a JSON list of {name, type, mode, fields}, which the variants of a root share.
type columnsIn string

// Answer lists each field before those in it. It returns nil unless all of them are known.
func (schema columnsIn) Answer(*load.Reader) []graph.Column {
	var columns []graph.Column
	var read func(fields *value.Value, prefix string) bool
	read = func(fields *value.Value, prefix string) bool {
		for _, field := range fields.Items() {
			name, kind, mode := field.Get("name").Text(), strings.ToUpper(field.Get("type").Text()), field.Get("mode")
			if name == "" || kind == "" || mode.IsUnknown() {
				return false
			}
			if standard, older := columnTypes[kind]; older {
				kind = standard
			}
			if strings.EqualFold(mode.Text(), "REPEATED") {
				kind += "[]"
			}
			columns = append(columns, graph.Column{
				Name: graph.DigestOf(prefix + name), Type: graph.DigestOf(kind),
				Required: strings.EqualFold(mode.Text(), "REQUIRED"), Nested: prefix != "",
			})
			if !read(field.Get("fields"), prefix+name+".") {
				return false
			}
		}
		return !fields.IsOpen()
	}
	if !read(documentIn(string(schema)), "") {
		return nil
	}
	return columns
}
