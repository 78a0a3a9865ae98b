package cli

import (
	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/view"
	"github.com/ownlint/ownlint/internal/view/tables"
)

type unitsFlags struct {
	requestFlags
	format   string
	versions bool
	filter   view.Filter
}

func (p Process) unitsCommand() *cobra.Command {
	var f unitsFlags
	command := &cobra.Command{
		Use:   "units [PATH...]",
		Short: "List the units, with their layer, environment, scope, and versions of charts and modules",
		RunE:  func(_ *cobra.Command, paths []string) error { return p.units(&f, paths) },
	}
	registerLoad(command, &f.requestFlags)
	command.Flags().StringVar(&f.format, "format", "text", "write the list as text or json")
	command.Flags().BoolVar(&f.versions, "versions", false,
		"list each chart and module, with the units that run each of its versions")
	registerFacets(command, &f.filter)
	return command
}

func (p Process) units(f *unitsFlags, paths []string) error {
	if err := checkChoice("--format", f.format, "text", "json"); err != nil {
		return err
	}
	f.GraphOnly = true
	result, err := p.lint(&f.requestFlags, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	w, loaded := result.Workspace, result.Head
	f.filter.Within = w.InFocus
	selection, err := view.NewAtlas("", loaded.Graph, nil).Select(f.filter)
	if err != nil {
		return err
	}
	switch {
	case f.format == "json":
		return tables.UnitsJSON(p.Stdout, selection)
	case f.versions:
		return tables.VersionsText(p.Stdout, selection)
	default:
		return tables.UnitsText(p.Stdout, selection)
	}
}
