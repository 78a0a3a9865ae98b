package value

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// agreesWithLibrary checks content and places, and reports whether the block reader read the text.
func agreesWithLibrary(t *testing.T, text string) bool {
	t.Helper()
	got, ok := readBlocks(text)
	if !ok {
		return false
	}
	want, err := parseStream([]byte(text), 0)
	if err != nil {
		t.Fatalf("%q was read, but the library says %v", text, err)
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(Value{}), cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%q (-library +blocks):\n%s", text, diff)
	}
	return true
}

var ordinaryYAML = []string{
	"---\napiVersion: v1 # why\n\nmetadata:\n  name: 'a b'\n  labels: {}\n  n: -1.5\nspec:\n- a: \"x\"\n  b:\n  - " +
		"~\n  - --flag=é\n-   c: yes\n---\n# empty\n---\n- 1\n",
	"data:\n  script: |\n    # no comment\n    a: b\n\n  folded: one\n    two\n  flow: [a,\n    b]\n  tagged: !Ref " +
		"x\n  empty:\nlast: \"a\\tb\"",
}

func TestStringIsReadLikeItsBytes(t *testing.T) {
	for _, text := range append([]string{`{"a": 1e3}`, "a: &x 1\nb: *x\n", "a: [\n---\nb: 1\n", ""}, ordinaryYAML...) {
		got, gotErrs := ParseYAMLString(text)
		want, wantErrs := ParseYAML([]byte(text))
		if !cmp.Equal(want, got, cmp.AllowUnexported(Value{})) || !cmp.Equal(wantErrs, gotErrs) {
			t.Errorf("%q: got %v, %v", text, got, gotErrs)
		}
	}
}

func TestBlockReaderTakesOrdinaryYAML(t *testing.T) {
	for _, text := range ordinaryYAML {
		if !agreesWithLibrary(t, text) {
			t.Errorf("it gave up on %q", text)
		}
	}
}

func TestBlockReaderAgreesWithTheLibrary(t *testing.T) {
	heads := []string{"a:", "b: ", "c: ", "- ", "- d: ", "- e:", "-", "", "<<: ", "? ", "# ", "---"}
	tails := []string{
		"", "", "", "x", "x", "1", "null", "x #c", "x: y", "'q'", `"q`, `q"`, "|", "|+", ">-", "[1,", "2]", "{}", "&n",
		"*n", "!t", "- z", "...", "%",
	}
	read := 0
	for seed := range uint64(20000) {
		r := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		for line := range 1 + r.IntN(5) {
			text.WriteString(strings.Repeat(" ", r.IntN(2)*r.IntN(min(3*line+1, 5))))
			text.WriteString(heads[min(r.IntN(len(heads)), r.IntN(len(heads)))] +
				tails[min(r.IntN(len(tails)), r.IntN(len(tails)))] + "\n")
		}
		if agreesWithLibrary(t, text.String()) {
			read++
		}
	}
	if read < 2000 {
		t.Errorf("only %d texts were compared", read)
	}
}

func FuzzReadBlocks(f *testing.F) {
	for _, text := range ordinaryYAML {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { agreesWithLibrary(t, text) })
}
