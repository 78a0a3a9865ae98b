package crossplane

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/crossplane/patch"
	"github.com/ownlint/ownlint/internal/value"
)

// request returns the data that function-go-templating gives a template.
func (s *templateStep) request(turn render) map[string]any {
	composite := func() map[string]any {
		return map[string]any{"resource": turn.native(s.composite, s.xrd.schema(s.composite), s.origin)}
	}
	observed, desired := map[string]any{"composite": composite()}, map[string]any{"composite": composite()}
	statusPaths := statusPathsIn(s.template.Text)
	if len(s.observed.entries) > 0 {
		resources := map[string]any{}
		for _, composed := range s.observed.entries {
			resources[turn.text(composed.name)] = map[string]any{
				"resource":          turn.native(s.onceReady(&composed, statusPaths), nil, s.origin),
				"connectionDetails": s.connectionDetails(turn, composed.name),
			}
		}
		observed["resources"] = resources
	}
	resources := map[string]any{}
	for _, composed := range s.entries {
		resources[turn.text(composed.name)] = map[string]any{"resource": turn.native(composed.body, nil, s.origin)}
	}
	desired["resources"] = resources
	context := turn.native(s.context.With(s.environmentFor(turn), environmentKey), nil, s.origin)
	return map[string]any{"observed": observed, "desired": desired, "context": context}
}

var fieldChain = regexp.MustCompile(`(?:\.[A-Za-z_]\w*){1,8}|"[\w-]+"`)

// environmentFor leaves the unknown fields of an environment out of the first render. For the second it
// fills in every field that the template names, so that neither a default nor a test of one holds.
func (s *templateStep) environmentFor(turn render) *value.Value {
	if turn == firstRender || !s.environment.IsOpen() {
		return s.environment
	}
	var paths []patch.Path
	for _, chain := range slices.Compact(
		slices.Sorted(slices.Values(fieldChain.FindAllString(s.template.Text, limits.ComposedResources)))) {
		paths = append(paths, patch.PathOf(strings.Split(strings.Trim(chain, `."`), ".")...))
	}
	filled := filledIn(value.NewMap(), paths, func(path patch.Path) *value.Value {
		return s.unknown("environment", strings.Join(path.Keys(), "."))
	})
	for key, known := range s.environment.Fields() {
		filled = filled.With(known, key)
	}
	return filled
}

// filledIn sets the paths that lead nowhere, longest first, so that no leaf stands in another's way.
func filledIn(v *value.Value, paths []patch.Path, leaf func(patch.Path) *value.Value) *value.Value {
	for _, path := range slices.SortedStableFunc(slices.Values(paths), func(a, b patch.Path) int {
		return len(b) - len(a)
	}) {
		if path.Get(v) == nil {
			v = path.Set(v, leaf(path))
		}
	}
	return v
}

var readyConditions = value.FromNative([]any{
	map[string]any{"type": "Ready", "status": "True", "reason": "Available"},
	map[string]any{"type": "Synced", "status": "True", "reason": "ReconcileSuccess"},
})

// onceReady returns a composed resource as it will be observed, with a stand-in at each of the paths.
func (s *templateStep) onceReady(composed *entry, paths []patch.Path) *value.Value {
	body := s.named(s.composite, composed.body, addressOf(s.member, composed.name)).
		With(readyConditions, "status", "conditions")
	return filledIn(body, paths, func(path patch.Path) *value.Value { return s.observe(composed, path) })
}

var (
	dottedStatus = regexp.MustCompile(`\.(status|atProvider)((?:\.\w+)+)`)
	quotedStatus = regexp.MustCompile(`"(status|atProvider)"((?:\s+"[\w./-]+")+)(\s+[$.])?`)
	detailName   = regexp.MustCompile(`connectionDetails(?:\.|\)?\s+")([\w-]+)`)
)

// statusPathsIn returns the observed fields that a template seems to read.
func statusPathsIn(text string) []patch.Path {
	paths := []patch.Path{
		patch.PathOf("status", "atProvider", "id"), patch.PathOf("status", "atProvider", "arn"),
		patch.PathOf("metadata", "annotations", externalName), patch.PathOf("metadata", "uid"),
	}
	for _, match := range slices.Concat(dottedStatus.FindAllStringSubmatch(text, -1),
		quotedStatus.FindAllStringSubmatch(text, -1)) {
		keys := strings.FieldsFunc(match[2], func(r rune) bool {
			return r == '"' || r == '.' && match[0][0] == '.' || r <= ' '
		})
		if len(match) > 3 && match[3] != "" {
			keys = keys[:len(keys)-1] // the last is the default of dig
		}
		if match[1] == "atProvider" {
			keys = append([]string{"atProvider"}, keys...)
		}
		if len(keys) > 0 && keys[0] != "conditions" {
			paths = append(paths, patch.PathOf("status").Join(keys...))
		}
	}
	return paths
}

func (s *templateStep) connectionDetails(turn render, name string) map[string]any {
	details := map[string]any{}
	for _, match := range detailName.FindAllStringSubmatch(s.template.Text, -1) {
		details[match[1]] = turn.text(s.unknown(addressOf(s.member, name), "connection detail "+match[1]).Raw())
	}
	return details
}

// A render is one of the two runs of a template. All that is unknown differs between them.
type render bool

const firstRender, secondRender render = false, true

// standInParts splits a stand-in into its fixed and its varying part.
var standInParts = regexp.MustCompile(`(` + value.StandIn("")[:8] + `)([0-9a-f]{10})`)

// text respells stand-ins for the second render, so that even a part of one differs.
func (r render) text(text string) string {
	if r == firstRender || !value.HasStandIn(text) {
		return text
	}
	return standInParts.ReplaceAllString(text, "z${2}${1}")
}

// native returns a value as template data. What is unknown takes the shape that its schema gives it.
func (r render) native(v, schema *value.Value, origin string) any {
	switch kind := v.Kind(); {
	case kind == value.Unknown:
		return r.shaped(schema, v.Term(origin, "").Text)
	case kind == value.String && value.HasStandIn(v.Raw()):
		return r.text(v.Raw())
	case kind == value.List:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = r.native(item, schema.Get("items"), origin+" "+strconv.Itoa(i))
		}
		return items
	case kind == value.Map:
		fields := map[string]any{}
		if v.IsOpen() {
			fields = r.shapedObject(schema, origin)
		}
		for key, item := range v.Fields() {
			fields[r.text(key)] = r.native(item, schema.Get("properties", key), origin+" "+key)
		}
		return fields
	}
	if number, ok := v.Native("").(float64); ok && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return int64(number)
	}
	return v.Native("")
}

func (r render) shaped(schema *value.Value, origin string) any {
	switch kind := schema.Get("type").Text(); {
	case kind == "object":
		return r.shapedObject(schema, origin)
	case kind == "array":
		return []any{r.shaped(schema.Get("items"), origin+" item")}
	case kind == "boolean":
		return r == firstRender
	case (kind == "integer" || kind == "number") && r == firstRender:
		return int64(1)
	case kind == "integer" || kind == "number":
		return int64(2)
	default:
		return r.text(value.StandIn(origin))
	}
}

func (r render) shapedObject(schema *value.Value, origin string) map[string]any {
	fields := map[string]any{}
	for key, property := range schema.Get("properties").Fields() {
		fields[key] = r.shaped(property, origin+" "+key)
	}
	if len(fields) == 0 {
		fields[r.text(value.StandIn(origin+" key"))] = r.shaped(schema.Get("additionalProperties"), origin+" value")
	}
	return fields
}
