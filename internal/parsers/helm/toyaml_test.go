package helm

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"helm.sh/helm/v3/pkg/chartutil"
	"sigs.k8s.io/yaml"
)

func randomString(random *rand.Rand) string {
	var text string
	for range random.IntN(4) {
		text += pick(random, "a", "B", "1", "007", "1e3", "null", "~", "yes", "<<", " ", ": ", "#", "\n", "\"", "\\", "/",
			"2001-02-03", strings.Repeat("long text ", 9))
	}
	if random.IntN(10) == 0 {
		text += pick(random, string(rune(random.IntN(0x100))), "\u0085", "\u2028", "\ufeff", "\uffff", "\xff", "😀",
			strings.Repeat("<", 200))
	}
	return text
}

func randomData(random *rand.Rand, depth int) any {
	switch kind := random.IntN(6); {
	case kind == 0 && depth < 3:
		items := make([]any, random.IntN(4))
		for i := range items {
			items[i] = randomData(random, depth+1)
		}
		return items
	case kind <= 2 && depth < 3:
		fields := map[string]any{}
		// Keys begin with a letter of their own: the library's order of keys with digits is not transitive.
		for i := range random.IntN(4) {
			fields[pick(random, string(rune('p'+i))+randomString(random), "<<", "null", "", "1")] = randomData(random, depth+1)
		}
		return pick[any](random, fields, chartutil.Values(fields))
	case kind == 3:
		return randomString(random)
	case kind == 4:
		return math.Round(random.NormFloat64()*1000) * math.Pow10(random.IntN(36)-14)
	}
	return pick[any](random, nil, true, 7, int64(math.MinInt64), math.Copysign(0, -1), math.Inf(1), []any(nil),
		map[string]any(nil), []string{"a"}, struct{ A, b any }{randomString(random), 1}, uint64(math.MaxUint64), []byte("a"),
		float32(0.1), []int64{1<<53 + 1}, time.Unix(0, 0))
}

func TestToYAMLPrintsWhatHelmDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	direct := 0
	for range 5000 {
		data := randomData(random, 0)
		text, _ := yaml.Marshal(data)
		clear(printedYAML)
		if got, _ := toYAML(nil, []any{data}); got != strings.TrimSuffix(string(text), "\n") {
			t.Fatalf("%#v: got %q, want %q", data, got, text)
		}
		if _, ok := asReadBack(data, 0); ok {
			direct++
		}
	}
	if direct < 2500 {
		t.Errorf("only %d took the shortcut", direct)
	}
}
