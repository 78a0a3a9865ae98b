package catalog

import (
	_ "embed"
	"strings"

	"github.com/ownlint/ownlint/internal/lists"
)

//go:embed data/schema/import-ids.tsv
var importTable table

const columnImportIDs = 1

// findImportIDs lists the forms of the id by which a resource is imported, the fullest first.
func (t *Type) findImportIDs() {
	forms := strings.Fields(rowOf(t.Kind, importTable).cell(columnImportIDs))
	t.ImportIDs = lists.Map(forms, func(form string) Form { return Form(form) })
	switch id := t.Exports["id"]; {
	case t.ImportedByName && t.Name != "":
		t.ImportIDs = append(t.ImportIDs, Form("{"+t.Name+"}"))
	case id != "":
		t.ImportIDs = append(t.ImportIDs, id)
	}
}
