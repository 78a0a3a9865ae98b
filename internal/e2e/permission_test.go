//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// nobody is the user that a test run by root becomes, since nothing is denied to root.
const nobody = 65534

// checkUnprivileged runs a copy of the command, as the test's own may lie in a private folder.
func checkUnprivileged(t *testing.T, r *repo) string {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	program, err := os.ReadFile(self)
	check(t, err)
	scratch := filepath.Dir(r.dir)
	check(t, os.WriteFile(filepath.Join(scratch, "ownlint"), program, 0o755))
	check(t, os.Chmod(filepath.Dir(scratch), 0o755))
	command := exec.CommandContext(t.Context(), filepath.Join(scratch, "ownlint"), "check", "--gaps", "--no-cache",
		r.dir)
	if os.Getuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	said, err := command.CombinedOutput()
	if command.ProcessState == nil && os.Getuid() == 0 {
		t.Skipf("root cannot run it as another user here: %v", err)
	}
	return string(said)
}

// It is not parallel: a process that another test starts would hold the copy open for writing.
func TestWhatIsDeniedIsAGap(t *testing.T) {
	r := layOut(t, files{
		".ownlint.yaml": "version: 1\nexclude: [excluded/**]", "closed/main.tf": "", "excluded/main.tf": "",
		"open/closed.tf": "",
		"open/main.tf":   numbered(2, `resource "aws_s3_bucket" "b#" { bucket = "twice" }`+"\n"),
	})
	for _, name := range []string{"closed", "excluded", "open/closed.tf"} {
		check(t, os.Chmod(filepath.Join(r.dir, name), 0))
		t.Cleanup(func() { check(t, os.Chmod(filepath.Join(r.dir, name), 0o755)) })
	}
	said := checkUnprivileged(t, r)
	for _, want := range []string{
		"folder was not read, as permission is denied", "file was not read, as permission",
		"aws_s3_bucket/twice has two", " 2 gaps.",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("%q is missing from:\n%s", want, said)
		}
	}
}
