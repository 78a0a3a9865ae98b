// Package cli holds ownlint's commands and flags.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/worker"
	"github.com/ownlint/ownlint/internal/workspace"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

// errFindings ends a run whose report already says all there is to say.
var errFindings = errors.New("findings")

// A Process is what a run sees of its surroundings.
type Process struct {
	Dir            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	// CacheDir is the folder of the cache, or "" for none.
	CacheDir string

	progress *progress
	// When not nil, they prepare the process for a command that loads one graph, and for the server.
	beforeLoad, beforeServe func()
}

// Main runs ownlint as the current process, and returns its exit status.
func Main() int {
	dir, err := os.Getwd()
	if err != nil {
		fmt.Fprintln(os.Stderr, "ownlint:", err)
		return exitFailed
	}
	process := Process{
		Dir: dir, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv,
		beforeLoad: relaxCollector, beforeServe: deferCollector,
	}
	if caches, err := os.UserCacheDir(); err == nil {
		process.CacheDir = filepath.Join(caches, "ownlint")
	}
	defer worker.StopIdle()
	return process.Run(os.Args[1:])
}

// Run runs one command line, and returns its exit status.
func (p Process) Run(args []string) (status int) {
	defer func() {
		if recover() != nil {
			fmt.Fprintf(p.Stderr, "ownlint: internal error in %s; please report this as a bug\n", load.PanicSite())
			status = exitFailed
		}
	}()
	if isTerminal(p.Stderr) && p.Getenv("TERM") != "dumb" {
		p.progress = &progress{out: p.Stderr}
	}
	root := p.rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	switch err := root.Execute(); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		for line := range strings.SplitSeq(err.Error(), "\n") {
			fmt.Fprintln(p.Stderr, "ownlint:", report.Printable(line))
		}
		return exitFailed
	}
}

// rootCommand is check under another name, so that a bare ownlint lints.
func (p Process) rootCommand() *cobra.Command {
	root := p.checkCommand()
	root.Use = "ownlint [PATH...]"
	root.Long = "ownlint reads infrastructure code offline, builds one graph of who owns what, and reports\n" +
		"resources with several owners, reverse mutations, missing ownership labels and unguarded deletes.\n\n" +
		"With no command it runs check."
	root.Version = currentVersion()
	root.SetVersionTemplate("ownlint {{.Version}}\n")
	root.Args = p.refuseMisspeltCommand
	root.SetFlagErrorFunc(explainFlagError)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetIn(p.Stdin)
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)
	root.AddCommand(p.checkCommand(), p.rulesCommand(), p.explainCommand(), p.initCommand(), p.baselineCommand(),
		p.versionCommand())
	root.AddCommand(p.diffCommand(), p.graphCommand(), p.whoCommand(), p.unitsCommand(), p.evidenceCommand())
	root.AddCommand(p.fetchCommand(), p.lspCommand())
	return root
}

// refuseMisspeltCommand speaks up for a first word that is no path, and is nearly a command.
func (p Process) refuseMisspeltCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 || args[0] == "-" {
		return nil
	}
	root.SuggestionsMinimumDistance = 2
	file := workspace.Options{Dir: p.Dir}.Resolve(args[0])
	if _, err := os.Lstat(file); err != nil {
		if near := root.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("%q is neither a command nor a path; did you mean %q?", args[0], near[0])
		}
	}
	return nil
}

func explainFlagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if name := unknown.GetSpecifiedName(); len(name) > 2 {
			if nearest, near := prose.Nearest(name, names); near {
				return fmt.Errorf("%w; did you mean --%s?", err, nearest)
			}
		}
	}
	return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p Process) wantsColor(w io.Writer) bool {
	return p.Getenv("NO_COLOR") == "" && p.Getenv("TERM") != "dumb" && isTerminal(w)
}

func checkChoice(flag, got string, choices ...string) error {
	if slices.Contains(choices, got) {
		return nil
	}
	return fmt.Errorf("unknown %s %q%s", flag, got, prose.Hint(got, choices))
}

// version is set by the linker in release builds.
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func (p Process) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(p.Stdout, "ownlint", currentVersion())
			return err
		},
	}
}
