package helm

import (
	"strings"
	"testing"
	"text/template/parse"

	"github.com/ownlint/ownlint/internal/value"
)

func parses(text string) bool {
	tree := parse.New("t")
	tree.Mode = parse.SkipFuncCheck
	_, err := tree.Parse(text, "", "", map[string]*parse.Tree{})
	return err == nil
}

func FuzzInstrument(f *testing.F) {
	f.Add("{{- range $i, $x := until 3 -}}\n {{ $x }} {{- /* }} now */ -}} {{ else }}{{ end -}}")
	f.Add(`{{ define "a" }}{{ tpl (toYaml .x | quote) $ }}{{ "}}" }}{{ now.Unix }}{{ date "2006" now }}{{ end }}`)
	f.Add("{{ $x := 1 }}{{ range 2 }}{{ $x = randInt 1\n2 }}{{ if $x }}{{ break }}{{ end }}{{ end }}")
	f.Add(`{{ define "a" }}{{ include "a" (dict .k (print . .).x) | indent $.n | printf "%s" }}{{ end }}`)
	f.Add("{{ $x := 1 }}{{ range 2 }}{{ $x = 2 | }}{{ $x | -}}{{ end }}")
	f.Add("kind: {{ unclosed `")
	f.Fuzz(func(t *testing.T, text string) {
		sitesIn(text)
		namesIn(text)
		changed := instrument(text)
		if strings.Count(changed, "\n") != strings.Count(text, "\n") {
			t.Errorf("lines moved in %q", changed)
		}
		if parses(text) && !parses(changed) {
			t.Errorf("%q no longer parses", changed)
		}
	})
}

func FuzzSet(f *testing.F) {
	f.Add(`a.b[1][0].c\.d`, "{x,1}")
	f.Add("a..[99999999999999999999]", `\`)
	f.Fuzz(func(t *testing.T, path, setting string) {
		if values := Set(nil, path, value.NewString(setting), false); values.Len() != 1 && !values.IsOpen() {
			t.Errorf("%q was lost", path)
		}
	})
}
