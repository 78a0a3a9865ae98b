package flux

import (
	"strings"
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

func parse(t testing.TB, text string) *value.Value {
	t.Helper()
	documents, errs := value.ParseYAML([]byte(text))
	if len(errs) > 0 || len(documents) != 1 {
		t.Fatalf("%q: %v", text, errs)
	}
	return documents[0]
}

func someVariables(t testing.TB) *variables {
	t.Helper()
	vars := &variables{known: map[string]string{}, hidden: map[string]string{}}
	vars.add(graph.Key{Kind: "ConfigMap"}, parse(t, `{app: ledger, count: "3", zone: '"00"', token: shadowed}`))
	vars.add(graph.Key{Kind: "Secret"}, value.NewMap(value.Field{Key: "token", Value: value.NewSecret()}))
	return vars
}

func TestExpand(t *testing.T) {
	for text, want := range map[string]string{
		"${app}-db":          "ledger-db",
		"$app and $":         "$app and $",
		"$${app}":            "${app}",
		"${size:=small}":     "small",
		"${size:-${app}}":    "ledger",
		"${app:0:3}${app^^}": "ledLEDGER",
		"${missing}":         "${missing}",
		"${missing^^}":       "${missing^^}",
		"${app":              "${app",
	} {
		if got := someVariables(t).expand(text); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestHiddenVariablesAreEqualOnlyInEqualExpressions(t *testing.T) {
	seen := map[string]string{}
	for _, text := range []string{"${token}", "${token:0:3}", "${#token}", "${token:=a}", "${token:=b}"} {
		got := someVariables(t).expand(text)
		if !value.HasStandIn(got) || seen[got] != "" || got != someVariables(t).expand(text) {
			t.Errorf("%s gives %q, which is not its own stable stand-in", text, got)
		}
		seen[got] = text
	}
}

func TestSubstitutedValuesTakeTheirType(t *testing.T) {
	r := rewriter{sign: "$", opening: "${", expand: someVariables(t).expand}
	got := r.rewrite(parse(t, `{replicas: "${count}", zone: "${zone}", name: "n${count}", "${app}/role": [db]}`))
	if want := parse(t, `{replicas: 3, zone: "00", name: n3, ledger/role: [db]}`); got.Digest() != want.Digest() {
		t.Errorf("got %v", got.Native(""))
	}
}

func TestExpansionIsBounded(t *testing.T) {
	vars := someVariables(t)
	vars.known["big"] = strings.Repeat("x", 1<<20)
	if got := vars.expand("${big//x/${big}}"); len(got) > 100 {
		t.Errorf("the expansion has %d bytes", len(got))
	}
}

func FuzzExpand(f *testing.F) {
	for _, seed := range []string{"${app:=${token}}", "$${", "${app:9:-3}", "${app//e/${app}}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := someVariables(t).expand(text); strings.Contains(got, "shadowed") &&
			!strings.Contains(text, "shadowed") {
			t.Errorf("%q shows a value that a Secret overrides", text)
		}
	})
}
