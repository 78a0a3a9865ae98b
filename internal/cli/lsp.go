package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/lsp"
)

func (p Process) lspCommand() *cobra.Command {
	var f requestFlags
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve diagnostics, fixes and owners to an editor",
		Long:  "Speaks the Language Server Protocol on standard input and output. An editor starts it.",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return p.serve(&f) },
	}
	flags := command.Flags()
	flags.StringVar(&f.Config, "config", "", "read the configuration from `FILE`, not from the root's .ownlint.yaml")
	flags.StringSliceVar(&f.Enable, "enable", nil, "run these `RULES` or groups too")
	flags.StringSliceVar(&f.Disable, "disable", nil, "do not run these `RULES` or groups")
	flags.BoolVar(&f.noCache, "no-cache", false, "neither read nor write the cache")
	flags.Bool("stdio", false, "use standard input and output, as is done anyway")
	return command
}

func (p Process) serve(f *requestFlags) error {
	if p.beforeServe != nil {
		p.beforeServe()
	}
	p.locate(f)
	if f.Config != "" {
		f.Config = f.Resolve(f.Config)
	}
	err := lsp.Serve(context.Background(), p.Stdin, p.Stdout, f.Request, currentVersion())
	if errors.Is(err, lsp.ErrNoShutdown) {
		return errFindings // the protocol asks for status 1
	}
	return err
}
