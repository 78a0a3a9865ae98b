package gotemplate

import (
	"regexp"
	"testing"

	"github.com/ownlint/ownlint/internal/value"
)

func TestUnknownsAreFollowed(t *testing.T) {
	standIn := regexp.MustCompile(`ownlintx[0-9a-f]{10}`)
	// Each text prints the first when unknown conditions hold, and the second when they do not.
	for text, want := range map[string][2]string{
		`{{ if eq .u "a" }}yes{{ else }}no{{ end }}`:          {"yes", "no"},
		`{{ if and .u true }}yes{{ else }}no{{ end }}`:        {"yes", "no"},
		`{{ if and .u false .absent.x }}yes{{ end }}`:         {"", ""},
		`{{ if or true .u }}yes{{ end }}`:                     {"yes", "yes"},
		`{{ $on := gt (int .u) 1 }}{{ with $on }}a{{ end }}`:  {"a", ""},
		`{{ if print "a" .u }}yes{{ end }}`:                   {"yes", "yes"},
		`{{ b64enc .u }} {{ not .u }} {{ ternary 1 2 .u }}`:   {"? ? ?", "? ? ?"},
		`{{ default .u "a" }} {{ quote .u }}`:                 {`a "?"`, `a "?"`},
		`{{ eq 1 2 1 }} {{ lt 1 1.5 }} {{ len (list .u 1) }}`: {"true true 2", "true true 2"},
		`{{ tpl "{{ if .u }}in{{ end }}" . }}`:                {"in", ""},
	} {
		for i, holds := range []bool{true, false} {
			unknowns := &Unknowns{Holds: holds}
			template := Template{
				Text: text, MissingKey: "error", Tpl: true, Unknowns: unknowns,
				Unknown: func() string { return value.StandIn("other") },
			}
			out, err := template.Run(map[string]any{"u": value.StandIn("u")})
			got := standIn.ReplaceAllString(out.Text, "?")
			if err != nil || got != want[i] || unknowns.Branched != (want[0] != want[1]) {
				t.Errorf("%s with %t gives %q, %v, %+v; want %q", text, holds, got, err, unknowns, want[i])
			}
		}
	}
}

func TestTplEnds(t *testing.T) {
	_, err := Template{Text: `{{ tpl . . }}`, Tpl: true}.Run(`{{ tpl . . }}`)
	if err == nil || err.Cause != errDepth.Error() {
		t.Errorf("got %v", err)
	}
}
