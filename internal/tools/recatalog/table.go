package main

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// A table is one provider's file. Rows are keyed by type, and their cells by the name of the column.
type table struct {
	columns []string
	rows    map[string]map[string]string
}

func parseTable(text string) table {
	header, body, _ := strings.Cut(text, "\n")
	t := table{columns: strings.Split(header, "\t"), rows: map[string]map[string]string{}}
	for line := range strings.Lines(body) {
		row, cells := map[string]string{}, strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, cell := range cells[:min(len(cells), len(t.columns))] {
			row[t.columns[i]] = cell
		}
		t.rows[cells[0]] = row
	}
	return t
}

func (t table) String() string {
	var text strings.Builder
	text.WriteString(strings.Join(t.columns, "\t") + "\n")
	for _, kind := range slices.Sorted(maps.Keys(t.rows)) {
		cells := make([]string, len(t.columns))
		for i, column := range t.columns {
			cells[i] = t.rows[kind][column]
		}
		text.WriteString(strings.TrimRight(strings.Join(cells, "\t"), "\t") + "\n")
	}
	return text.String()
}

// refresh keeps the rows of types that a provider has dropped, since older versions stay in use.
func (t table) refresh(resources map[string]*tfjson.Schema) (added, changed int) {
	for kind, schema := range resources {
		old, known := t.rows[kind]
		row := map[string]string{t.columns[0]: kind, "identity_kind": "unknown"}
		maps.Copy(row, old)
		row["tags_attr"] = tagsOf(kind, schema.Block)
		row["regional"] = regional(schema.Block)
		row["guard_attrs"] = guardsOf(schema.Block)
		if !known {
			added++
		} else if slices.ContainsFunc(t.columns, func(column string) bool { return row[column] != old[column] }) {
			changed++
		}
		t.rows[kind] = row
	}
	return added, changed
}
