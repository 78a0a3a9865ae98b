//go:build engines

package e2e

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/hubtest"
)

func projectFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(inProject(t, name))
	check(t, err)
	return string(data)
}

func TestEngineGoReleaser(t *testing.T) {
	r := layOut(t, files{".goreleaser.yaml": projectFile(t, ".goreleaser.yaml")})
	r.commitAll()
	r.must(nil, "git", "remote", "add", "origin", "https://github.com/example/ownlint.git") // check wants one
	r.must(nil, "goreleaser", "check")
}

func TestEngineActionlint(t *testing.T) {
	for _, dir := range []string{"", ".github/actions/ownlint"} {
		name := path.Join(dir, "action.yml")
		var parsed struct {
			Inputs map[string]any
			Runs   struct{ Steps []map[string]any }
		}
		check(t, yaml.Unmarshal([]byte(projectFile(t, name)), &parsed))
		// actionlint does not look inside a composite action, so its steps go into a workflow with its inputs.
		inputs, given := map[string]any{}, map[string]string{}
		for input := range parsed.Inputs {
			inputs[input], given[input] = map[string]string{"type": "string"}, "text"
		}
		steps := append(slices.Clip(parsed.Runs.Steps), map[string]any{"uses": "./" + dir, "with": given})
		workflow, err := yaml.Marshal(map[string]any{
			"on":   map[string]any{"workflow_call": map[string]any{"inputs": inputs}},
			"jobs": map[string]any{"check": map[string]any{"runs-on": "ubuntu-latest", "steps": steps}},
		})
		check(t, err)
		r := layOut(t, files{name: projectFile(t, name), ".github/workflows/check.yml": string(workflow)})
		r.commitAll()
		r.must(nil, "actionlint")
		scripts := inProject(t, ".github/actions/ownlint")
		r.must(nil, "shellcheck", filepath.Join(scripts, "install.sh"), filepath.Join(scripts, "check.sh"))
	}
}

// A job runs the shell steps of action.yml as GitHub's runner would, against a hub that holds the release v1.2.3.
type job struct {
	*repo
	hub       *hubtest.Hub
	temporary string
	steps     []actionStep
	// context holds the value of each expression, such as inputs.path.
	context map[string]string
}

type actionStep struct {
	ID, Run string
	Env     map[string]string
}

const (
	releases    = "/acme/ownlint/releases/download/v1.2.3/"
	releaseName = "ownlint_v1.2.3_linux_amd64"
)

func startJob(t *testing.T, content files) *job {
	t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []actionStep }
	}
	check(t, yaml.Unmarshal([]byte(projectFile(t, "action.yml")), &action))
	j := &job{layOut(t, content), hubtest.New(t), t.TempDir(), action.Runs.Steps, map[string]string{
		"github.action_repository": "acme/ownlint", "github.action_ref": "v1.2.3",
	}}
	for name, input := range action.Inputs {
		j.context["inputs."+name] = input.Default
	}
	j.context["inputs.base"] = ""

	binary, err := exec.LookPath("ownlint")
	check(t, err)
	release := layOut(t, files{releaseName + "/ownlint": fmt.Sprintf("#!/bin/sh\nexec %q \"$@\"\n", binary)})
	release.must(nil, "chmod", "+x", releaseName+"/ownlint")
	release.must(nil, "tar", "-czf", "archive", releaseName)
	archive := []byte(readFolder(t, release.dir)["archive"])
	j.hub.Serve(releases+releaseName+".tar.gz", archive)
	j.hub.Serve(releases+"checksums.txt", fmt.Appendf(nil, "%x  %s.tar.gz\n", sha256.Sum256(archive), releaseName))
	return j
}

var expression = regexp.MustCompile(`^\$\{\{ (\S+) }}$`)

// step returns what a step prints, the job summary that it writes, and whether it passes.
func (j *job) step(id string) (output, summary string, ok bool) {
	j.t.Helper()
	step := j.steps[slices.IndexFunc(j.steps, func(s actionStep) bool { return s.ID == id })]
	written := j.t.TempDir()
	environment := append(slices.Clip(j.hub.Env),
		"GITHUB_ACTION_PATH="+inProject(j.t, "."), "GITHUB_SERVER_URL=https://"+j.hub.Host,
		"GITHUB_OUTPUT="+written+"/output", "GITHUB_STEP_SUMMARY="+written+"/summary", "GITHUB_PATH="+written+"/path",
		"RUNNER_OS=Linux", "RUNNER_ARCH=X64", "RUNNER_TEMP="+j.temporary, "XDG_CACHE_HOME="+j.temporary)
	for name, text := range step.Env {
		value, known := j.context[expression.ReplaceAllString(text, "$1")]
		if !known {
			j.t.Fatalf("step %s uses %s, which nothing has set", id, text)
		}
		environment = append(environment, name+"="+value)
	}
	output, ok = j.shell(environment, "bash", "-c", step.Run)
	results, prefix := readFolder(j.t, written), "steps."+id+".outputs."
	maps.DeleteFunc(j.context, func(name, _ string) bool { return strings.HasPrefix(name, prefix) })
	for line := range strings.Lines(results["output"]) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		j.context[prefix+name] = value
	}
	return output, results["summary"], ok
}

func TestEngineActionInstalls(t *testing.T) {
	j := startJob(t, files{"main.tf": ""})
	for ref, wantsBuild := range map[string]bool{"v1.2.3": false, "v9.9.9": true, "main": true, "": true} {
		j.context["github.action_ref"] = ref
		output, _, ok := j.step("install")
		if key := j.context["steps.install.outputs.build-key"]; !ok || (key != "") != wantsBuild {
			t.Errorf("at %q it passes: %t, with the build key %q:\n%s", ref, ok, key, output)
		}
	}
	j.context["github.action_ref"] = "v1.2.3"
	j.hub.Serve(releases+releaseName+".tar.gz", []byte("something else"))
	if output, _, ok := j.step("install"); ok || !strings.Contains(output, "does not match") {
		t.Errorf("an altered archive gives:\n%s", output)
	}
}

func TestEngineActionChecks(t *testing.T) {
	j := startJob(t, files{"my infra/database.tf": database})
	for _, tag := range []string{"v1", "v2"} {
		j.hub.Commit("network", tag, files{"main.tf": `resource "aws_vpc" "` + tag + `" {}`})
	}
	call := func(tag string) string {
		return fmt.Sprintf(`module "network" { source = "git::https://%s/git/network?ref=%s" }`, j.hub.Host, tag)
	}
	j.write("my infra/main.tf", call("v1"))
	j.context["inputs.base"], j.context["inputs.path"] = j.commitAll(), "my infra"
	j.context["inputs.args"], j.context["inputs.sarif-file"] = "--strict --no-cache", "out.sarif"
	j.step("install")
	storeKey := func() string {
		t.Helper()
		if output, _, ok := j.step("check"); !ok {
			t.Fatalf("an empty change fails:\n%s", output)
		}
		return j.context["steps.check.outputs.store-key"]
	}
	first := storeKey()
	if second := storeKey(); first == "" || second != first {
		t.Errorf("one store has the keys %q and %q", first, second)
	}

	j.write("my infra/database.tf", "")
	j.write("my infra/main.tf", call("v2"))
	output, summary, ok := j.step("check")
	for _, text := range []string{output, summary, readFolder(t, j.dir)["out.sarif"]} {
		if ok || !strings.Contains(text, "destructive-change") {
			t.Errorf("passed: %t, and wrote:\n%.2000s", ok, text)
		}
	}
	if key := j.context["steps.check.outputs.store-key"]; key == "" || key == first {
		t.Errorf("a failing check that fetched a new source gives the key %q", key)
	}

	j.context["inputs.base"] = "no-such-revision"
	if _, summary, ok = j.step("check"); ok || !strings.Contains(summary, "no-such-revision") {
		t.Errorf("passed: %t, with the summary:\n%s", ok, summary)
	}
}
