package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ownlint/ownlint/internal/cli"
	"github.com/ownlint/ownlint/internal/remote"
)

func ownlintJSON(t *testing.T, dir, verb string, into any) {
	t.Helper()
	var out bytes.Buffer
	cli.Process{Dir: dir, Stdout: &out, Stderr: io.Discard, Getenv: func(string) string { return "" }}.Run([]string{
		verb, "--format", "json",
	})
	if err := json.Unmarshal(out.Bytes(), into); err != nil {
		t.Fatal(err)
	}
}

func TestPlatformLoadsWhole(t *testing.T) {
	const services = 2
	dir := t.TempDir()
	if err := errors.Join(generate(dir, services), floor(dir)); err != nil {
		t.Fatal(err)
	}
	var report struct{ Gaps []any }
	if ownlintJSON(t, dir, "check", &report); len(report.Gaps) > 0 {
		t.Errorf("the platform has gaps: %v", report.Gaps)
	}
	var s snapshot
	ownlintJSON(t, dir, "graph", &s)
	perEngine := map[string]int{}
	for _, unit := range s.Units {
		perEngine[unit.Engine]++
	}
	for _, engine := range []string{"terraform", "flux", "argocd", "crossplane"} {
		if perEngine[engine] < services*len(environments) {
			t.Errorf("%s has %d units, fewer than one for each service and environment", engine, perEngine[engine])
		}
	}
	if renders := s.renders(dir); len(renders) != 2*services*len(environments) {
		t.Errorf("want a chart and an overlay for each service and environment, got %q", renders)
	}
	if info, err := os.Stat(filepath.Join(dir, s.fileToEdit())); err != nil || info.IsDir() {
		t.Errorf("%q is no file to edit", s.fileToEdit())
	}
}

func TestInterleaveTakesTurnsAndMedians(t *testing.T) {
	var order []float64
	of := func(seconds ...float64) *series {
		s := &series{runs: len(seconds)}
		s.measure = func() (figure, error) {
			order = append(order, seconds[len(s.taken)])
			return figure{seconds: seconds[len(s.taken)]}, nil
		}
		return s
	}
	odd, even, skipped := of(9, 1, 2), of(10, 20), of(5)
	skipped.err = errNoIsolation
	interleave([]*series{odd, even, skipped})
	if want := []float64{9, 10, 1, 20, 2}; !slices.Equal(order, want) {
		t.Errorf("the runs went %v, want %v", order, want)
	}
	if a, b := odd.median().seconds, even.median().seconds; a != 2 || b != 15 {
		t.Errorf("the medians are %v and %v, want 2 and 15", a, b)
	}
}

func TestEachAxisLoadsWholeAndGrows(t *testing.T) {
	for _, a := range axes() {
		resources := func(size int) int {
			dir, caches := t.TempDir(), t.TempDir()
			flags, err := a.write(dir, remote.OpenStore(filepath.Join(caches, "sources")), size)
			if err != nil {
				t.Fatal(err)
			}
			var out bytes.Buffer
			process := cli.Process{Dir: dir, CacheDir: caches, Stdout: &out, Stderr: &out, Getenv: os.Getenv}
			process.Run(append([]string{"check", "--format", "json"}, flags...))
			var report struct {
				Gaps    []any
				Summary struct{ Resources int }
			}
			if err := json.Unmarshal(out.Bytes(), &report); err != nil || len(report.Gaps) > 0 || a.size == 0 {
				t.Fatalf("%s: %v\n%s", a.name, err, &out)
			}
			return report.Summary.Resources
		}
		if small, large := resources(1), resources(3); large < small+2 {
			t.Errorf("%s has %d resources, and then %d", a.name, small, large)
		}
	}
}
