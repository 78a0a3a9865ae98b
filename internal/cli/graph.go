package cli

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/snapshot"
	"github.com/ownlint/ownlint/internal/view"
	"github.com/ownlint/ownlint/internal/view/diagram"
	"github.com/ownlint/ownlint/internal/view/page"
	"github.com/ownlint/ownlint/internal/view/tables"
)

type graphFlags struct {
	requestFlags
	format, level, output string
	filter                view.Filter
	unfold, noFindings    bool
}

func (p Process) graphCommand() *cobra.Command {
	var f graphFlags
	command := &cobra.Command{
		Use:   "graph [PATH...]",
		Short: "Draw or export the ownership graph",
		Example: "  ownlint graph | dot -Tpng -o platform.png\n" +
			"  ownlint graph --focus aws_s3_bucket/acme-ledger --format mermaid\n" +
			"  ownlint graph -o platform.html",
		RunE: func(_ *cobra.Command, paths []string) error { return p.graph(&f, paths) },
	}
	registerLoad(command, &f.requestFlags)
	flags := command.Flags()
	flags.StringVar(&f.format, "format", "",
		"write dot, mermaid, json, html or markdown (default: by the extension of --output, or else dot)")
	flags.StringVar(&f.level, "level", "",
		"show each layer, unit or resource (default: unit; resource for json and around a resource)")
	flags.StringVarP(&f.output, "output", "o", "", "write to `FILE`, not to standard output")
	flags.StringVar(&f.filter.Focus, "focus", "", "show only what lies around the unit or resource `NAME`")
	flags.IntVar(&f.filter.Depth, "depth", 1, "go `N` steps from the focus")
	flags.BoolVar(&f.unfold, "unfold", false, "give every unit and resource its own node, however many there are")
	flags.BoolVar(&f.noFindings, "no-findings", false, "show the platform alone, with no finding marked")
	flags.StringVar(&f.Baseline, "baseline", "",
		"do not mark the findings in `FILE`, in place of those in the root's .ownlint-baseline.json")
	registerFacets(command, &f.filter)
	completeFlag(command, "format", graphFormats)
	completeFlag(command, "level", graphLevels)
	return command
}

var (
	graphFormats       = []string{"dot", "mermaid", "json", "html", "markdown"}
	graphLevels        = []string{"layer", "unit", "resource"}
	formatsByExtension = map[string]string{
		".mmd": "mermaid", ".mermaid": "mermaid", ".json": "json", ".html": "html", ".md": "markdown",
	}
)

func (f *graphFlags) settle() error {
	f.format = cmp.Or(f.format, formatsByExtension[filepath.Ext(f.output)], "dot")
	errs := []error{
		checkChoice("--format", f.format, graphFormats...),
		checkChoice("--level", cmp.Or(f.level, "unit"), graphLevels...),
	}
	if f.filter.Depth < 0 {
		errs = append(errs, errors.New("--depth cannot be negative"))
	} else if f.filter.Depth != 1 && f.filter.Focus == "" {
		errs = append(errs, errors.New("--depth counts the steps from --focus, which is not given"))
	}
	return errors.Join(errs...)
}

func (p Process) graph(f *graphFlags, paths []string) error {
	if err := f.settle(); err != nil {
		return err
	}
	f.WholeRoot, f.UseBaseline = true, f.format != "json"
	f.GraphOnly = f.noFindings || f.format == "json" && f.filter.Focus == ""
	result, err := p.lint(&f.requestFlags, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	w, loaded := result.Workspace, result.Head
	repository := w.Repository()
	f.filter.Within = w.InFocus
	atlas := view.NewAtlas(repository.Name, loaded.Graph, result.Faults)
	atlas.Baselined, atlas.Unjudged = result.Summary.Baselined, f.noFindings
	selection, err := atlas.Select(f.filter)
	if err != nil {
		return err
	}
	level := view.UnitLevel
	if f.format == "json" || selection.AboutResources() {
		level = view.ResourceLevel
	}
	level = cmp.Or(view.Level(f.level), level)
	return p.deliver(result, f.output, func(out io.Writer) error {
		switch f.format {
		case "json":
			return report.WriteJSON(out, export(result, selection, repository, level))
		case "html":
			return page.Write(out, selection)
		case "markdown":
			return tables.Ownership(out, selection, level)
		case "mermaid":
			return diagram.Mermaid(out, selection.Picture(level, f.unfold))
		default:
			return diagram.DOT(out, selection.Picture(level, f.unfold))
		}
	})
}

// export empties the lists that are finer than the level.
func export(
	result *lint.Result, selection *view.Selection, repository snapshot.Repository, level view.Level,
) *snapshot.Snapshot {
	w := result.Workspace
	s := snapshot.Of(selection.Subgraph(), repository)
	s.Partial = !selection.Whole() || level != view.ResourceLevel
	if !s.Partial {
		s.SetPolicy(w.Config, append(result.Comments(), w.JoinedExceptions()...))
	}
	for _, link := range selection.Links(level) {
		s.Links = append(s.Links, snapshot.Link{
			From: link.From, To: link.To, Verb: string(link.Kind), Count: link.Count,
		})
	}
	if level != view.ResourceLevel {
		s.Resources, s.Edges = s.Resources[:0], s.Edges[:0]
	}
	if level == view.LayerLevel {
		s.Units = s.Units[:0]
	}
	return s
}

func registerFacets(command *cobra.Command, filter *view.Filter) {
	command.Flags().StringSliceVar(&filter.Layers, "layer", nil, "show only the units of these `LAYERS`")
	command.Flags().StringSliceVar(&filter.Environments, "environment", nil,
		"show only the units of these `ENVIRONMENTS`")
}
