package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/who"
)

type whoFlags struct {
	requestFlags
	format   string
	stateful bool
}

func (p Process) whoCommand() *cobra.Command {
	var f whoFlags
	command := &cobra.Command{
		Use:   "who {NAME | --stateful} [PATH...]",
		Short: "Say who owns, mutates and reads a resource, and what deleting it takes along",
		Long: "NAME is a resource's name, a glob, an ARN or other cloud id, or an address in any engine. The exit " +
			"status is 1 when it matches nothing.",
		Example: "  ownlint who acme-ledger\n  ownlint who 'aws_db_instance/*'\n" +
			"  ownlint who arn:aws:iam::111122223333:role/deployer\n  ownlint who module.network.aws_vpc.main\n" +
			"  ownlint who --stateful",
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkChoice("--format", f.format, "text", "json"); err != nil {
				return err
			}
			if f.stateful {
				return p.whoHoldsData(&f, args)
			}
			if len(args) == 0 || args[0] == "" {
				return errors.New("who needs the name of a resource, as in ownlint who aws_s3_bucket/acme-ledger")
			}
			return p.who(&f, args[0], args[1:])
		},
	}
	registerLoad(command, &f.requestFlags)
	command.Flags().StringVar(&f.format, "format", "text", "write the answer as text or json")
	command.Flags().BoolVar(&f.stateful, "stateful", false, "list every data store with its guards, in place of NAME")
	return command
}

func (p Process) whoHoldsData(f *whoFlags, paths []string) error {
	f.WholeRoot, f.GraphOnly = true, f.format == "text"
	result, err := p.lint(&f.requestFlags, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	stores := who.Stores(result.Head.Graph, result.Faults, result.Workspace.InFocus)
	if f.format == "json" {
		return report.WriteJSON(p.Stdout, stores)
	}
	return stores.WriteText(p.Stdout)
}

func (p Process) who(f *whoFlags, name string, paths []string) error {
	f.WholeRoot = true
	result, err := p.lint(&f.requestFlags, paths)
	if err != nil {
		return err
	}
	defer result.Close()
	w, loaded := result.Workspace, result.Head
	answer := who.Ask(loaded.Graph, result.Faults, name, w.InFocus)
	if f.format == "json" {
		err = report.WriteJSON(p.Stdout, answer)
	} else {
		err = answer.WriteText(p.Stdout)
	}
	if err != nil || len(answer.Resources) > 0 {
		return err
	}
	problem := fmt.Sprintf("no resource is called %q%s", name, who.Hint(loaded.Graph, name))
	if len(who.Resources(loaded.Graph, name)) > 0 {
		problem = fmt.Sprintf("%q is declared only outside the given paths", name)
	}
	fmt.Fprintln(p.Stderr, "ownlint:", report.Printable(problem))
	if len(loaded.Gaps()) > 0 {
		fmt.Fprintln(p.Stderr, "ownlint: it may be in what could not be read; ownlint check --gaps lists that")
	}
	return errFindings
}
