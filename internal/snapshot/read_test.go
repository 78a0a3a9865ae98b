package snapshot

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/discover"
)

// FuzzParse holds that whatever Parse accepts can be joined and judged, and names no local file.
func FuzzParse(f *testing.F) {
	seed, err := os.ReadFile("testdata/version-1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add(bytes.ReplaceAll(seed, []byte(`"fix"`), []byte(`"other"`)))
	f.Add(
		[]byte(
			`{"version": 1, "edges": [], "units": [{"id": "a", "parent": "a", "engine": "helm", "at": {"path": "../x"}}]}`))
	f.Add([]byte(`{"version": 1, "edges": [null], "units": [null]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse(data)
		if err != nil {
			return
		}
		s.MoveUnder("other")
		config := s.Policy.Config()
		results, gaps := s.Results()
		g := discover.Join(results, config, gaps...)
		analyzers.Merge(analyzers.Run(analyzers.All(), g, nil, config))
		for _, unit := range g.Units() {
			if name := unit.At.Path; !strings.HasPrefix(name+"/", "other/") || strings.Contains(name, "../") {
				t.Errorf("a unit lies at %s", name)
			}
		}
	})
}
