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
