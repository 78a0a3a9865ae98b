package lint

import (
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/ownlint/ownlint/analyzers"
)

// countJudgements counts the graphs that the first rule is run on.
func countJudgements(t *testing.T) *atomic.Int32 {
	rule, count := analyzers.All()[0], &atomic.Int32{}
	run := rule.Run
	rule.Run = func(pass *analyzers.Pass) {
		count.Add(1)
		run(pass)
	}
	t.Cleanup(func() { rule.Run = run })
	return count
}

func TestHookJudgesNoGraphTwice(t *testing.T) {
	const (
		key       = "resource \"aws_kms_key\" \"a\" {\n  description = \"one\"\n}\n"
		described = "resource \"aws_kms_key\" \"a\" {\n  description = \"two\"\n}\n"
		secondKey = "resource \"aws_kms_key\" \"b\" {}\n"
		excepted  = "resource \"aws_kms_key\" \"b\" {} # ownlint:ignore unguarded-delete Made anew each day.\n"
	)
	request, judged := requestFor(t), countJudgements(t)
	request.Base, request.NewOnly, request.CountAccepted, request.CacheDir = "HEAD", true, true, t.TempDir()
	for i, step := range []struct {
		text   string
		commit bool
		// want holds the graphs judged, and the findings that are new, old and accepted.
		want []int
	}{
		{key, true, []int{1, 0, 1, 0}},
		{key + "# a comment\n", false, []int{0, 0, 1, 0}},
		{described, false, []int{0, 0, 1, 0}},
		{described + secondKey, false, []int{1, 1, 1, 0}},
		{described + secondKey, true, []int{0, 0, 2, 0}},
		{described + excepted, false, []int{1, 0, 1, 1}},
		{described + excepted, true, []int{0, 0, 1, 1}},
		{described + secondKey, false, []int{1, 1, 1, 0}},
	} {
		if err := os.WriteFile(filepath.Join(request.Dir, "keys.tf"), []byte(step.text), 0o644); err != nil {
			t.Fatal(err)
		}
		if step.commit {
			commitAll(t, request.Dir)
		}
		result, err := Run(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		result.Close()
		got := []int{int(judged.Swap(0)), len(result.Findings), result.Summary.Preexisting, result.Summary.Accepted}
		if !slices.Equal(got, step.want) {
			t.Errorf("step %d: got %v, want %v", i, got, step.want)
		}
	}
}
