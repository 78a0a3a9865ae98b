package cases

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// TestCacheNeverChangesTheOutput edits the demo and every case at random, and after each edit compares a
// run that has the cache of all earlier ones with a run that has none.
func TestCacheNeverChangesTheOutput(t *testing.T) {
	t.Run("demo", func(t *testing.T) {
		t.Parallel()
		r := layOut(t, filesUnder(t, filepath.Join("..", "..", "..", "testdata", "demo", "faulty")))
		r.commit()
		compareAfterEdits(t, r, 20, wholeGraph, againstBase, hook, append(hook, "--format", "json"))
	})
	names, _ := filepath.Glob(filepath.Join("..", "..", "..", "testdata", "cases", "*", "*.txtar"))
	for i, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			switch r := layOut(t, archive.Files); {
			case strings.Contains(string(archive.Comment), "limit"): // those are slow on purpose
			case r.hasBase:
				compareWarm(t, r, againstBase, []string{"diff", "--format", "json"}, hook)
			case i%hookEvery == 0:
				r.commit()
				compareAfterEdits(t, r, 3, hook)
			default:
				compareAfterEdits(t, r, 2, wholeGraph)
			}
		})
	}
}

// hookEvery picks the cases that are checked against a base, which takes several more runs of git.
const hookEvery = 4

var (
	wholeGraph  = []string{"graph", "--format", "json"}
	againstBase = []string{"check", "--base", "HEAD", "--format", "json"}
	hook        = []string{"check", "--new-only", "--all", "--notes", "--gaps"}
)

// compareWarm takes both sides of a change from the cache, so that they share the edges of their common units.
func compareWarm(t *testing.T, r *repo, commands ...[]string) {
	t.Helper()
	cached := *r
	cached.cacheDir = t.TempDir()
	cached.ownlint("diff")
	for _, args := range commands {
		if diff := cmp.Diff(fmt.Sprintln(r.ownlint(args...)), fmt.Sprintln(cached.ownlint(args...))); diff != "" {
			t.Errorf("%s differs:\n%s", args, diff)
		}
	}
}

func filesUnder(t *testing.T, dir string) (files []txtar.File) {
	t.Helper()
	err := filepath.WalkDir(dir, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			if entry != nil && entry.Name() == ".git" {
				return filepath.SkipDir
			}
			return err
		}
		data, err := os.ReadFile(name)
		files = append(files, txtar.File{Name: filepath.ToSlash(name[len(dir)+1:]), Data: data})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func compareAfterEdits(t *testing.T, r *repo, edits int, commands ...[]string) {
	t.Helper()
	cached := *r
	cached.cacheDir = t.TempDir()
	original := slices.DeleteFunc(filesUnder(t, r.dir), func(f txtar.File) bool { return f.Name == ".ownlint.yaml" })
	random := rand.New(rand.NewPCG(1, uint64(len(t.Name()))))
	var history []string
	for step := 0; step <= edits && len(original) > 0; step++ {
		for _, args := range commands {
			want, got := fmt.Sprintln(r.ownlint(args...)), fmt.Sprintln(cached.ownlint(args...))
			if got != want {
				t.Fatalf("%s differs after %q:\n%s", args[0], history, cmp.Diff(want, got))
			}
		}
		history = append(history, r.edit(random, original))
	}
}

func (r *repo) commit() {
	r.git("add", "-A")
	r.git("commit", "--allow-empty", "-qm", "edits")
}

var word = regexp.MustCompile(`[a-z]{3,}`)

// edit changes, removes, restores or copies one file, or commits, and says what it did.
func (r *repo) edit(random *rand.Rand, original []txtar.File) string {
	file := original[random.IntN(len(original))]
	lines := strings.SplitAfter(string(file.Data), "\n")
	i, did := random.IntN(len(lines)), "restore"
	switch random.IntN(12) {
	case 0:
		_ = os.Remove(filepath.Join(r.dir, file.Name)) // an earlier edit may have
		return "remove " + file.Name
	case 1:
		lines, did = slices.Insert(lines, i, "\n"), "move lines of"
	case 2:
		lines, did = slices.Delete(lines, i, i+1), "drop a line of"
	case 3, 4:
		if words := word.FindAllStringIndex(lines[i], -1); words != nil {
			end := words[len(words)-1][1]
			lines[i], did = lines[i][:end]+"x"+lines[i][end:], "change a word of"
		}
	case 5:
		file.Name, did = filepath.Join(filepath.Dir(file.Name), "copy-"+filepath.Base(file.Name)), "add"
	case 6:
		r.commit()
		return "commit"
	case 7:
		return r.editInPlace(file.Name)
	case 8:
		lines, did = slices.Insert(lines, i, "# ownlint:ignore deletes,ownership,labels Approved.\n"), "except in"
	case 9, 10:
		lines, did = append(lines, "# A remark.\n"), "end with a comment"
	}
	r.write([]txtar.File{{Name: file.Name, Data: []byte(strings.Join(lines, ""))}}, "after/", "before/")
	return did + " " + file.Name
}

// editInPlace changes the last word of a file, and keeps its size and its time.
func (r *repo) editInPlace(name string) string {
	file := filepath.Join(r.dir, name)
	text, _ := os.ReadFile(file) // an earlier edit may have removed it
	words := word.FindAllIndex(text, -1)
	if info, err := os.Stat(file); err == nil && words != nil {
		text[words[len(words)-1][0]] = 'Q'
		if os.WriteFile(file, text, 0o644) != nil || os.Chtimes(file, info.ModTime(), info.ModTime()) != nil {
			r.t.Fatal("could not write ", file)
		}
	}
	return "keep size and time of " + name
}
