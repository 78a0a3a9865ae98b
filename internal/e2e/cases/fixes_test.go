package cases

import (
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"
)

// TestFixes runs --fix on each archive in testdata/fixes. The file "diff" holds what a dry run prints, and "said" what
// it says beside that. -update writes both.
func TestFixes(t *testing.T) {
	names, err := filepath.Glob(filepath.Join("..", "..", "..", "testdata", "fixes", "*.txtar"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no fixes to test: %v", err)
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			inputs := slices.DeleteFunc(slices.Clone(archive.Files), func(file txtar.File) bool {
				return file.Name == "said" || file.Name == "diff"
			})
			diff, said := dryRun(t, inputs)
			got := txtar.Format(&txtar.Archive{Comment: archive.Comment, Files: slices.Concat(inputs, []txtar.File{
				{Name: "said", Data: []byte(said)}, {Name: "diff", Data: []byte(diff)},
			})})
			if flag.Lookup("update").Value.String() == "true" {
				if err := os.WriteFile(name, got, 0o644); err != nil {
					t.Fatal(err)
				}
			} else if change := cmp.Diff(string(txtar.Format(archive)), string(got)); change != "" {
				t.Errorf("(-want +got):\n%s", change)
			}
			fixed := fixTwice(t, layOut(t, inputs))
			if !strings.Contains(diff, "not shown") {
				checkDiffApplies(t, inputs, diff, fixed)
			}
			checkEncodings(t, inputs, fixed)
		})
	}
}

func (r *repo) check(args ...string) (stdout, stderr string) {
	r.t.Helper()
	if r.hasBase {
		args = append(args, "--base", "HEAD")
	}
	stdout, stderr, status := r.ownlint(append([]string{"check"}, args...)...)
	if status > 1 {
		r.t.Fatalf("exit status %d\n%s", status, stderr)
	}
	return stdout, stderr
}

func (r *repo) files() map[string]string {
	r.t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(r.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".git":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		data, err := os.ReadFile(filepath.Join(r.dir, name))
		files[name] = string(data)
		return err
	})
	if err != nil {
		r.t.Fatal(err)
	}
	return files
}

func (r *repo) expectFiles(when string, want map[string]string) {
	r.t.Helper()
	if diff := cmp.Diff(want, r.files()); diff != "" {
		r.t.Errorf("%s (-want +got):\n%s", when, diff)
	}
}

func dryRun(t *testing.T, inputs []txtar.File) (diff, said string) {
	t.Helper()
	r := layOut(t, inputs)
	before := r.files()
	diff, said = r.check("--fix", "--dry-run")
	r.expectFiles("after a dry run", before)
	return diff, said
}

func fixTwice(t *testing.T, r *repo) map[string]string {
	t.Helper()
	r.check("--fix")
	fixed := r.files()
	r.check("--fix")
	r.expectFiles("after a second run", fixed)
	return fixed
}

func checkDiffApplies(t *testing.T, inputs []txtar.File, diff string, fixed map[string]string) {
	t.Helper()
	r, patch := layOut(t, inputs), filepath.Join(t.TempDir(), "patch")
	if err := os.WriteFile(patch, []byte(diff), 0o644); err != nil {
		t.Fatal(err)
	}
	r.git("apply", "--allow-empty", patch)
	r.expectFiles("with the diff applied", fixed)
}

// checkEncodings saves the files as Windows does, and expects the same edits in the same form.
func checkEncodings(t *testing.T, inputs []txtar.File, fixed map[string]string) {
	t.Helper()
	save := func(name string, text []byte) []byte {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
		switch {
		case strings.HasPrefix(filepath.Base(name), ".git"):
			return text
		case len(filepath.Base(name))%2 == 0:
			return append([]byte("\uFEFF"), text...)
		}
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
		return wide
	}
	saved := slices.Clone(inputs)
	for i, file := range saved {
		saved[i].Data = save(file.Name, file.Data)
	}
	want := maps.Clone(fixed)
	for name, text := range want {
		want[name] = string(save(name, []byte(text)))
	}
	r := layOut(t, saved)
	r.check("--fix")
	r.expectFiles("with other encodings and line ends", want)
}

// The edits of JSON and SARIF, applied by their lines and columns, give what --fix writes.
func TestMachineFormatsHoldTheSameEdits(t *testing.T) {
	t.Parallel()
	inputs := []txtar.File{{Name: "prod/main.tf", Data: []byte(
		"resource \"aws_s3_bucket\" \"a\" {\n  bucket = \"é\"\n  /* 🪣 */ force_destroy = true\n}\n")}}
	want := fixTwice(t, layOut(t, inputs))["prod/main.tf"]
	apply := func(line, column, endColumn int, text string) string {
		lines := strings.SplitAfter(string(inputs[0].Data), "\n")
		old := []rune(lines[line-1])
		lines[line-1] = string(old[:column-1]) + text + string(old[endColumn-1:])
		return strings.Join(lines, "")
	}
	var report struct {
		Findings []struct {
			Edits []struct {
				Line, Column, EndColumn int
				Text                    string
			}
		}
	}
	stdout, _ := layOut(t, inputs).check("--format", "json", "--disable", "labels")
	decode(t, stdout, &report)
	if e := report.Findings[0].Edits[0]; apply(e.Line, e.Column, e.EndColumn, e.Text) != want ||
		want == string(inputs[0].Data) {
		t.Errorf("JSON has the edit %+v, and --fix writes:\n%s", e, want)
	}
	var log struct {
		Runs []struct {
			Results []struct {
				Fixes []struct {
					ArtifactChanges []struct {
						Replacements []struct {
							DeletedRegion   struct{ StartLine, StartColumn, EndColumn int }
							InsertedContent struct{ Text string }
						}
					}
				}
			}
		}
	}
	stdout, _ = layOut(t, inputs).check("--format", "sarif", "--disable", "labels")
	decode(t, stdout, &log)
	e := log.Runs[0].Results[0].Fixes[0].ArtifactChanges[0].Replacements[0]
	if at := e.DeletedRegion; apply(at.StartLine, at.StartColumn, at.EndColumn, e.InsertedContent.Text) != want {
		t.Errorf("SARIF has the edit %+v, and --fix writes:\n%s", e, want)
	}
}
