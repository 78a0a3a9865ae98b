package funcs

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ownlint/ownlint/internal/source"
)

// memoryFiles refuses what lies outside it.
type memoryFiles struct{ fstest.MapFS }

func (m memoryFiles) Read(name string) ([]byte, bool) {
	data, err := m.ReadFile(name)
	return data, err == nil
}

func (m memoryFiles) Exists(name string) (exists, ok bool) {
	return m.MapFS[name] != nil, fs.ValidPath(name)
}

func (m memoryFiles) List(dir string) (entries []source.Entry, ok bool) {
	found, _ := m.ReadDir(dir)
	for _, entry := range found {
		entries = append(entries, source.Entry{Name: entry.Name(), Dir: entry.IsDir()})
	}
	return entries, fs.ValidPath(dir)
}

// outcome spells an expression's value as JSON, or as "unknown", "error" or "limit".
func outcome(t *testing.T, text string) string {
	t.Helper()
	expression, diagnostics := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	functions := Reading(memoryFiles{fstest.MapFS{
		"a.txt": {Data: []byte("hello")}, "binary": {Data: []byte{0xff}}, "teams/b.yaml": {}, "teams/deep/c.yaml": {},
	}})
	maps.Copy(functions, Pure())
	result, diagnostics := expression.Value(&hcl.EvalContext{
		Functions: functions, Variables: map[string]cty.Value{"unknown": cty.DynamicVal},
	})
	if diagnostics.HasErrors() {
		if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diagnostics[0]); ok &&
			errors.Is(call.FunctionCallError(), ErrLimit) {
			return "limit"
		}
		return "error"
	}
	if !result.IsWhollyKnown() {
		return "unknown"
	}
	encoded, err := stdlib.JSONEncode(result)
	if err != nil {
		t.Fatal(err)
	}
	return encoded.AsString()
}

func TestFunctions(t *testing.T) {
	for _, c := range [][2]string{
		{`alltrue([true, unknown])`, `unknown`},
		{`alltrue([unknown, false])`, `false`},
		{`anytrue([unknown, "true"])`, `true`},
		{`coalesce("", null, "b")`, `"b"`},
		{`coalesce(unknown, "b")`, `unknown`},
		{`coalesce("", null)`, `error`},
		{`distinct(["b", "a", "b"])`, `["b","a"]`},
		{`distinct(["b", unknown])`, `unknown`},
		{`index(["a", "b"], "b")`, `1`},
		{`index([unknown, "b"], "b")`, `unknown`},
		{`length({a = unknown})`, `1`},
		{`length(toset(["a", unknown]))`, `unknown`},
		{`lookup({a = "x", b = unknown}, "a", null)`, `"x"`},
		{`lookup(tomap({a = "x"}), "c", 1)`, `"1"`},
		{`lookup({}, "c")`, `error`},
		{`matchkeys(["a", "b"], [1, 2], ["2"])`, `["b"]`},
		{`one([])`, `null`},
		{`sum([1, "2.5"])`, `3.5`},
		{`transpose({a = ["1", "2"], b = ["2"]})`, `{"1":["a"],"2":["a","b"]}`},
		{`replace("a-1", "/([a-z])-/", "$1.")`, `"a.1"`},
		{`replace("a/b", "/", "-")`, `"a-b"`},
		{`base64gunzip(base64gzip("text"))`, `"text"`},
		{`textencodebase64("Hi", "UTF-16LE")`, `"SABpAA=="`},
		{`uuidv5("dns", "www.example.com")`, `"2ed6657d-e927-568b-95e1-2665a8aea6a2"`},
		{`cidrhost("010.0.0.0/24", -1)`, `"10.0.0.255"`},
		{`cidrsubnets("10.1.0.0/16", 4, 8, 4)`, `["10.1.0.0/20","10.1.16.0/24","10.1.32.0/20"]`},
		{`cidrsubnets("10.1.0.0/16", 1, 1, 1)`, `error`},
		{`timestamp()`, `unknown`},
		{`file("a.txt")`, `"hello"`},
		{`file("binary")`, `error`},
		{`file("../outside")`, `unknown`},
		{`filebase64("binary")`, `"/w=="`},
		{`filemd5("a.txt")`, `"5d41402abc4b2a76b9719d911017c592"`},
		{`fileexists("b.txt")`, `false`},
		{`fileexists("../outside")`, `unknown`},
		{`fileset("teams", "*.yaml")`, `["b.yaml"]`},
		{`fileset(".", "teams/**/*.yaml")`, `["teams/b.yaml","teams/deep/c.yaml"]`},
		{`fileset("teams", "../*.txt")`, `["../a.txt"]`},
		{`fileset("..", "*")`, `unknown`},
	} {
		if got := outcome(t, c[0]); got != c[1] {
			t.Errorf("%s = %s, want %s", c[0], got, c[1])
		}
	}
}

func TestExplodingValuesEndAtALimit(t *testing.T) {
	var aliases strings.Builder
	aliases.WriteString("a0: &a0 [x, x]\n")
	for i := range 60 {
		fmt.Fprintf(&aliases, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, text := range []string{
		`setproduct(range(1000), range(1000), range(1000))`,
		`format("%999999999999s", "a")`,
		`format("%.999999999f", 1)`,
		`format("%f", 1e99999999)`,
		`formatlist("%999999s", range(1000))`,
		`indent(1e12, "a\nb")`,
		`join(format("%999999s", ""), range(1000))`,
		`replace(format("%99999s", ""), " ", format("%99999s", ""))`,
		`replace(format("%99999s", ""), "/./", format("%99999s", ""))`,
		`split("", format("%999999s", ""))`,
		fmt.Sprintf("yamldecode(%q)", aliases.String()),
	} {
		if got := outcome(t, text); got != "limit" {
			t.Errorf("%.60s = %.60s, want a limit", text, got)
		}
	}
	if got := outcome(t, `range(1e12)`); got != "error" {
		t.Errorf("a huge range = %.60s, want the engine's error", got)
	}
}
