package e2e

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/internal/cli"
)

// files maps paths to content.
type files map[string]string

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func inProject(t testing.TB, name string) string {
	t.Helper()
	absolute, err := filepath.Abs(filepath.Join("..", "..", name))
	check(t, err)
	return absolute
}

func readFolder(t testing.TB, dir string) files {
	t.Helper()
	all := files{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			all[name] = string(data)
		}
		return err
	}))
	return all
}

func readArchive(t testing.TB, name string) files {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	check(t, err)
	all := files{}
	for _, file := range archive.Files {
		all[file.Name] = string(file.Data)
	}
	return all
}

// A repo is a folder in which ownlint runs in process.
type repo struct {
	t                 testing.TB
	dir, cache, stdin string
}

// layOut names the folder the same each time, since some formats show that name.
func layOut(t testing.TB, all files) *repo {
	t.Helper()
	r := &repo{t: t, dir: filepath.Join(t.TempDir(), "platform")}
	for name, content := range all {
		r.write(name, content)
	}
	return r
}

func (r *repo) write(name, content string) {
	r.t.Helper()
	name = filepath.Join(r.dir, filepath.FromSlash(name))
	check(r.t, os.MkdirAll(filepath.Dir(name), 0o755))
	check(r.t, os.WriteFile(name, []byte(content), 0o644))
}

// try returns all that a command prints, and its exit status.
func (r *repo) try(args ...string) (string, int) {
	var out bytes.Buffer
	process := cli.Process{
		Dir: r.dir, CacheDir: r.cache, Stdin: strings.NewReader(r.stdin), Stdout: &out, Stderr: &out,
		Getenv: func(string) string { return "" },
	}
	status := process.Run(args)
	return out.String(), status
}

// run is try for a command that must be able to run.
func (r *repo) run(args ...string) string {
	r.t.Helper()
	output, status := r.try(args...)
	if status > 1 {
		r.t.Fatalf("ownlint %s: exit status %d\n%s", strings.Join(args, " "), status, output)
	}
	return output
}

// An outcome is a JSON report without its lines and columns.
type outcome struct {
	Findings []struct {
		Rule, Severity, Resource, Message, Fingerprint string
		Locations                                      []struct{ Path string }
	}
	Gaps    []struct{ Path, Reason string }
	Summary struct{ Units, Resources int }
}

func (r *repo) outcome(args ...string) outcome {
	r.t.Helper()
	var o outcome
	check(r.t, json.Unmarshal([]byte(r.run(append([]string{"check", "--format", "json"}, args...)...)), &o))
	return o
}
