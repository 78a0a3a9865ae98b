package edit

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/graph"
)

// Edits at random places, which may touch and overlap, come out as edits of the unchanged bytes.
func TestEditsCompose(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		b := NewFile("file", []byte("\uFEFFone\r\ntwo\nthree\r\nfour")).Buffer()
		want := b.Text
		for range 6 {
			start := random.IntN(len(want) + 1)
			end, text := start+random.IntN(min(4, len(want)-start+1)), []string{"", "x", "yy\nz"}[random.IntN(3)]
			b.replace(start, end, text)
			want = want[:start] + text + want[end:]
		}
		if _, err := b.Bytes(); err != nil || b.String() != want {
			t.Fatalf("seed %d: %q, want %q: %v", seed, b.String(), want, err)
		}
	}
}

func TestBytesThatAreNoUTF8Stay(t *testing.T) {
	b := NewFile("file", []byte("# caf\xe9\nresource \"a\" \"b\" {\n  x = 1 # d\xe9j\xe0\n}\n")).Buffer()
	if err := b.SetArgument(Argument{Line: 2, Name: "x"}, "2"); err != nil {
		t.Fatal(err)
	}
	if got, err := b.Bytes(); string(got) != "# caf\xe9\nresource \"a\" \"b\" {\n  x = 2 # d\xe9j\xe0\n}\n" {
		t.Errorf("%q, %v", got, err)
	}
}

func TestSetField(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		err              error
	}{
		{name: "no final line end", text: "kind: A\nm:\n  a: 1", want: "kind: A\nm:\n  a: 1\n  k: v"},
		{name: "null", text: "kind: A\nm: ~\nz: 1\n", want: "kind: A\nm:\n  k: v\nz: 1\n"},
		{name: "no value", text: "kind: A\nm: # why\nz: 1\n", want: "kind: A\nm: # why\n  k: v\nz: 1\n"},
		{
			name: "comment below", text: "kind: A\nm:\n  a: 1\n# z\nz: 1\n",
			want: "kind: A\nm:\n  a: 1\n  k: v\n# z\nz: 1\n",
		},
		{name: "flush list last", text: "kind: A\nm:\n  l:\n  - 1\n", want: "kind: A\nm:\n  l:\n  - 1\n  k: v\n"},
		{name: "item of a list", text: "- kind: A\n- kind: B\n", want: "- kind: A\n  m:\n    k: v\n- kind: B\n"},
		{
			name: "in a block scalar", text: "t: |\n  ---\n  kind: A\n  ---\n  kind: B\n",
			want: "t: |\n  ---\n  kind: A\n  m:\n    k: v\n  ---\n  kind: B\n",
		},
		{
			name: "spread flow", text: "kind: A\nm: {\n  a: 1, # one\n}\n",
			want: "kind: A\nm: {\n  a: 1, # one\n  k: v\n}\n",
		},
		{name: "in a branch", text: "kind: A\n{{- if .x }}\nm:\n  a: 1\n{{- end }}\n", err: ErrComputed},
		{name: "templated", text: "kind: A\nm:\n  k: {{ .x }}\n", err: ErrComputed},
		{name: "tagged", text: "kind: A\nm:\n  k: !Ref X\n", err: ErrComputed},
		{name: "substituted", text: "kind: A\nm:\n  k: ${X}\n", err: ErrComputed},
		{name: "merged in", text: "kind: A\nb: &b {m: {a: 1}}\n<<: *b\n", err: ErrShared},
	} {
		b := NewFile("file.yaml", []byte(c.text)).Buffer()
		above, _, _ := strings.Cut(c.text, "kind")
		at := graph.Location{Line: 1 + strings.Count(above, "\n")}
		err := b.SetField(Field{At: at, Path: []string{"m", "k"}}, String("v"))
		if !errors.Is(err, c.err) || c.err == nil && b.String() != c.want {
			t.Errorf("%s: %v\n%s", c.name, err, b)
		}
	}
}

// No text makes an operation panic, or leaves edits that do not fit the file.
func FuzzEdit(f *testing.F) {
	f.Add("kind: A\nm:\n  l: [a]\n  k: 'v'\n", 1, 1)
	f.Add(`{"kind": "A", "m": {"l": []}}`, 1, 2)
	f.Add("{{- if .x }}\nkind: A\nm:\n  {{- toYaml . | nindent 2 }}\n{{- end }}", 2, 1)
	f.Add("", 0, 0)
	f.Add("- kind: A\n  m: {l: [a, 'b'], k: \"v\"} # c\n  ? x\n  : y\n", 1, 3)
	f.Add("kind: A\nm:\n  k:\n  l:\n  - a\n  - {b: c}\nn: &n {}\n", 0, 0)
	f.Add("kind: A\nm:\n  k:\n  l:\n  - a\n  - {b: c}\nn:", 71, 0)
	f.Add("\rd: A\nm:\n  l: [a]", -40, -96)
	f.Add("a {\n  m = {\n    a = 1, # c\n  }\n  x {\n    l = [\n b\n]\n  }\n}\n", 2, 1)
	f.Add("a \"b\" { m = merge(x, {}) }\n", 1, 1)
	f.Fuzz(func(t *testing.T, text string, line, column int) {
		at := graph.Location{Line: line, Column: column}
		field := func(keys ...string) Field { return Field{At: at, Path: keys} }
		b := NewFile("file", []byte(text)).Buffer()
		_ = errors.Join(
			b.SetField(field("m", "k"), String("w")), b.AppendItem(field("m", "l"), Map("a", String("b"))),
			b.SetField(field("m", "l"), Literal("[a, b]")), b.MoveField(field("m", "k"), field("n", "k")),
			b.DeleteItem(field("m", "l"), line),
			b.AddArgument(Argument{Line: line, Name: "m", Keys: []string{"k"}}, "1"),
			b.AddItem(Argument{Line: line, Blocks: []string{"x"}, Name: "l", MakesBlocks: true}, "a"),
		)
		if _, err := b.Bytes(); err != nil && !errors.Is(err, errEncoding) {
			t.Error(err)
		}
	})
}
