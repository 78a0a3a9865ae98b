package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/report"
)

type checkFlags struct {
	requestFlags
	formats                  []string
	output, failOn           string
	gaps, notes, strict, all bool
	fix, dryRun              bool
}

func formatNames() []string {
	var names []string
	for _, format := range report.Formats() {
		names = append(names, format.Name)
	}
	return names
}

var failOnChoices = []string{"error", "warning", "never"}

func (p Process) checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Lint the repository",
		Long: "Loads the whole root around each path, and reports what concerns the paths. - reads manifests from " +
			"standard input.",
		Example: "  ownlint check apps/shop\n" +
			"  ownlint check --base origin/main --format github --format sarif=ownlint.sarif\n" +
			"  helm template shop charts/shop | ownlint check -",
		Args: cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, paths []string) error { return p.check(&f, paths) },
	}
	registerChange(command, &f.requestFlags)
	flags := command.Flags()
	flags.StringArrayVar(&f.formats, "format", nil,
		"write the report as `FORMAT[=FILE]`, repeatably: "+strings.Join(formatNames(), ", "))
	flags.StringVarP(&f.output, "output", "o", "", "write to `FILE` what would go to standard output")
	flags.StringVar(&f.failOn, "fail-on", "error", "exit with 1 at this `SEVERITY`: "+strings.Join(failOnChoices, ", "))
	flags.StringVar(&f.Baseline, "baseline", "",
		"leave out the findings in `FILE`, not those in the root's .ownlint-baseline.json")
	flags.BoolVar(&f.gaps, "gaps", false, "list what could not be read")
	flags.BoolVar(&f.notes, "notes", false, "list the notes too")
	flags.BoolVar(&f.all, "all", false, "show every finding in full, with all its places, reasons and ways out")
	flags.BoolVar(&f.strict, "strict", false, "exit with 1 when there is a gap")
	flags.BoolVar(&f.fix, "fix", false, "make the edits that are safe, and report what is left")
	flags.BoolVar(&f.dryRun, "dry-run", false, "with --fix, print a unified diff and change no file")
	completeFlag(command, "format", formatNames())
	completeFlag(command, "fail-on", failOnChoices)
	return command
}

func completeFlag(command *cobra.Command, flag string, choices []string) {
	// It fails only for a flag that is not registered, or has a completion already.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (p Process) check(f *checkFlags, paths []string) error {
	outputs, err := f.outputs()
	if err := errors.Join(err, checkChoice("--fail-on", f.failOn, failOnChoices...),
		f.checkFixFlags(paths)); err != nil {
		return err
	}
	f.UseBaseline = true
	f.CountAccepted = !slices.ContainsFunc(outputs, func(out output) bool { return out.ListsAccepted })
	result, err := p.lint(&f.requestFlags, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	return p.withFixes(f, result, outputs, func(result *lint.Result) error { return p.report(f, result, outputs) })
}

func (p Process) report(f *checkFlags, result *lint.Result, outputs []output) error {
	options := result.ReportOptions()
	options.Fixing, options.All = f.fix, f.all
	options.Gaps, options.Notes, options.Version = f.gaps || f.strict, f.notes, currentVersion()
	for _, out := range outputs {
		if out.file == "" || out.file == "-" {
			options.Color = p.wantsColor(p.Stdout)
		}
		if err := p.deliver(result, out.file,
			func(w io.Writer) error { return out.Write(w, &result.Report, options) }); err != nil {
			return err
		}
	}
	if f.fails(&result.Report) {
		return errFindings
	}
	return nil
}

// An output is a format with its file, or "" for standard output.
type output struct {
	report.Format
	file string
}

// outputs puts the files first, so that they are whole even when the reader of a pipe stops early.
func (f *checkFlags) outputs() ([]output, error) {
	var outputs []output
	unnamed := output{Format: report.Formats()[0], file: f.output}
	chosen := false
	for _, spec := range f.formats {
		name, file, _ := strings.Cut(spec, "=")
		if err := checkChoice("--format", name, formatNames()...); err != nil {
			return nil, err
		}
		format := report.Formats()[slices.Index(formatNames(), name)]
		switch {
		case file != "" && file != "-":
			outputs = append(outputs, output{format, file})
		case chosen:
			return nil, fmt.Errorf("only one format can go to standard output; write --format %s=FILE", name)
		default:
			unnamed.Format, chosen = format, true
		}
	}
	outputs = append(outputs, unnamed)
	for i, out := range outputs {
		if slices.ContainsFunc(outputs[:i], func(earlier output) bool { return earlier.file == out.file }) {
			return nil, fmt.Errorf("two formats cannot go to the one file %s", out.file)
		}
	}
	return outputs, nil
}

func (f *checkFlags) fails(r *report.Report) bool {
	errs, warnings := r.Count(analyzers.Error), r.Count(analyzers.Warning)
	return f.strict && len(r.Gaps) > 0 || f.failOn == "error" && errs > 0 || f.failOn == "warning" && errs+warnings > 0
}
