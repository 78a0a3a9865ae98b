package gotemplate

import (
	"strings"
	"testing"
)

func execute(text string) (Output, *Error) {
	return Template{Text: text, Unknown: func() string {
		return "?"
	}}.Run(map[string]any{"password": "hunter2", "b": 1})
}

func TestOutput(t *testing.T) {
	for text, want := range map[string]string{
		`{{ define "x" }}{{ . | upper }}{{ end }}{{ include "x" "a" | quote }}`: `"A"`,
		`{{ keys . | join "," }}`:                    "b,password",
		`{{ (fromYaml "a: [1]").a | toYaml }}`:       "- 1\n",
		`{{ uuidv4 }}{{ now | date "2006" }}`:        "??",
		`{{ range $i := until 3 }}{{ $i }}{{ end }}`: "012",
		`{{ default "x" .absent }}{{ toJson nil }}`:  "xnull",
	} {
		if got, err := execute(text); err != nil || got.Text != want {
			t.Errorf("%s gives %q, %v; want %q", text, got.Text, err, want)
		}
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]string{
		`{{ range 999999999999 }}{{ end }}`:                               errSteps.Error(),
		`{{ until 999999999999 }}`:                                        errSize.Error(),
		`{{ repeat 999999999999 "x" }}`:                                   errSize.Error(),
		`{{ $s := "x" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}`:    errSize.Error(),
		`{{ $m := dict }}{{ $_ := set $m "m" $m }}{{ $m }}`:               ErrEndless.Error(),
		`{{ $m := dict }}{{ merge $m (dict "m" $m) $m }}`:                 ErrEndless.Error(),
		`{{ printf (repeat 100000 "%999999[1]d") 1 }}`:                    errSize.Error(),
		`{{ printf "%999999d" (until 100000) }}`:                          errSize.Error(),
		`{{ define "x" }}{{ include "x" . }}{{ end }}{{ include "x" . }}`: errDepth.Error(),
		`{{ env "HOME" }}`:                                                "there is no function env",
		`{{ fail .password }}`:                                            "it fails when it runs",
		`{{ if }}`:                                                        "it does not parse",
	} {
		if _, err := execute("\n" + text); err == nil || err.Cause != want || err.Line > 2 {
			t.Errorf("%s fails with %v, want %q", text, err, want)
		}
	}
}

func TestLineAt(t *testing.T) {
	output, _ := execute("{{- range 2 }}\nfirst\nsecond: {{ . }}\n{{- end }}\nlast")
	for text, want := range map[string]int{"first": 2, "second: 1": 3, "last": 5} {
		if got := output.LineAt(strings.LastIndex(output.Text, text)); got != want {
			t.Errorf("%s is from line %d, want %d", text, got, want)
		}
	}
}

func FuzzRun(f *testing.F) {
	f.Add(`{{ range $k, $v := . }}{{ $k }}{{ else }}-{{ end }}`)
	f.Add(`{{ block "x" . }}{{ with .b }}{{ . }}{{ end }}{{ end }}`)
	f.Fuzz(func(t *testing.T, text string) {
		if output, err := execute(text); err == nil && output.LineAt(len(output.Text)) > 1+strings.Count(text, "\n") {
			t.Error("the output ends past the template")
		}
	})
}
