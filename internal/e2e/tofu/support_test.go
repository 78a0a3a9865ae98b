package tofu

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/workspace"
)

// files maps paths to contents.
type files map[string]string

// probeConfig makes the one resource that needs no provider a named data store. Its name is the
// attribute whose change replaces it, so the graph shows what ownlint makes of any expression.
const probeConfig = `version: 1
catalog:
  terraform_data: {identity: [triggers_replace], replace: [triggers_replace], scope: global, stateful: true, tags: none}
`

func (f files) write(t *testing.T, dir string) string {
	t.Helper()
	for name, text := range f {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// asRepository adds what tells ownlint about the probe, and that the engine is OpenTofu.
func (f files) asRepository(t *testing.T, dir string) string {
	t.Helper()
	return files{".ownlint.yaml": probeConfig, ".opentofu-version": "1.11.5\n"}.write(t, f.write(t, dir))
}

// probes returns the probes that ownlint is sure of, by address. An unknown name is "".
func probes(t *testing.T, f files) map[string]string {
	t.Helper()
	opened, err := workspace.Open(workspace.Options{Dir: f.asRepository(t, t.TempDir())})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := opened.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	names := map[string]string{}
	for _, gap := range loaded.Gaps() {
		if gap.Fix == "please report this as a bug" {
			t.Fatal(gap.Reason())
		}
	}
	for _, edge := range loaded.Edges() {
		if edge.Verb == graph.Owns && !edge.Maybe {
			names[edge.Address] = ""
			if edge.Key.Name.IsLiteral() {
				names[edge.Address] = edge.Key.Name.Text
			}
		}
	}
	return names
}
