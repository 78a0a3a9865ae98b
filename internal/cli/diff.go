package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/report"
)

type diffFlags struct {
	requestFlags
	format, output string
	all            bool
}

func (p Process) diffCommand() *cobra.Command {
	var f diffFlags
	command := &cobra.Command{
		Use:   "diff [PATH...]",
		Short: "Say what a change creates, deletes, replaces and moves",
		Long: "A plan for every engine at once, from git alone. It says what could not be read, too.\n" +
			"The exit status is 0 whenever it can tell; ownlint check --base is the gate.",
		Example: "  ownlint diff\n  ownlint diff --base origin/main --format markdown -o comment.md",
		RunE:    func(_ *cobra.Command, paths []string) error { return p.diff(&f, paths) },
	}
	registerRules(command, &f.requestFlags)
	flags := command.Flags()
	flags.StringVar(&f.Base, "base", "HEAD", "compare with the merge base with `REV`")
	flags.StringVar(&f.format, "format", "text", "write `FORMAT`: "+strings.Join(diffFormatNames(), ", "))
	flags.StringVarP(&f.output, "output", "o", "", "write to `FILE`, not to standard output")
	flags.BoolVar(&f.all, "all", false, "do not fold long lists")
	completeFlag(command, "format", diffFormatNames())
	return command
}

func diffFormatNames() []string {
	return lists.Map(report.DiffFormats(), func(format report.Format) string { return format.Name })
}

func (p Process) diff(f *diffFlags, paths []string) error {
	if err := checkChoice("--format", f.format, diffFormatNames()...); err != nil {
		return err
	}
	f.Base, f.NewOnly, f.UseBaseline = cmp.Or(f.Base, "HEAD"), f.format == "markdown", true
	result, err := p.lint(&f.requestFlags, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	options := result.ReportOptions()
	options.AllChanges, options.Color = f.all, f.output == "" && p.wantsColor(p.Stdout)
	format := report.DiffFormats()[slices.Index(diffFormatNames(), f.format)]
	return p.deliver(result, f.output, func(w io.Writer) error { return format.Write(w, &result.Report, options) })
}
