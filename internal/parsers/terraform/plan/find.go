package plan

import (
	"path"
	"regexp"

	"github.com/ownlint/ownlint/internal/load"
)

// headBytes leaves room for a wrapper's log lines before the JSON.
const headBytes = 2048

// opening matches a JSON object whose first key is one of a plan's, in the engines' order or sorted.
var opening = regexp.MustCompile(
	`(?m)^[ \t]*\{\s*"(format_version|terraform_version|applyable|checks|complete|` +
		`configuration|errored|planned_values|resource_changes|variables)"\s*:`)

// neverPlans are the extensions of source code, documents and binary files.
var neverPlans = []string{
	".tf", ".tofu", ".tfvars", ".hcl", ".tftpl", ".tpl", ".tmpl", ".tfstate", ".yaml", ".yml", ".toml", ".md", ".html",
	".sh", ".ps1", ".py", ".go",
	".js", ".ts", ".rb", ".java", ".rego", ".sql", ".csv", ".pem", ".crt", ".zip", ".gz", ".tgz", ".png", ".jpg",
	".svg", ".pdf",
}

// In returns the plans directly in a folder, found by content. Those that git ignores count too.
func In(r *load.Reader, dir string) []string {
	found := load.Get(r, folder(dir))
	return found
}

type folder string

func (f folder) Answer(r *load.Reader) []string {
	var found []string
	for _, entry := range r.ListAll(string(f)) {
		if entry.Dir || load.HasExtension(entry.Name, neverPlans...) {
			continue
		}
		if name := path.Join(string(f), entry.Name); opening.Match(r.Head(name, headBytes)) &&
			Read(r, name).recognised {
			found = append(found, name)
		}
	}
	return found
}

// Is reports whether text is a whole plan in JSON.
func Is(text []byte) bool {
	scanned, err := scan(text)
	return err == nil && scanned.isPlan()
}

// Read returns the plan in a file. Callers must not modify it.
func Read(r *load.Reader, name string) *Plan {
	if read, ok := load.Ask(r, file(name)); ok {
		return read
	}
	return file(name).Answer(r)
}
