package cloudformation

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// localTemplate returns the file that a nested stack's declaration names, or "".
func localTemplate(r *load.Reader, file string, body *value.Value) string {
	property := catalog.Native(body.Get("Type").Text()).Template
	if property == "" {
		return ""
	}
	location := body.Get("Properties", property)
	name := cmp.Or(body.Get("Metadata", "aws:asset:path").Text(), location.Text())
	if child := path.Join(path.Dir(file), name); name != "" && !strings.Contains(name, "://") && r.IsFile(child) {
		return child
	}
	return uploadedTemplate(r, file, pathAfterVariables(location))
}

// pathAfterVariables returns the path that follows the last variable of a substituted URL, or "".
func pathAfterVariables(location *value.Value) string {
	function, argument := call(location)
	url := item(asList(argument), 0).Raw()
	last := strings.LastIndex(url, "}")
	if function != "Sub" || last < 0 {
		return ""
	}
	ending := url[last+1:]
	if strings.HasPrefix(ending, ".") { // the rest of the host
		_, ending, _ = strings.Cut(ending, "/")
	}
	return strings.TrimPrefix(ending, "/")
}

// uploadedTemplate finds what a pipeline copies to a bucket: the template at that path from the
// parent's folder, or else the only one in the repository whose path ends so.
func uploadedTemplate(r *load.Reader, parent, ending string) string {
	if ending == "" {
		return ""
	}
	templates := load.Get(r, allTemplates{})
	matches := slices.DeleteFunc(slices.Clone(templates), func(file string) bool {
		return file == parent || !strings.HasSuffix("/"+file, "/"+ending) || !source.Within(r.RootOf(parent), file)
	})
	if beside := path.Join(path.Dir(parent), ending); slices.Contains(matches, beside) {
		return beside
	}
	if len(matches) != 1 {
		return ""
	}
	return matches[0]
}
