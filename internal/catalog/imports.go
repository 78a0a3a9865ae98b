package catalog

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/lists"
)

//go:embed data/schema/import-ids.tsv
var importTable string

var importRows = sync.OnceValue(func() map[string]string {
	rows := map[string]string{}
	for line := range strings.Lines(importTable) {
		name, forms, _ := strings.Cut(line, "\t")
		rows[name] = forms
	}
	return rows
})

// findImportIDs lists the forms of the id by which a resource is imported, the fullest first.
func (t *Type) findImportIDs() {
	t.ImportIDs = lists.Map(strings.Fields(importRows()[t.Kind]), func(form string) Form { return Form(form) })
	switch id := t.Exports["id"]; {
	case t.ImportedByName && t.Name != "":
		t.ImportIDs = append(t.ImportIDs, Form("{"+t.Name+"}"))
	case id != "":
		t.ImportIDs = append(t.ImportIDs, id)
	}
}
