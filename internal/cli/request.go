package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/fetch"
	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/report"
)

// registerLoad adds the flags of every command that loads the graph.
func registerLoad(command *cobra.Command, f *requestFlags) {
	flags := command.Flags()
	flags.StringVar(&f.Config, "config", "", "read the configuration from `FILE`, not from the root's .ownlint.yaml")
	flags.StringArrayVar(&f.Plans, "plan", nil,
		"read a Terraform plan or Pulumi preview from `[UNIT_PATH=]FILE`; - is standard input")
	flags.StringArrayVar(&f.With, "with", nil,
		"join another repository's graph from a `SNAPSHOT` file, or from each .json file of a folder")
	flags.BoolVar(&f.fetch, "fetch", false, "download remote modules, charts and bases first, as ownlint fetch does")
	flags.BoolVar(&f.noCache, "no-cache", false, "neither read nor write the cache")
}

// registerRules adds the flags that choose the rules, too.
func registerRules(command *cobra.Command, f *requestFlags) {
	registerLoad(command, f)
	flags := command.Flags()
	flags.StringSliceVar(&f.Enable, "enable", nil, "run these `RULES` or groups too")
	flags.StringSliceVar(&f.Disable, "disable", nil, "do not run these `RULES` or groups")
	var names []string
	for _, analyzer := range analyzers.All() {
		names = append(names, analyzer.Name, analyzer.Group)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	completeFlag(command, "enable", names)
	completeFlag(command, "disable", names)
}

// registerChange adds the flags about a change, too.
func registerChange(command *cobra.Command, f *requestFlags) {
	registerRules(command, f)
	flags := command.Flags()
	flags.StringVar(&f.Base, "base", "", "say what the change since the merge base with `REV` destroys")
	flags.BoolVar(&f.NewOnly, "new-only", false, "report only what the change introduces; the base defaults to HEAD")
}

// requestFlags is a request as the command line fills it in.
type requestFlags struct {
	lint.Request
	noCache, fetch bool
}

// lint completes the request from the process, and runs it. Close the result after use.
func (p Process) lint(f *requestFlags, paths []string) (*lint.Result, error) {
	if p.beforeLoad != nil {
		p.beforeLoad()
	}
	p.locate(f)
	f.Paths, f.Stdin, f.Progress = paths, p.Stdin, p.progress.tick
	if f.fetch {
		f.Fetch = &fetch.Options{Getenv: p.Getenv, Progress: p.progress.fetched}
	}
	if f.NewOnly && f.Base == "" {
		f.Base = p.hookBase()
	}
	erase := p.progress.show()
	result, err := lint.Run(context.Background(), f.Request)
	erase()
	if err == nil {
		for _, reason := range result.Workspace.LeftOut {
			fmt.Fprintln(p.Stderr, "ownlint:", report.Printable(reason))
		}
	}
	return result, err
}

// locate gives the request the process's folders.
func (p Process) locate(f *requestFlags) {
	f.Dir = p.Dir
	if !f.noCache {
		f.CacheDir = p.CacheDir
	}
	if p.CacheDir != "" {
		f.SourcesDir = filepath.Join(p.CacheDir, "sources")
	}
}

// hookBase lets the hook compare with HEAD on commit, and with the start of the range on push.
func (p Process) hookBase() string {
	if from := p.Getenv("PRE_COMMIT_FROM_REF"); strings.Trim(from, "0") != "" {
		return from
	}
	return "HEAD"
}

// deliver sends what write produces to a file, or to standard output when there is none or it is -.
// A failure leaves an existing file as it was.
func (p Process) deliver(result *lint.Result, file string, write func(io.Writer) error) error {
	if file == "" || file == "-" {
		return write(p.Stdout)
	}
	var out bytes.Buffer
	if err := write(&out); err != nil {
		return err
	}
	return result.WriteFile(file, out.Bytes())
}
