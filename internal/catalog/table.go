package catalog

import (
	"iter"
	"strings"
)

// A table is the text of a TSV file whose rows are sorted by their first cell. A run asks for few of them, so it
// searches the text in place.
type table string

func (t table) body() string {
	_, body, _ := strings.Cut(string(t), "\n")
	return body
}

// from returns the text from the first row whose type is not before name.
func (t table) from(name string) string {
	body := t.body()
	low, high := 0, len(body)
	for low < high {
		start := low + strings.LastIndexByte(body[low:(low+high)/2], '\n') + 1
		if line, _, _ := strings.Cut(body[start:], "\n"); schemaRow(line).cell(columnType) < name {
			low = min(start+len(line)+1, len(body))
		} else {
			high = start
		}
	}
	return body[low:]
}

func rowsIn(text string) iter.Seq[schemaRow] {
	return func(yield func(schemaRow) bool) {
		for line := range strings.Lines(text) {
			if !yield(schemaRow(strings.TrimRight(line, "\r\n"))) {
				return
			}
		}
	}
}

// rowsOf returns the rows of a type.
func rowsOf(name string, tables ...table) (rows []schemaRow) {
	for _, t := range tables {
		for row := range rowsIn(t.from(name)) {
			if row.cell(columnType) != name {
				break
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// rowOf returns the first row of a type, or an empty one.
func rowOf(name string, tables ...table) schemaRow {
	if rows := rowsOf(name, tables...); rows != nil {
		return rows[0]
	}
	return ""
}
