package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

const module = "github.com/ownlint/ownlint"

// linkOnly builds a program that imports what ownlint's own packages import, and does nothing. It is
// written anew each time, so that it cannot fall behind.
func (b *bench) linkOnly() (string, error) {
	const format = `{{if and .Module .Module.Main}}{{join .Imports "\n"}}{{end}}`
	listing, err := command{args: []string{"go", "list", "-deps", "-f", format, module + "/cmd/ownlint"}}.output()
	if err != nil {
		return "", err
	}
	text := "package main\n\n"
	for _, library := range slices.Compact(slices.Sorted(strings.FieldsSeq(string(listing)))) {
		if !strings.HasPrefix(library, module) {
			text += fmt.Sprintf("import _ %q\n", library)
		}
	}
	program := filepath.Join(b.scratch, "linkonly")
	if err := writeFile(program+".go", text+"\nfunc main() {}\n"); err != nil {
		return "", err
	}
	_, err = command{args: []string{"go", "build", "-o", program, program + ".go"}}.measure()
	return program, err
}
