// Recatalog refreshes the catalogue's generated tables. `make catalog` runs it.
//
//	tofu providers schema -json | recatalog [-plugins DIR] [-cloudformation DIR] [-only REGEXP] FOLDER
//
// It rewrites the columns that follow from provider schemas, and lists the attributes that the catalogue names and
// the providers lack. With -plugins it also plans edits to every stateful type with the real providers, offline, and
// records which of them force a replacement.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/ownlint/ownlint/internal/catalog"
)

func main() {
	if err := run(os.Args[1:], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "recatalog:", err)
		os.Exit(1)
	}
}

// A refresh is one run over the folder of tables.
type refresh struct {
	folder  *os.Root
	types   *catalog.Catalog
	plugins string
	only    *regexp.Regexp
	report  io.Writer
}

func run(args []string, input io.Reader, report io.Writer) error {
	r := refresh{types: catalog.New(nil), report: report}
	flags := flag.NewFlagSet("recatalog", flag.ContinueOnError)
	flags.StringVar(&r.plugins, "plugins", "", "the folder of installed providers, such as .terraform/providers")
	only := flags.String("only", "", "plan edits only to the types that match")
	cloudFormation := flags.String("cloudformation", "", "a folder of CloudFormation's resource schemas")
	err := flags.Parse(args)
	if err != nil || flags.NArg() != 1 {
		return errors.New("usage: tofu providers schema -json | recatalog [FLAGS] FOLDER")
	}
	if r.only, err = regexp.Compile(*only); err != nil {
		return err
	}
	var schemas tfjson.ProviderSchemas
	if err := json.NewDecoder(input).Decode(&schemas); err != nil {
		return fmt.Errorf("reading the schemas: %w", err)
	}
	if r.folder, err = os.OpenRoot(flags.Arg(0)); err != nil {
		return err
	}
	defer func() { _ = r.folder.Close() }() // each write has been checked
	for _, address := range slices.Sorted(maps.Keys(schemas.Schemas)) {
		if err := r.provider(address, schemas.Schemas[address]); err != nil {
			return err
		}
	}
	if *cloudFormation == "" {
		return nil
	}
	rows, err := createOnly(os.DirFS(*cloudFormation), r.types)
	if err != nil {
		return err
	}
	return r.folder.WriteFile("cloudformation-replacements.tsv", []byte(rows.String()), 0o644)
}

func (r refresh) provider(address string, schema *tfjson.ProviderSchema) error {
	name, resources := path.Base(address)+".tsv", schema.ResourceSchemas
	old, err := r.folder.ReadFile(name)
	if err != nil {
		return err
	}
	t := parseTable(string(old))
	added, changed := t.refresh(resources)
	if err := r.folder.WriteFile(name, []byte(t.String()), 0o644); err != nil {
		return err
	}
	fmt.Fprintf(r.report, "%s: %d types added, %d changed\n", name, added, changed)
	var stores []string
	for _, kind := range slices.Sorted(maps.Keys(resources)) {
		for _, attribute := range missingAttributes(r.types.Type(kind), resources[kind].Block) {
			fmt.Fprintf(r.report, "  %s has no attribute %s\n", kind, attribute)
		}
		if r.types.Type(kind).Stateful && r.only.MatchString(kind) {
			stores = append(stores, kind)
		}
	}
	if r.plugins == "" || len(stores) == 0 {
		return nil
	}
	setups, err := readSetups()
	if err != nil {
		return err
	}
	return r.replacements(address, interview{setups[path.Base(address)], schema, t, r.report}, stores)
}

// replacements keeps the rows of a type that the provider has dropped or will not plan.
func (r refresh) replacements(address string, i interview, kinds []string) error {
	name := path.Base(address) + "-replacements.tsv"
	old, err := r.folder.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	p, end, err := i.open(r.plugins, address)
	if err != nil {
		return err
	}
	defer end()
	rows := parseReplacements(string(old))
	for _, kind := range kinds {
		findings, err := i.ask(p, kind)
		if p.failure != nil {
			return p.failure
		}
		if err != nil {
			fmt.Fprintf(r.report, "  %s: %.300q\n", kind, err)
			continue
		}
		rows.set(kind, findings)
		// Each type is saved at once, since a whole run takes minutes.
		if err := r.folder.WriteFile(name, []byte(rows.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}
