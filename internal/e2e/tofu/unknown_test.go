package tofu

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// An input that is unknown may have any value, the one that it has here among them. So whatever is
// known without it must equal what is known with it.
func TestUnknownInputNeverChangesAKnownResult(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random, all := rand.New(rand.NewPCG(seed, 1)), expressions(seed, 0, 1, 2)
			whole, compared := probes(t, rootOf(all, nil)), 0
			for range 3 {
				hidden := map[string]string{}
				for range 3 {
					name := inputs[random.IntN(len(inputs))].name
					hidden[name] = []string{"var." + name, "example_thing.other." + name}[random.IntN(2)]
				}
				partial := probes(t, rootOf(all, hidden))
				for i, expression := range all {
					got, want := partial[probeOf(i)], whole[probeOf(i)]
					// Where the engine fails there is no result to keep.
					if got == "" || want == "" || readable(want) == "an error" {
						continue
					}
					compared++
					if got != want && !mayDifferInType(expression, readable(got), readable(want)) {
						t.Errorf("%s\n  is %s, but %s without %v", expression, readable(want), readable(got), hidden)
					}
				}
			}
			if compared < len(all) {
				t.Errorf("only %d results were known", compared)
			}
		})
	}
}

// mayDifferInType recognises the one known exception. A conditional converts the arm that it takes to the
// type of both, and ownlint keeps that arm as it is when the other is unknown. This shows in a number
// that is not quoted, and in an equality, for which types must be equal.
func mayDifferInType(expression, got, want string) bool {
	unquoted := func(text string) string { return strings.ReplaceAll(text, `"`, "") }
	return strings.Contains(expression, " ? ") &&
		(unquoted(got) == unquoted(want) || strings.Contains(expression, " == "))
}
