package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ownlint/ownlint/internal/hubtest"
	"github.com/ownlint/ownlint/internal/limits"
)

// TestFetchScripts gives each script a hub at $HUB.
func TestFetchScripts(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux does Go trust SSL_CERT_FILE")
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(inProject(t, "testdata"), "fetch"),
		Setup: func(env *testscript.Env) error {
			hub, home := hubtest.New(t), t.TempDir()
			env.Values["hub"] = hub
			env.Vars = append(append(env.Vars, gitEnvironment...), "HUB="+hub.Host, "HOME="+home, "XDG_CACHE_HOME="+home)
			env.Vars = append(env.Vars, hub.Env...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "commit": commit, "publish": publish, "expand": expand, "asked": asked,
			"chain": chain,
		},
	})
}

// publish git|chart|artifact NAME VERSION DIR puts a folder on the hub.
func publish(ts *testscript.TestScript, _ bool, args []string) {
	hub, files := ts.Value("hub").(*hubtest.Hub), map[string]string{}
	ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(args[3])), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = os.Expand(ts.ReadFile(filepath.Join(args[3], name)), ts.Getenv)
		}
		return err
	}))
	switch args[0] {
	case "git":
		hub.Commit(args[1], args[2], files)
	case "chart":
		hub.Chart(args[1], files, args[2], "9.0.0")
	default:
		hub.Push(args[1], args[2], "application/gzip", hubtest.Archive(files))
	}
}

// chain publishes /0.tgz, a module that calls modules one deeper than a run follows.
func chain(ts *testscript.TestScript, _ bool, _ []string) {
	hub := ts.Value("hub").(*hubtest.Hub)
	for i := range limits.FetchRounds {
		call := fmt.Sprintf("module \"next\" { source = \"%s/%d.tgz\" }", hub.URL, i+1)
		hub.Serve(fmt.Sprintf("/%d.tgz", i), hubtest.Archive(map[string]string{"main.tf": call}))
	}
}

// expand FROM TO copies a file with the script's variables filled in.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}

// asked asserts that the hub has had a request since the last time.
func asked(ts *testscript.TestScript, negated bool, _ []string) {
	if count := len(ts.Value("hub").(*hubtest.Hub).Requests()); count > 0 == negated {
		ts.Fatalf("the hub had %d requests", count)
	}
}
