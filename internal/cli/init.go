package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/starter"
	"github.com/ownlint/ownlint/rules"
)

func (p Process) initCommand() *cobra.Command {
	f := requestFlags{Request: lint.Request{WholeRoot: true}}
	command := &cobra.Command{
		Use:   "init [PATH]",
		Short: "Write a first " + rules.ConfigName + " from what is in the repository",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(_ *cobra.Command, paths []string) error { return p.writeConfig(&f, paths) },
	}
	return command
}

func (p Process) writeConfig(f *requestFlags, paths []string) error {
	if slices.Contains(paths, "-") {
		return errors.New("init needs a folder, not standard input")
	}
	result, err := p.lint(f, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	name := filepath.Join(result.Workspace.Mounts[0].Dir, rules.ConfigName)
	shown := f.Shown(name)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is left as it is", shown)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(starter.Config(result.Head.Graph, result.Findings, result.Workspace.Tree,
		result.Workspace.Remotes()))
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	said := "Wrote " + shown + ". Read it, run ownlint, and record what you will not fix today with ownlint baseline.\n"
	if _, err = source.Git(filepath.Dir(name), "check-ignore", "-q", rules.ConfigName); err == nil {
		said += "git ignores " + rules.ConfigName + ", so CI would not see it. Add it with git add --force.\n"
	}
	_, err = io.WriteString(p.Stdout, said)
	return err
}
