//go:build engines

package e2e

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/parsers/kube"
)

// TestEngineHelmfile compares the releases and objects of each environment with those of the real program.
func TestEngineHelmfile(t *testing.T) {
	r := layOut(t, readArchive(t, "../../../testdata/cases/helmfile/layers.txtar"))
	var snapshot struct {
		Units     []struct{ ID string }
		Resources []struct{ ID, Kind, Name string }
		Edges     []struct{ Unit, Resource string }
	}
	check(t, json.Unmarshal([]byte(r.run("graph", "--format", "json", "--level", "resource")), &snapshot))
	names := map[string]string{}
	for _, resource := range snapshot.Resources {
		names[resource.ID] = resource.Kind + " " + resource.Name
	}
	for _, environment := range []string{"prod", "dev"} {
		var got []string
		for _, edge := range snapshot.Edges {
			if strings.HasSuffix(edge.Unit, "#"+environment) {
				got = append(got, names[edge.Resource])
			}
		}
		slices.Sort(got)
		if diff := cmp.Diff(madeByHelmfile(r, environment), got); diff != "" || len(got) == 0 {
			t.Errorf("%s (-helmfile +ownlint):\n%s", environment, diff)
		}
	}
}

func madeByHelmfile(r *repo, environment string) (made []string) {
	helmfile := func(args ...string) []byte {
		var log strings.Builder
		command := exec.Command("helmfile", append([]string{"--quiet", "-e", environment}, args...)...)
		command.Dir, command.Stderr = r.dir, &log
		output, err := command.Output()
		if err != nil {
			r.t.Fatalf("helmfile %s: %v\n%s", args[0], err, &log)
		}
		return output
	}
	var releases []struct {
		Name               string
		Enabled, Installed bool
	}
	check(r.t, json.Unmarshal(helmfile("list", "--skip-charts", "--output", "json"), &releases))
	for _, release := range releases {
		if release.Enabled && release.Installed {
			made = append(made, "release "+release.Name)
		}
	}
	objects, _ := kube.Parse("output", helmfile("template", "--skip-deps"))
	for _, object := range objects {
		made = append(made, object.Body.Get("kind").Text()+" "+kube.NameOf(object.Body))
	}
	slices.Sort(made)
	return made
}
