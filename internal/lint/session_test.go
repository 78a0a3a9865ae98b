package lint

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/workspace"
)

func commitAll(t *testing.T, dir string) {
	t.Helper()
	for _, step := range []string{"init", "add --all", "-c user.name=a -c user.email=a@example.com commit -m base"} {
		if _, err := source.Git(dir, strings.Fields(step)...); err != nil {
			t.Fatal(err)
		}
	}
}

func outcomeOf(t *testing.T, request Request) (lines []string) {
	t.Helper()
	result, err := Run(t.Context(), request)
	if err != nil {
		return []string{err.Error()}
	}
	defer result.Close()
	for _, finding := range result.Findings {
		lines = append(lines, fmt.Sprint(finding.At(), finding.Severity, finding.Message, finding.Fingerprint))
	}
	return append(lines, fmt.Sprint(result.Gaps, result.Changes, result.Summary.Resources))
}

func TestSessionNeverChangesTheResult(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "testdata", "demo", "faulty"))); err != nil {
		t.Fatal(err)
	}
	commitAll(t, dir)
	tree, _ := source.Open([]source.Mount{{Path: ".", Dir: dir}})
	random, session, overlay := rand.New(rand.NewPCG(1, 2)), &workspace.Session{}, map[string][]byte{}
	for range 12 {
		name := tree.Files()[random.IntN(len(tree.Files()))]
		text, _ := tree.Read(name)
		lines := strings.SplitAfter(string(text), "\n")
		i := random.IntN(len(lines))
		overlay[filepath.Join(dir, name)] = []byte(strings.Join(slices.Delete(lines, i, i+1), ""))
		if open := slices.Sorted(maps.Keys(overlay)); len(open) > 3 {
			delete(overlay, open[random.IntN(len(open))])
		}
		request := Request{Options: workspace.Options{Dir: dir, Overlay: maps.Clone(overlay), Base: "HEAD"}}
		want := outcomeOf(t, request)
		request.Session = session
		if diff := cmp.Diff(want, outcomeOf(t, request)); diff != "" {
			t.Fatalf("after line %d of %s went (-alone +in a session):\n%s", i+1, name, diff)
		}
	}
}

func TestFileThatChangesUnderASessionPoisonsNoCache(t *testing.T) {
	request := requestFor(t)
	request.Dir, _ = filepath.EvalSymlinks(request.Dir)
	request.CacheDir = t.TempDir()
	file, longAgo := filepath.Join(request.Dir, "main.tf"), time.Now().Add(-time.Hour)
	write := func(text string) {
		if os.WriteFile(file, []byte(text), 0o644) != nil || os.Chtimes(file, longAgo, longAgo) != nil {
			t.Fatal("could not write ", file)
		}
	}
	write(bucket)
	commitAll(t, request.Dir)
	outcomeOf(t, request)

	typing := request
	typing.Session = &workspace.Session{}
	outcomeOf(t, typing) // which takes the index's word for main.tf
	write("")
	typing.Overlay = map[string][]byte{filepath.Join(request.Dir, "more.tf"): []byte("locals {}")}
	if _, err := Run(t.Context(), typing); err != nil {
		t.Fatal(err)
	}
	typing.Session.Save()

	write(bucket)
	typing.Session = nil
	got := outcomeOf(t, typing)
	typing.CacheDir = ""
	if diff := cmp.Diff(outcomeOf(t, typing), got); diff != "" {
		t.Errorf("(-without the cache +with):\n%s", diff)
	}
}
