//go:build engines

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// shell runs a program in the repository, and returns all that it prints and whether it succeeded.
func (r *repo) shell(environment []string, program string, args ...string) (string, bool) {
	r.t.Helper()
	command := exec.Command(program, args...)
	command.Dir, command.Env = r.dir, slices.Concat(os.Environ(), gitEnvironment, environment)
	output, err := command.CombinedOutput()
	if command.ProcessState == nil {
		r.t.Fatal(err)
	}
	return string(output), err == nil
}

func (r *repo) must(environment []string, program string, args ...string) string {
	r.t.Helper()
	output, ok := r.shell(environment, program, args...)
	if !ok {
		r.t.Fatalf("%s %s:\n%s", program, strings.Join(args, " "), output)
	}
	return strings.TrimSpace(output)
}

// commitAll makes a repository of the folder, and returns the commit.
func (r *repo) commitAll() string {
	r.t.Helper()
	r.must(nil, "git", "init", "-qb", "main")
	r.must(nil, "git", "add", "-A")
	r.must(nil, "git", "commit", "-qm", "all")
	return r.must(nil, "git", "rev-parse", "HEAD")
}

// publishModules commits the project as it is now, which need not be a checkout.
func publishModules(t *testing.T) (url, commit string) {
	t.Helper()
	project := &repo{t: t, dir: t.TempDir()}
	for _, dir := range []string{"analyzers", "cmd", "graph", "internal", "rules"} {
		check(t, os.CopyFS(filepath.Join(project.dir, dir), os.DirFS(inProject(t, dir))))
	}
	for _, name := range []string{"go.mod", "go.sum", ".pre-commit-hooks.yaml"} {
		data, err := os.ReadFile(inProject(t, name))
		check(t, err)
		project.write(name, string(data))
	}
	return "file://" + project.dir, project.commitAll()
}

const database = `resource "aws_db_instance" "orders" {
  identifier = "archive"
  tags       = { owner-team = "orders" }
  lifecycle { prevent_destroy = true }
}
`

func TestEnginePreCommit(t *testing.T) {
	url, commit := publishModules(t)
	for _, hook := range []string{"ownlint", "ownlint-system"} {
		t.Run(hook, func(t *testing.T) {
			r := layOut(t, readFolder(t, inProject(t, "testdata/demo/clean")))
			// pre-commit moves GOPATH, and with it the modules. Nothing may be fetched.
			caches := strings.Split(r.must(nil, "go", "env", "GOMODCACHE", "GOCACHE"), "\n")
			environment := []string{
				"GOMODCACHE=" + caches[0], "GOCACHE=" + caches[1], "GOPROXY=off", "PRE_COMMIT_HOME=" + t.TempDir(),
				"XDG_CACHE_HOME=" + t.TempDir(),
			}
			r.write(".pre-commit-config.yaml",
				fmt.Sprintf("repos: [{repo: %q, rev: %q, hooks: [{id: %s}]}]\n", url, commit, hook))
			r.write("infra/prod/database.tofu", database)
			r.must(nil, "git", "init", "-qb", "main")
			r.must(environment, "pre-commit", "install", "-t", "pre-commit", "-t", "pre-push")
			refused := func(rule string, args ...string) {
				t.Helper()
				if output, ok := r.shell(environment, "git", args...); ok ||
					!strings.Contains(output, "error["+rule+"]") {
					t.Fatalf("git %s was not refused for %s:\n%s", args[0], rule, output)
				}
			}

			r.must(nil, "git", "add", "-A")
			r.must(environment, "git", "commit", "-m", "The first commit passes")
			remote := t.TempDir()
			r.must(nil, "git", "init", "-q", "--bare", remote)
			r.must(environment, "git", "push", remote, "main")

			r.write("infra/dev/ledger.tofu", `resource "aws_s3_bucket" "copy" { bucket = "acme-prod-ledger" }`)
			r.must(nil, "git", "add", "-A")
			refused("multi-owner", "commit", "-m", "A second owner")
			r.must(nil, "git", "reset", "--hard")

			r.must(nil, "git", "rm", "infra/prod/database.tofu")
			refused("destructive-change", "commit", "-m", "Only a delete")
			r.must(nil, "git", "commit", "--no-verify", "-m", "Only a delete")
			refused("destructive-change", "push", remote, "main")
		})
	}
}

func TestEngineHelmPipe(t *testing.T) {
	r := layOut(t, faultyDemo(t))
	output, ok := r.shell(nil, "sh", "-c", "helm template shop apps/shop | ownlint check --no-cache -")
	if ok || !strings.Contains(output, "via apps/shop/templates/autoscaler.yaml") {
		t.Errorf("the autoscaler's missing label is not traced to its template:\n%s", output)
	}
	output, ok = r.shell(nil, "sh", "-c", "helm template shop apps/absent | ownlint check --no-cache -")
	if ok {
		t.Errorf("a failed render passes:\n%s", output)
	}
}

func TestEngineActionlint(t *testing.T) {
	action := readFolder(t, inProject(t, ".github/actions/ownlint"))
	var parsed struct {
		Inputs map[string]any
		Runs   struct{ Steps []map[string]any }
	}
	check(t, yaml.Unmarshal([]byte(action["action.yml"]), &parsed))
	// actionlint does not look inside a composite action, so its steps go into a workflow with its inputs.
	inputs, given := map[string]any{}, map[string]string{}
	for name := range parsed.Inputs {
		inputs[name], given[name] = map[string]string{"type": "string"}, "text"
	}
	steps := append(slices.Clip(parsed.Runs.Steps), map[string]any{"uses": "./.github/actions/ownlint", "with": given})
	workflow, err := yaml.Marshal(map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": inputs}},
		"jobs": map[string]any{"check": map[string]any{"runs-on": "ubuntu-latest", "steps": steps}},
	})
	check(t, err)
	r := layOut(t, files{
		".github/actions/ownlint/action.yml": action["action.yml"], ".github/workflows/check.yml": string(workflow),
	})
	r.commitAll()
	r.must(nil, "actionlint")
}

func TestEngineActionScript(t *testing.T) {
	r := layOut(t, files{"my infra/main.tf": "", "my infra/database.tf": database})
	base, temporary := r.commitAll(), t.TempDir()
	binary, err := exec.LookPath("ownlint")
	check(t, err)
	check(t, os.Symlink(binary, filepath.Join(temporary, "ownlint")))
	script := inProject(t, ".github/actions/ownlint/check.sh")
	environment := []string{
		"RUNNER_TEMP=" + temporary, "GITHUB_STEP_SUMMARY=" + filepath.Join(r.dir, "summary.md"),
		"CHECK_PATH=my infra", "NEW_ONLY=true", "FAIL_ON=error", "ARGS=--gaps --no-cache", "BASE=", "SARIF_FILE=",
	}
	r.must(environment, "bash", script)

	r.write("my infra/database.tf", "")
	r.write("my infra/main.tf", `resource "aws_vpc" "main" {}`)
	output, ok := r.shell(append(environment, "BASE="+base, "SARIF_FILE=out.sarif"), "bash", script)
	written := readFolder(t, r.dir)
	for _, text := range []string{output, written["summary.md"], written["out.sarif"]} {
		if ok || !strings.Contains(text, "this change deletes") {
			t.Errorf("passed: %t, and wrote:\n%.2000s", ok, text)
		}
	}
}
