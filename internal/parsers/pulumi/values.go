package pulumi

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// Pulumi's marks for what it does not show.
const (
	unknownMark  = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
	secretMark   = "[secret]"
	signatureKey = "4dabf18193072939515e22adb298388d" // of secrets, assets and resource references
	defaultsKey  = "__defaults"
)

// clean turns Pulumi's marks into unknown and secret values. The content of a secret is dropped even
// when the output shows it.
func clean(v *value.Value) *value.Value {
	switch {
	case v.Raw() == unknownMark:
		return value.NewUnknown("")
	case strings.Contains(v.Raw(), secretMark), v.Kind() == value.Map && isSealed(v):
		return value.NewSecret()
	case v.Kind() == value.List:
		items := make([]*value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = clean(item)
		}
		return value.NewList(items...)
	case v.Kind() == value.Map:
		var fields []value.Field
		for key, item := range v.Fields() {
			if key != defaultsKey {
				fields = append(fields, value.Field{Key: key, Value: clean(item)})
			}
		}
		return value.NewMap(fields...)
	default:
		return v
	}
}

func isSealed(v *value.Value) bool {
	return v.Get(signatureKey).IsSet() || v.Len() == 1 && v.Get("secure").Kind() == value.String
}

// structured reads a setting that Pulumi passes on as JSON in a string.
func structured(v *value.Value) *value.Value {
	if text := v.Raw(); strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		if documents, err := value.ParseJSON([]byte(text)); err == nil && len(documents) == 1 {
			v = documents[0]
		}
	}
	return clean(v)
}

var randomSuffix = regexp.MustCompile(`^-?[0-9a-f]{7,8}$`)

// isDrawn reports whether a name is one that the provider drew for this preview alone. The update
// will draw another. The name of a resource that exists is real, however it came about.
func (r *resource) isDrawn(name string) bool {
	const suffixLength = 7
	if len(name) <= suffixLength || name == r.id.name || r.adopts || hasInput(r.old.Get("inputs"), name) {
		return false
	}
	if suffix, ok := strings.CutPrefix(strings.ToLower(name), strings.ToLower(r.id.name)); ok &&
		randomSuffix.MatchString(suffix) && strings.ContainsAny(suffix, "abcdef") {
		return true
	}
	inputs := r.state.Get("inputs")
	return randomSuffix.MatchString(name[len(name)-suffixLength:]) &&
		slices.ContainsFunc(inputs.Get(defaultsKey).Texts(), func(key string) bool {
			return inputs.Get(key).Raw() == name
		})
}

func hasInput(inputs *value.Value, text string) bool {
	for _, item := range inputs.Fields() {
		if item.Raw() == text {
			return true
		}
	}
	return false
}

var listIndex = regexp.MustCompile(`\[(\d+|\*)\]`)

// ignoredPaths spells ignoreChanges with dots and without indexes.
func ignoredPaths(state *value.Value) []string {
	var paths []string
	for _, written := range state.Get("ignoreChanges").Items() {
		paths = append(paths, strings.NewReplacer(`["`, ".", `"]`, "").
			Replace(listIndex.ReplaceAllString(written.Raw(), "")))
	}
	return paths
}
