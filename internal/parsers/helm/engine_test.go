//go:build engines

package helm

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

var repository = flag.String("repository", "", "compare the charts in this folder instead of the fixtures")

func TestEngineHelmTemplateGivesTheSameObjects(t *testing.T) {
	if *repository == "" {
		root := chartsWith(t, nil)
		for _, c := range [][2]string{{"shop", "values.yaml"}, {"shop", "large.yaml"}, {"mall", "values.yaml"}} {
			if !compareWithHelm(t, root, c[0], c[1]) {
				t.Errorf("helm rejects %s", c)
			}
		}
		return
	}
	compared := 0
	err := fs.WalkDir(os.DirFS(*repository), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == ChartFile && compareWithHelm(t, *repository, path.Dir(name), "values.yaml") {
			compared++
		}
		return err
	})
	if t.Logf("compared %d charts", compared); err != nil || compared == 0 {
		t.Error("no chart was compared", err)
	}
}

// compareWithHelm reports whether Helm renders the chart. What ownlint leaves unknown may be anything.
func compareWithHelm(t *testing.T, root, chart, valuesFile string) bool {
	t.Helper()
	dir := filepath.Join(root, chart)
	valuesFile = filepath.Join(dir, valuesFile)
	printed, err := exec.CommandContext(t.Context(), "helm", "template", "shop", dir, "-n", "shop", "-f", valuesFile,
		"--include-crds", "--skip-tests", "--kube-version", kubeVersion).Output()
	if err != nil {
		return false
	}
	text, _ := os.ReadFile(valuesFile) // helm has read it
	values, _ := ParseValues(text)
	ours, gaps := renderChart(root, chart, values)
	theirs, _ := kube.Parse("helm", printed)
	want, got := map[string]any{}, map[string]any{}
	for _, object := range theirs {
		name := object.Body.Get("kind").Text() + "/" + kube.NameOf(object.Body)
		want[name] = object.Body.Native("")
	}
	for name, object := range ours {
		if _, printed := want[name]; printed || !object.Maybe {
			got[name] = object.Body.Native("")
		}
	}
	isUnknown := func(v any) bool {
		text, _ := v.(string)
		return value.HasStandIn(text)
	}
	unknown := cmp.FilterValues(func(a, b any) bool { return isUnknown(a) || isUnknown(b) }, cmp.Ignore())
	if diff := cmp.Diff(want, got, unknown); diff != "" || len(gaps) > 0 {
		t.Errorf("%s: gaps %v, (-helm +ownlint):\n%s", valuesFile, gaps, diff)
	}
	return true
}
