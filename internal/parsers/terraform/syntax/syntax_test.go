package syntax

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/limits"
)

var ordinaryHCL = []string{
	"\n",
	"# née\n\n  a = 1 // one\nb\t= \"\"\n",
	"/* über\n */ a /**/ = true /* b\n c */\n",
	"resource \"t\" n {\n  empty {}\n  lifecycle { prevent_destroy = true }\n}",
	"a = \"${var.x}\"\nb = \"50% of $5 for ${f(x, \"y\")}${z}\"\n",
	"a = [\n  null, # why\n  b-c.d,\n]\ne = merge(\n  {}\n  , [1]\n)\n",
	"a = { b = 1, \"c\" : [] }\nd = {\n  e = x ? y : z,\n  f = \"é\" # g\n  h = {\n    i = j[0].k\n  }\n}\n",
	"b {\n  a = <<EOT\nx = ${y}\n}\nEOT\n  c = [\n    for x in y :\n\n# z\n    x\n  ]\n  d = 1.5\n}\n",
	"a = f({\n  b = <<-EOT\n    text\n  EOT\n  c = -1\n})\n",
}

// agreesWithLibrary reports whether the reader took the text. What it takes, it must read as the library does.
func agreesWithLibrary(t *testing.T, text string) bool {
	t.Helper()
	got := Read([]byte(text), "main.tf", 3)
	if got == nil {
		return false
	}
	want, diagnostics := hclsyntax.ParseConfig([]byte(text), "main.tf", hcl.Pos{Line: 3, Column: 1})
	if len(diagnostics) > 0 {
		t.Errorf("%q was taken, although the library says: %v", text, diagnostics)
	} else if !reflect.DeepEqual(got, want.Body) {
		t.Errorf("%q gives another tree than the library's", text)
	}
	return true
}

func TestReaderTakesOrdinaryHCL(t *testing.T) {
	for _, text := range ordinaryHCL {
		if !agreesWithLibrary(t, text) {
			t.Errorf("it gave up on %q", text)
		}
	}
}

func TestReaderAgreesWithTheLibraryAfterRandomEdits(t *testing.T) {
	pieces := strings.Split("\n| |  |\t|,|=|:|.|{|}|[|]|(|)|\"|$|${|%{|~|#|//|/*|*/|<<|\\|?|-|...|a|e|1|for|é|\x00", "|")
	taken := 0
	for seed := range uint64(20000) {
		r := rand.New(rand.NewPCG(seed, 0))
		text := ordinaryHCL[r.IntN(len(ordinaryHCL))]
		for range 1 + r.IntN(2) {
			at := r.IntN(len(text))
			text = text[:at] + pieces[r.IntN(len(pieces))] + text[at+r.IntN(2):]
		}
		if agreesWithLibrary(t, text) {
			taken++
		}
	}
	if taken < 2000 {
		t.Errorf("only %d texts were compared", taken)
	}
}

func TestDeepMapIsNotHandedOverAtEveryLevel(t *testing.T) {
	var opening, closing string
	for depth := range 20 {
		indent := strings.Repeat(" ", depth)
		opening, closing = opening+indent+"a = {\n", indent+"}.a\n"+closing
	}
	if agreesWithLibrary(t, opening+closing) {
		t.Error("the library read the innermost map twenty times")
	}
}

func TestCommaDoesNotCloseAHeredoc(t *testing.T) {
	for _, value := range []string{"<<-É\n    É,", "<<EOT\nEOT,", "/* << */ <<-EOT\n    EOT,"} {
		agreesWithLibrary(t, "a = {\n  b = "+value+"\n}\n")
	}
}

func TestNestingIsCountedAsTheLibraryRecurses(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, limits.HCLNesting+1) }
	for value, tooDeep := range map[string]bool{
		many(`["]",`) + "1" + many("]"):                     true,
		many("[ # ]\n") + many("]"):                         true,
		"(" + many("[)"):                                    true,
		many("a == b ? {c = 1} : ") + "1":                   true,
		"{for a in b : a => " + many("c ? 1 :\n") + "1}":    true,
		"a" + many("[*]"):                                   true,
		many("!") + "a":                                     true,
		`"` + many("%{if a}") + many("%{endif}") + `"`:      true,
		`"` + many("%{if a}${b ? -1 : c[*]}%{endif}") + `"`: false,
		`"` + many("([{-?") + `"`:                           false,
		"[" + many("a ? -1 : b[*].c,") + "]":                false,
		"{\n" + many("a : b ? -1 : 1 # c\n") + "}":          false,
	} {
		text := []byte("\nx = " + value + "\n")
		if line := TooDeep(text, hclsyntax.LexConfig); (line >= 2) != tooDeep {
			t.Errorf("%.40q: got line %d", value, line)
		}
		if tooDeep && Read(text, "main.tf", 1) != nil {
			t.Errorf("%.40q was read", value)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range ordinaryHCL {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { agreesWithLibrary(t, text) })
}
