package terraform

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
)

var (
	// teardownScript leaves out makefiles and wrappers, which offer every command whether or not it is ever run.
	teardownScript = regexp.MustCompile(`(?i)^(destroy|teardown|tear-down|cleanup|clean-up)[\w-]*\.(sh|ps1)$`)
	// unattendedDestroy matches the command in a shell line or a list of arguments, unless it is a comment.
	unattendedDestroy = regexp.MustCompile(`(?m)^[^#\n]*\bdestroy\b[^#\n]*-auto-approve.*`)
)

// terramateSuffix ends the files of Terramate, whose scripts hold for every stack below them.
const terramateSuffix = ".tm.hcl"

// teardownOf finds the command by which a script destroys the root in a folder.
func teardownOf(r *load.Reader, dir string) graph.Location {
	at, isStack := findTeardown(r, dir, teardownScript.MatchString)
	for top := r.RootOf(dir); at.IsZero() && isStack && dir != top && dir != "."; {
		dir = source.Dir(dir)
		at, _ = findTeardown(r, dir, func(string) bool { return false })
	}
	return at
}

func findTeardown(r *load.Reader, dir string, isScript func(name string) bool) (at graph.Location, hasTerramate bool) {
	for _, entry := range r.List(dir) {
		isTerramate := strings.HasSuffix(entry.Name, terramateSuffix)
		if hasTerramate = hasTerramate || isTerramate; !isTerramate && !isScript(entry.Name) {
			continue
		}
		file := path.Join(dir, entry.Name)
		text, _ := r.Read(file) // a script that cannot be read is no evidence, and declares nothing
		for _, command := range unattendedDestroy.FindAllIndex(text, -1) {
			if !bytes.Contains(text[command[0]:command[1]], []byte("-target")) {
				return graph.Location{Path: file, Line: 1 + bytes.Count(text[:command[0]], []byte("\n")), Column: 1}, hasTerramate
			}
		}
	}
	return graph.Location{}, hasTerramate
}
