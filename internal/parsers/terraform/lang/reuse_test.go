package lang_test

import (
	"fmt"
	"testing"
)

// Each turn would read 3,000 entries, which 3,000 turns cannot do within a unit's steps.
func TestRepeatedWorkIsDoneOnce(t *testing.T) {
	const large = `{for i in flatten([for a in range(3) : [for b in range(1000) : a * 1000 + b]]) : "k${i}" => i}`
	for turn, want := range map[string]string{
		`lookup(m, k, 0)`:                      "999",
		`length(m)`:                            "3000",
		`contains(keys(m), k)`:                 "true",
		`index(keys(m), k)`:                    "2999",
		`element(values(m), m[k])`:             "1898",
		`(k != "" ? m : {})[k]`:                "999",
		`m == {}`:                              "false",
		`merge(m, {x = 1})[k]`:                 "999",
		`jsondecode(jsonencode(m))[k]`:         "999",
		`length([for i in ` + large + ` : i])`: "3000",
	} {
		result, gaps := evaluate(t, fmt.Sprintf(`[for m in [%s] : [for k, _ in m : %s]][0][2999]`, large, turn))
		if got, _ := result.Text(); got != want || len(gaps) > 0 {
			t.Errorf("%.40s gives %q and %v, want %s", turn, got, gaps, want)
		}
	}
}

func TestWorkThatDiffersIsNotReused(t *testing.T) {
	for expression, want := range map[string]string{
		`[for n in [100, 200] : length([for i in range(n) : i])]`:                     "[100 200]",
		`[for l in [range(100)] : [for n in [1, 2] : concat(l, [n])[100]]]`:           "[[1 2]]",
		`[for l in [range(100)] : [for d in [[], ["a"]] : (true ? l : d)[1] == "1"]]`: "[[false true]]",
		`[for n in [1, 2] : try([[for i in range(100) : i][0], u.x][0], "fallback")]`: "[? ?]",
	} {
		if result, _ := evaluate(t, expression); spell(result.Export("")) != want {
			t.Errorf("%s gives %s, want %s", expression, spell(result.Export("")), want)
		}
	}
}
