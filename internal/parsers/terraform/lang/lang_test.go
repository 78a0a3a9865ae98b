package lang_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// scope has a secret, a reference named id, and an unknown value for any other name.
type scope struct{}

func (scope) Variable(name string) *lang.Value {
	switch name {
	case "secret":
		return lang.Secret()
	case "id":
		return lang.Unknown("vpc id").Naming(graph.Key{Kind: "vpc", Name: graph.Literal("main")}).Filled()
	default:
		return lang.Unknown(name)
	}
}

func (scope) Function(name string, _ graph.Location) (function.Function, bool) {
	f, ok := funcs.Pure()[name]
	return f, ok
}

func (scope) Special(lang.Call) *lang.Value                        { return nil }
func (scope) Template(string, graph.Location) hclsyntax.Expression { return nil }

func evaluate(t *testing.T, expression string) (result *lang.Value, gaps []graph.Gap) {
	t.Helper()
	body, gap := lang.Parse([]byte("x = "+expression), graph.File("main.tf"))
	if gap != nil {
		t.Fatalf("%s: %s", expression, gap.Reason())
	}
	result = lang.NewRun(func(gap graph.Gap) { gaps = append(gaps, gap) }).Env(scope{}).Eval(body.Attributes["x"].Expr)
	return result, gaps
}

// spell writes ? for what is unknown, ! for a secret, & for a reference, and ... for what may follow.
func spell(v *value.Value) string {
	var parts []string
	for _, item := range v.Items() {
		parts = append(parts, spell(item))
	}
	for key, item := range v.Fields() {
		parts = append(parts, key+"="+spell(item))
	}
	if v.IsOpen() {
		parts = append(parts, "...")
	}
	switch _, refers := v.Ref(); {
	case refers:
		return "&"
	case v.IsSecret():
		return "!"
	case v.IsUnknown():
		return "?"
	case v.Kind() == value.List:
		return "[" + strings.Join(parts, " ") + "]"
	case v.Kind() == value.Map:
		return "{" + strings.Join(parts, " ") + "}"
	case !v.IsSet():
		return "null"
	default:
		return v.Text()
	}
}

func TestWhatIsKept(t *testing.T) {
	for expression, want := range map[string]string{
		`"a-${1 + 1}"`:                              "a-2",
		`"a-${u}"`:                                  "?",
		`true ? 1 : "x"`:                            "1",
		`u ? "a" : "a"`:                             "a",
		`false && u`:                                "false",
		`u || true`:                                 "true",
		`u == u`:                                    "true",
		`u == w`:                                    "?",
		`"a-${u}" == ""`:                            "false",
		`id != null`:                                "true",
		`merge({a = 1}, {b = u})`:                   "{a=1 b=?}",
		`merge(u, {a = 1})`:                         "{a=1 ...}",
		`merge({a = 1}, u)`:                         "{a=? ...}",
		`merge([{a = 1}, {b = id}]...)`:             "{a=1 b=&}",
		`{(u) = 1, a = 2}`:                          "{a=2 ...}",
		`lookup({a = u}, "b", "c")`:                 "c",
		`lookup(merge(u, {a = 1}), "b", 2)`:         "?",
		`concat(["a"], u)`:                          "[a ...]",
		`concat(u, ["a"])[0]`:                       "?",
		`length([u, w])`:                            "2",
		`length(toset([u, w]))`:                     "?",
		`flatten([[id], ["a"], u])`:                 "[& a ...]",
		`element([id, "a"], 2)`:                     "&",
		`zipmap(["a"], [id])`:                       "{a=&}",
		`coalesce("", id, "a")`:                     "&",
		`coalesce(u, "a")`:                          "?",
		`[for x in [1, u] : x if x > 0]`:            "[1 ...]",
		`{for x in ["a", u] : x => 1}`:              "{a=1 ...}",
		`[{a = id}][*].a`:                           "[&]",
		`"https://${id}"`:                           "?",
		`try({}.a, "b")`:                            "b",
		`try(u.a, "b")`:                             "?",
		`try([u.a, 1][1], 2)`:                       "?",
		`can({}.a)`:                                 "false",
		`can(u.a)`:                                  "?",
		`yamldecode(yamlencode({a = u, b = 1}))`:    "{a=? b=1}",
		`jsondecode(jsonencode(merge(u, {b = 1})))`: "{b=1 ...}",
		`"a-${secret}"`:                             "!",
		`md5(secret)`:                               "!",
		`format("%s", secret)`:                      "!",
		`secret == "a" ? "b" : "c"`:                 "!",
		`nonsensitive(sensitive("a"))`:              "!",
		`{a = secret, b = 1}`:                       "{a=! b=1}",
		`templatestring("$${a}-$${b}", {a = 1, b = 2})`: "1-2",
	} {
		got, gaps := evaluate(t, expression)
		if spelled := spell(got.Export("place")); spelled != want || len(gaps) > 0 {
			t.Errorf("%s = %s with gaps %v, want %s", expression, spelled, gaps, want)
		}
	}
}

func TestSymbolsAreEqualOnlyByProof(t *testing.T) {
	for _, pair := range []struct {
		a, b string
		same bool
	}{
		{`"a-${u}"`, `"${"a"}-${u}"`, true},
		{`"a-${u}"`, `format("a-%s", u)`, true},
		{`"a-${u}"`, `join("-", ["a", u])`, true},
		{`lower(u.name)`, `lower(u["name"])`, true},
		{`"a-${u}"`, `"a-${w}"`, false},
		{`lower(u)`, `upper(u)`, false},
		{`u.a.b`, `u["a.b"]`, false},
		{`"a-${uuid()}"`, `"a-${uuid()}"`, false},
		{`try(u.a, "x")`, `try(u.a, "y")`, false},
		{`u ? "a-${uuid()}" : "b"`, `u ? "a-${uuid()}" : "b"`, false},
		{`secret`, `secret`, false},
	} {
		a, _ := evaluate(t, pair.a)
		b, _ := evaluate(t, pair.b)
		if same := a.Export("a").Term("unit", "a") == b.Export("b").Term("unit", "b"); same != pair.same {
			t.Errorf("%s and %s: same = %v", pair.a, pair.b, same)
		}
	}
}

func TestKnownValuesAreEqualAsInHCL(t *testing.T) {
	operands := []string{`""`, `"1"`, `"true"`, `1`, `true`, `null`, `(true ? null : "a")`, `[]`, `["1"]`, `{a = null}`}
	for _, left := range operands {
		for _, right := range operands {
			expression := left + " == " + right
			parsed, _ := hclsyntax.ParseExpression([]byte(expression), "", hcl.InitialPos)
			want, _ := parsed.Value(nil)
			result, _ := evaluate(t, expression)
			if got, known := result.Bool(); !known || got != want.True() {
				t.Errorf("%s gives %s, want %v", expression, spell(result.Export("")), want.True())
			}
		}
	}
}

func TestOppositeCountsExcludeEachOther(t *testing.T) {
	for _, pair := range [][2]string{
		{`u ? 1 : 0`, `u ? 0 : 1`},
		{`u ? 1 : 0`, `!u ? 1 : 0`},
		{`u == "a" ? 1 : 0`, `u != "a" ? 1 : 0`},
		{`w && u ? 1 : 0`, `w && !u ? 1 : 0`},
		{`u || w ? 0 : 1`, `w ? 1 : 0`},
		{`length(u) > 0 ? 1 : 0`, `length(u) <= 0 ? 1 : 0`},
		{`u == null ? 1 : 0`, `u != null ? 1 : 0`},
	} {
		a, _ := evaluate(t, pair[0])
		b, _ := evaluate(t, pair[1])
		first, second := a.Turns(9)[0], b.Turns(9)[0]
		opposed := slices.ContainsFunc(first.When, func(c graph.Condition) bool {
			c.Negated = !c.Negated
			return slices.Contains(second.When, c)
		})
		if !first.Maybe || !second.Maybe || !opposed {
			t.Errorf("%v: conditions %v and %v", pair, first.When, second.When)
		}
	}
}

func TestExplosionsEndAsAGap(t *testing.T) {
	doubling := `["ab"]`
	for range 40 {
		doubling = fmt.Sprintf(`[for s in %s : "${s}${s}"]`, doubling)
	}
	for _, expression := range []string{
		doubling, `[for r in [range(1000)] : [for a in r : [for b in r : [for c in r : r]]]]`,
	} {
		if _, gaps := evaluate(t, expression); len(gaps) == 0 || !strings.Contains(gaps[0].Cause, "limit") {
			t.Errorf("%.40s: gaps %v", expression, gaps)
		}
	}
}

func TestDeepNestingIsAGap(t *testing.T) {
	for _, opening := range []string{"[", "(", "!", "- ", "a ? b : "} {
		_, gap := lang.Parse([]byte("x = "+strings.Repeat(opening, 100_000)), graph.File("main.tf"))
		if gap == nil || !strings.Contains(gap.Cause, "limit") {
			t.Errorf("%q: gap %v", opening, gap)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	f.Add(`x = [for k, v in merge(u, {a = id}) : "${k}-${v}" if k != secret]`)
	f.Add(`x = try(flatten([u[*].a, toset([id, "a"])])[0], yamlencode({a = u ? 1 : null}))`)
	f.Add("dynamic \"a\" {\n for_each = u\n content { b = a.value }\n}")
	f.Fuzz(func(t *testing.T, text string) {
		body, gap := lang.Parse([]byte(text), graph.File("main.tf"))
		if gap == nil && lang.NewRun(func(graph.Gap) {}).Env(scope{}).Body(body).Export("place") == nil {
			t.Error("a body has no value")
		}
	})
}
