package lint

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/graph"
)

func TestSpellings(t *testing.T) {
	for line, want := range map[string][]string{
		"# ownlint:ignore a Why not":                       {"a||Why not"},
		"x = 1 //ownlint:ignore a,b: why":                  {"a||why", "b||why"},
		"/* ownlint:ignore a -- why */ x = 1":              {"a||why"},
		"{{/* ownlint:ignore a why */}}":                   {"a||why"},
		"{{- /* ownlint:ignore a why */ -}}":               {"a||why"},
		"# ownlint:ignore a expires=2027-03-01 why":        {"a|2027-03-01|why"},
		"# ownlint:ignore a why (Expires: 2027-03-01)":     {"a|2027-03-01|why"},
		"# ownlint:ignore a why, expires 1/3/2027":         {"a|1/3/2027|why"},
		"# ownlint:ignore a expires=soon why":              {"a|soon|why"},
		"# ownlint:ignore a the token expires 30 days in":  {"a||the token expires 30 days in"},
		"# ownlint:ignore a":                               {"a||"},
		"url: https://example.com/#ownlint:ignore a never": nil,
		"# ownlint:ignored a never":                        nil,
	} {
		var got []string
		for _, exception := range parseComments("f", line) {
			got = append(got, exception.Rule+"|"+exception.Expires+"|"+exception.Reason)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", line, diff)
		}
	}
}

func TestACommentCoversOneDeclaration(t *testing.T) {
	const comment = "# ownlint:ignore a why"
	blocks := []graph.Location{{Path: "f", Line: 1}, {Path: "f", Line: 5}}
	documents := []graph.Location{{Path: "f", Line: 2, Top: 1}, {Path: "f", Line: 7, Top: 6}}
	for _, test := range []struct {
		text   string
		places []graph.Location
		want   []bool
	}{
		{"a { %\n  x = 1\n}\n\nb {\n}", blocks, []bool{true, false}},
		{"a {\n  x = 1 %\n}\n\nb {\n}", blocks, []bool{true, false}},
		{"a {\n  x = 1\n}\n%\nb {\n}", blocks, []bool{false, true}},
		{"apiVersion: v1\nkind: A\nmetadata: {} %\n\n---\napiVersion: v1\nkind: B", documents, []bool{true, false}},
		{"apiVersion: v1\nkind: A\nmetadata: {}\n---\n%\napiVersion: v1\nkind: B", documents, []bool{false, true}},
	} {
		covers := parseComments("f", strings.Replace(test.text, "%", comment, 1))[0].Covers
		if got := []bool{covers(test.places[0]), covers(test.places[1])}; !slices.Equal(got, test.want) {
			t.Errorf("%q covers %v, want %v", test.text, got, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# ownlint:ignore a,b expires=2027-03-01 why\na {\n  b\n}\n---", 2, 0)
	f.Fuzz(func(t *testing.T, text string, line, top int) {
		for _, exception := range parseComments("f", text) {
			exception.Covers(graph.Location{Path: "f", Line: line, Top: top})
			if exception.Covers(graph.Location{Path: "other", Line: exception.Line}) {
				t.Error("a comment covers another file")
			}
		}
	})
}
