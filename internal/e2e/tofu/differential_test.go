//go:build engines

package tofu

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
)

func TestEngineExpressionsGiveItsValueOrUnknown(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			all := expressions(seed, 0, 1, 2)
			root := rootOf(all, nil)
			got, want := probes(t, root), realProbes(t, root)
			values, known := 0, 0
			for i, expression := range all {
				mine, theirs := got[probeOf(i)], want[probeOf(i)]
				// The engine also rejects a fault in an arm or a filter that it never takes. Such code cannot
				// be applied, and ownlint does not look for it.
				unreached := readable(theirs) == "an error" &&
					(strings.Contains(expression, " ? ") || strings.Contains(expression, " if "))
				if mine != "" && mine != theirs && !unreached {
					t.Errorf("%s\n  is %s, but tofu gives %s", expression, readable(mine), readable(theirs))
				}
				if readable(theirs) != "an error" {
					values++
					if mine != "" {
						known++
					}
				}
			}
			if t.Logf("%d expressions, of which %d have a value, of which %d are known", len(all), values,
				known); known < values*9/10 {
				t.Error("too few are known")
			}
		})
	}
}

func TestEngineFunctionsAreAllTried(t *testing.T) {
	var listing struct {
		Functions map[string]json.RawMessage `json:"function_signatures"`
	}
	if err := json.Unmarshal(run(t, t.TempDir(), "tofu", "metadata", "functions", "-json"), &listing); err != nil ||
		len(listing.Functions) == 0 {
		t.Fatal("tofu lists no functions: ", err)
	}
	tried := strings.Join(slices.Concat(slices.Collect(maps.Values(forms))...), " ")
	for name := range listing.Functions {
		// A function that is unknown whatever its arguments has nothing to compare.
		if function, ok := funcs.Pure()[name]; ok {
			if result, err := function.Call(nil); err == nil && !result.IsKnown() {
				continue
			}
		}
		if !strings.Contains(name, "::") && !strings.Contains(tried, name+"(") {
			t.Errorf("no form calls %s", name)
		}
	}
}

// Each archive is a root in which nothing is unknown, so the instances and their names must be equal.
func TestEngineConstructsGiveItsInstances(t *testing.T) {
	names, err := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if err != nil || len(names) == 0 {
		t.Fatal("no archives: ", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			root := files{}
			for _, file := range archive.Files {
				root[file.Name] = string(file.Data)
			}
			if diff := cmp.Diff(realProbes(t, root), probes(t, root)); diff != "" {
				t.Errorf("-tofu +ownlint\n%s", diff)
			}
		})
	}
}
