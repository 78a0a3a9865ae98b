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
		r.git("add", "-A")
		r.git("commit", "-qm", "base")
		compareAfterEdits(t, r, 15, "--base", "HEAD")
	})
	names, _ := filepath.Glob(filepath.Join("..", "..", "..", "testdata", "cases", "*", "*.txtar"))
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(string(archive.Comment), "limit") { // those are slow on purpose
				compareAfterEdits(t, layOut(t, archive.Files), 2)
			}
		})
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

func compareAfterEdits(t *testing.T, r *repo, edits int, checkFlags ...string) {
	t.Helper()
	cached := *r
	cached.cacheDir = t.TempDir()
	original := slices.DeleteFunc(filesUnder(t, r.dir), func(f txtar.File) bool { return f.Name == ".ownlint.yaml" })
	random := rand.New(rand.NewPCG(1, uint64(len(t.Name()))))
	var history []string
	for step := 0; step <= edits && len(original) > 0; step++ {
		commands := [][]string{{"graph", "--format", "json"}}
		if len(checkFlags) > 0 {
			commands = append(commands, append([]string{"check", "--format", "json"}, checkFlags...))
		}
		for _, args := range commands {
			want, got := fmt.Sprintln(r.ownlint(args...)), fmt.Sprintln(cached.ownlint(args...))
			if got != want {
				t.Fatalf("%s differs after %q:\n%s", args[0], history, cmp.Diff(want, got))
			}
		}
		history = append(history, r.edit(random, original))
	}
}

var word = regexp.MustCompile(`[a-z]{3,}`)

// edit changes, removes, restores or copies one file, and says what it did.
func (r *repo) edit(random *rand.Rand, original []txtar.File) string {
	file := original[random.IntN(len(original))]
	lines := strings.SplitAfter(string(file.Data), "\n")
	i, did := random.IntN(len(lines)), "restore"
	switch random.IntN(7) {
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
	}
	r.write([]txtar.File{{Name: file.Name, Data: []byte(strings.Join(lines, ""))}}, "after/", "before/")
	return did + " " + file.Name
}
