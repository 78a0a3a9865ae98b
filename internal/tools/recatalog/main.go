// Recatalog refreshes the columns of the catalogue's tables that follow from provider schemas.
//
//	tofu providers schema -json | go run ./internal/tools/recatalog internal/catalog/data/schema
//
// It also lists the attributes that the catalogue names and the providers lack.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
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

func run(args []string, input io.Reader, report io.Writer) error {
	if len(args) != 1 {
		return errors.New("usage: tofu providers schema -json | recatalog FOLDER")
	}
	var schemas tfjson.ProviderSchemas
	if err := json.NewDecoder(input).Decode(&schemas); err != nil {
		return fmt.Errorf("reading the schemas: %w", err)
	}
	folder, err := os.OpenRoot(args[0])
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // each write has been checked
	types := catalog.New(nil)
	for _, address := range slices.Sorted(maps.Keys(schemas.Schemas)) {
		name, resources := path.Base(address)+".tsv", schemas.Schemas[address].ResourceSchemas
		old, err := folder.ReadFile(name)
		if err != nil {
			return err
		}
		t := parseTable(string(old))
		added, changed := t.refresh(resources)
		if err := folder.WriteFile(name, []byte(t.String()), 0o644); err != nil {
			return err
		}
		fmt.Fprintf(report, "%s: %d types added, %d changed\n", name, added, changed)
		for _, kind := range slices.Sorted(maps.Keys(resources)) {
			for _, attribute := range missingAttributes(types.Type(kind), resources[kind].Block) {
				fmt.Fprintf(report, "  %s has no attribute %s\n", kind, attribute)
			}
		}
	}
	return nil
}
