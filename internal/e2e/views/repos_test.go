package views

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/internal/cli"
)

// repos is a folder that holds the git repositories core and shop, each with one commit.
type repos struct {
	*testing.T
	dir string
	env map[string]string
}

func layOut(t *testing.T, name string) *repos {
	t.Helper()
	r := &repos{T: t, dir: t.TempDir()}
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	r.must(err)
	files, err := txtar.FS(archive)
	r.must(err)
	r.must(os.CopyFS(r.dir, files))
	for _, repo := range []string{"core", "shop"} {
		r.git(repo, "init", "-q", "-b", "main")
		r.git(repo, "remote", "add", "origin", "https://ci:hunter2-origin@git.example.com/acme/"+repo+".git")
		r.commit(repo, "Begin")
	}
	return r
}

func (r *repos) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *repos) write(name, text string) {
	r.must(os.MkdirAll(filepath.Dir(filepath.Join(r.dir, name)), 0o755))
	r.must(os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o644))
}

func (r *repos) git(repo string, args ...string) string {
	command := exec.Command("git", append([]string{
		"-c", "user.name=Ada", "-c", "user.email=ada@example.com",
	}, args...)...)
	command.Dir = filepath.Join(r.dir, repo)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "HOME=" + r.dir}
	output, err := command.Output()
	r.must(err)
	return strings.TrimSpace(string(output))
}

func (r *repos) commit(repo, message string) {
	r.git(repo, "add", "-A")
	r.git(repo, "commit", "-qm", message)
}

// run runs a command line in a repository.
func (r *repos) run(repo string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = cli.Process{
		Dir: filepath.Join(r.dir, repo), Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs,
		Getenv: func(name string) string { return r.env[name] },
	}.Run(args)
	return out.String(), errs.String(), status
}

// output returns what a command line prints, which must be able to run.
func (r *repos) output(repo string, args ...string) string {
	r.Helper()
	stdout, stderr, status := r.run(repo, args...)
	if status > 1 {
		r.Fatalf("%v: %s", args, stderr)
	}
	return stdout
}

func (r *repos) decode(into any, repo string, args ...string) {
	r.Helper()
	r.must(json.Unmarshal([]byte(r.output(repo, args...)), into))
}
