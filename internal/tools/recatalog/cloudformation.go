package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
)

// A resourceSchema is what CloudFormation publishes about a type.
type resourceSchema struct {
	TypeName   string
	CreateOnly []string `json:"createOnlyProperties"`
	// Conditional lists the properties that can change in place in some cases.
	Conditional []string `json:"conditionalCreateOnlyProperties"`
}

// createOnly lists the create-only properties of the stateful types. Where regions have different schemas for a
// type, it keeps what all agree on.
func createOnly(schemas fs.FS, types *catalog.Catalog) (replacementRows, error) {
	files, _ := fs.Glob(schemas, "*.json") // the pattern is valid
	if len(files) == 0 {
		return nil, errors.New("found no schema of CloudFormation")
	}
	pointers := map[string][]string{}
	for _, file := range files {
		var schema resourceSchema
		data, err := fs.ReadFile(schemas, file)
		if err == nil {
			err = json.Unmarshal(data, &schema)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if shape := cloud.ShapeOf(types, schema.TypeName); shape == nil || !shape.Type.Stateful {
			continue
		}
		earlier, seen := pointers[schema.TypeName]
		pointers[schema.TypeName] = slices.DeleteFunc(schema.CreateOnly, func(pointer string) bool {
			return seen && !slices.Contains(earlier, pointer) || slices.Contains(schema.Conditional, pointer)
		})
	}
	rows := replacementRows{}
	for kind, listed := range pointers {
		var findings []finding
		for _, pointer := range slices.Compact(slices.Sorted(slices.Values(listed))) {
			name := strings.NewReplacer("/properties/", "", "/*", "", "/", ".").Replace(pointer)
			edits := []string{catalog.EditChanged, catalog.EditAdded, catalog.EditRemoved}
			findings = append(findings, finding{name: name, edits: edits})
		}
		rows.set(kind, findings)
	}
	return rows, nil
}
