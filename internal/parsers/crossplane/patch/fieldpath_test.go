package patch

import (
	"slices"
	"testing"

	"github.com/ownlint/ownlint/internal/value"
)

func TestParse(t *testing.T) {
	for text, want := range map[string][]string{
		"spec.region":                       {"spec", "region"},
		"metadata.labels[example.com/team]": {"metadata", "labels", "example.com/team"},
		"data['a.b'].c":                     {"data", "a.b", "c"},
		"rules[2][0].port":                  {"rules", "2", "0", "port"},
		"":                                  nil, "a..b": nil, "a.": nil, ".a": nil, "a[": nil, "a[]": nil, "a]": nil,
		"a[99999]": nil,
	} {
		path, ok := ParsePath(text)
		if ok != (want != nil) || ok && !slices.Equal(path.Keys(), want) {
			t.Errorf("ParsePath(%q) = %q, %v; want %q", text, path.Keys(), ok, want)
		}
	}
}

func TestUnknownStaysUnknownBesideWhatIsSet(t *testing.T) {
	set := PathOf("tags").Item(1).Set(value.NewUnknown(""), value.NewString("x"))
	for _, path := range []Path{PathOf("other"), PathOf("tags").Item(0), PathOf("tags").Item(5)} {
		if !path.Get(set).IsUnknown() {
			t.Errorf("%v is known", path.Keys())
		}
	}
}

func FuzzSetThenGet(f *testing.F) {
	for _, seed := range []string{"a.b", "a[3].b[c.d]", "[0]", "a[", "a[*].b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path, ok := ParsePath(text)
		if !ok || slices.Contains(path.Keys(), wildcard) {
			return
		}
		if got := path.Get(path.Set(nil, value.NewString("leaf"))).Text(); got != "leaf" {
			t.Errorf("%q leads to %q", text, got)
		}
	})
}
