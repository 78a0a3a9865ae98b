//go:build engines

package kustomize

import (
	"flag"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

var repository = flag.String("repository", "", "compare the builds in this folder instead of the fixtures")

func TestEngineBuildsEqualKustomize(t *testing.T) {
	root := *repository
	if root == "" {
		root = fixtures(t)
	}
	session := sessionOf(root)
	var builds, objects, remote, failed int
	for _, file := range session.Tree.Files() {
		if !slices.Contains(fileNames, path.Base(file)) || outlineOf(session.NewReader(), file).Component {
			continue
		}
		ours, gaps := build(session, Request{Dir: path.Dir(file)})
		if slices.ContainsFunc(gaps, func(gap graph.Gap) bool { return strings.HasPrefix(gap.Cause, "remote") }) {
			remote++ // kustomize would fetch it
			continue
		}
		output, err := exec.Command("kustomize", "build", "--load-restrictor=LoadRestrictionsNone",
			filepath.Join(root, path.Dir(file))).Output()
		if err != nil {
			failed++
			if len(gaps) == 0 && len(ours) > 0 || *repository == "" {
				t.Errorf("%s: kustomize fails, and ownlint has %d gaps: %v", file, len(gaps), err)
			}
			continue
		}
		theirs, _ := kube.Parse("", output)
		if diff := cmp.Diff(byIdentity(theirs), byIdentity(ours)); diff != "" || len(gaps) > 0 {
			t.Errorf("%s has the gaps %v and differs (-kustomize +ownlint):\n%s", file, gaps, diff)
		}
		builds, objects = builds+1, objects+len(theirs)
	}
	if t.Logf("compared %d builds with %d objects; %d are remote, and kustomize fails on %d", builds, objects, remote,
		failed); builds == 0 {
		t.Error("nothing was compared")
	}
}

func byIdentity(objects []kube.Object) map[string]any {
	bodies := map[string]any{}
	for _, object := range objects {
		// Kustomize adds blank lines when it prints a folded string.
		body := object.Body.MapStrings(func(text *value.Value) *value.Value {
			return value.NewString(strings.Join(strings.FieldsFunc(text.Raw(), func(r rune) bool {
				return r == '\n'
			}), "\n"))
		})
		if body.Get("metadata", "annotations").Len() == 0 {
			body = body.With(nil, "metadata", "annotations")
		}
		metadata := body.Get("metadata")
		bodies[path.Join(body.Get("apiVersion").Raw(), body.Get("kind").Raw(), metadata.Get("namespace").Raw(),
			metadata.Get("name").Raw())] = body.Native("")
	}
	return bodies
}
