package cases

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/internal/cli"
)

const origin = "https://git.example.com/acme/platform.git"

// A repo is a git repository laid out from an archive.
type repo struct {
	t   *testing.T
	dir string
	// hasBase is true when the archive has files under before/ or after/.
	hasBase bool
	// cacheDir is "" for runs without a cache.
	cacheDir string
}

func layOut(t *testing.T, files []txtar.File) *repo {
	t.Helper()
	r := &repo{t: t, dir: t.TempDir()}
	for _, file := range files {
		r.hasBase = r.hasBase || strings.HasPrefix(file.Name, "before/") || strings.HasPrefix(file.Name, "after/")
	}
	r.git("init", "-q", "-b", "main")
	r.git("remote", "add", "origin", origin)
	if r.hasBase {
		r.write(files, "before/", "after/")
		r.git("add", "-A")
		r.git("commit", "-q", "--allow-empty", "-m", "base")
		r.git("rm", "-rq", "--ignore-unmatch", ".")
	}
	r.write(files, "after/", "before/")
	return r
}

func (r *repo) write(files []txtar.File, side, otherSide string) {
	for _, file := range files {
		if strings.HasPrefix(file.Name, otherSide) {
			continue
		}
		name := filepath.Join(r.dir, filepath.FromSlash(strings.TrimPrefix(file.Name, side)))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(name, file.Data, 0o644); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *repo) git(args ...string) {
	command := exec.Command("git", append([]string{
		"-c", "user.name=test", "-c", "user.email=test@example.com",
	}, args...)...)
	command.Dir = r.dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "HOME=" + r.dir}
	if output, err := command.CombinedOutput(); err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

// ownlint runs a command in process, and returns its standard output, standard error and status.
func (r *repo) ownlint(args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	process := cli.Process{
		Dir: r.dir, Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs, CacheDir: r.cacheDir,
		Getenv: func(string) string { return "" },
	}
	status = process.Run(args)
	return out.String(), errs.String(), status
}
