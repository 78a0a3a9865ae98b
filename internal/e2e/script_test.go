package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ownlint/ownlint/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ownlint": func() { os.Exit(cli.Main()) }})
}

// gitEnvironment keeps the machine's own git settings out of a test.
var gitEnvironment = []string{
	"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test",
	"GIT_COMMITTER_EMAIL=test@example.com",
}

func TestScripts(t *testing.T) {
	testdata := inProject(t, "testdata")
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "script"),
		Setup: func(env *testscript.Env) error {
			home := t.TempDir()
			env.Vars = append(append(env.Vars, gitEnvironment...), "TESTDATA="+testdata, "HOME="+home,
				"XDG_CACHE_HOME="+home)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "copytree": copyTree, "commit": commit,
		},
	})
}

// status N COMMAND... runs a command that must exit with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = strconv.Itoa(exit.ExitCode()), nil
	}
	if ts.Check(err); got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// copytree FROM TO copies a folder.
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// commit MESSAGE commits all that is in the work tree.
func commit(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-qm", args[0]))
}
