package fix

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/source"
)

// tryLines has one job for each word, which adds it to a file. A check fails on any file that holds "bad".
func tryLines(t *testing.T, words ...string) (jobs []*job, checks int) {
	t.Helper()
	empty := State{Graph: graph.New(nil, nil, nil, nil)}
	p := newPlanner(Checked{State: empty, Tree: treeOf(t, "file"), IsOwn: func(string) bool { return true }})
	p.Try = func(_ context.Context, files map[string][]byte) (State, error) {
		checks++
		if strings.Contains(string(files["file"]), "bad") {
			return State{}, errors.New("no")
		}
		return empty, nil
	}
	for _, word := range words {
		add := editAt(word, graph.File("file"), func(b *edit.Buffer) error { b.Append(word); return nil })
		jobs = append(jobs, &job{repairs: [][]option{{add}}})
	}
	if err := (&trials{planner: p}).run(t.Context(), jobs); err != nil {
		t.Fatal(err)
	}
	return jobs, checks
}

func TestOnlyTheHarmfulEditIsDropped(t *testing.T) {
	jobs, _ := tryLines(t, "one", "two", "bad", "four", "five")
	for _, each := range jobs {
		if word := each.chosen()[0].title; each.passed == (word == "bad") {
			t.Errorf("%s passed: %t, because %v", word, each.passed, each.refusal)
		}
	}
}

func TestHarmlessEditsTakeOneCheck(t *testing.T) {
	if _, checks := tryLines(t, "one", "two", "three"); checks != 1 {
		t.Errorf("%d checks", checks)
	}
}

func TestTrialsAreBounded(t *testing.T) {
	var words []string
	for i := range limits.FixTrials {
		words = append(words, fmt.Sprintf("bad%d.", i))
	}
	jobs, checks := tryLines(t, words...)
	if last := jobs[len(jobs)-1]; checks != limits.FixTrials || last.passed || !errors.Is(last.refusal, errUntried) {
		t.Errorf("%d checks, and the last job was refused because %v", checks, last.refusal)
	}
}

func treeOf(t *testing.T, name string) *source.Tree {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte("text\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	tree, err := source.Open([]source.Mount{{Path: ".", Dir: dir}})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}
