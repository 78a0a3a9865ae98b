package argocd

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	files "github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// repositoryAt is the query for the paths in the repository at a folder.
type repositoryAt string

// A repository holds sorted paths, relative to its top.
type repository struct{ files, folders []string }

func (root repositoryAt) Answer(r *load.Reader) (found repository) {
	seen := map[string]bool{".": true}
	for _, file := range r.FilesOf(string(root)) {
		name := files.Relative(string(root), file)
		found.files = append(found.files, name)
		for dir := path.Dir(name); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			if !strings.Contains("/"+dir, "/.") {
				found.folders = append(found.folders, dir)
			}
		}
	}
	slices.Sort(found.folders)
	return found
}

func (e *expansion) gitRows(options *value.Value) (rows []row, complete bool) {
	root, local := repositoryOf(e.ctx.Reader, options)
	if !local {
		e.ctx.Gap(repositoryGap(e.ctx.Unit.At, options))
		return nil, false
	}
	folderPatterns, filePatterns := options.Get("directories").Items(), options.Get("files").Items()
	if slices.ContainsFunc(slices.Concat(folderPatterns, filePatterns), func(entry *value.Value) bool {
		return entry.Get("path").IsUnknown()
	}) {
		e.gap("the path of a git generator is unknown", "")
		return nil, false
	}
	tree := load.Get(e.ctx.Reader, repositoryAt(root))
	prefix := options.Get("pathParamPrefix").Text()
	for _, dir := range chosen(tree.folders, folderPatterns, matchFolder) {
		rows = append(rows, row{params: e.pathParameters(prefix, dir, "")})
	}
	if len(folderPatterns) > 0 {
		return rows, true
	}
	complete = true
	exact := chosen(tree.files, filePatterns, matchFileExactly)
	for _, name := range chosen(tree.files, filePatterns, matchFile) {
		file := path.Join(root, name)
		contents, ok := e.parametersIn(file)
		complete = complete && ok
		_, sure := slices.BinarySearch(exact, name)
		for _, content := range contents {
			params := e.shaped(content).Merge(e.pathParameters(prefix, path.Dir(name), path.Base(name)))
			rows = append(rows, row{params: params, from: []graph.Location{content.In(file)}, maybe: !sure})
		}
	}
	return rows, complete
}

// chosen returns the names that an entry includes and none excludes.
func chosen(names []string, entries []*value.Value, compile func(pattern string) func(string) bool) (kept []string) {
	var includes, excludes []func(string) bool
	for _, entry := range entries {
		if matches := compile(path.Clean(entry.Get("path").Text())); entry.Get("exclude").IsTrue() {
			excludes = append(excludes, matches)
		} else {
			includes = append(includes, matches)
		}
	}
	for _, name := range names {
		accepts := func(matches func(string) bool) bool { return matches(name) }
		if slices.ContainsFunc(includes, accepts) && !slices.ContainsFunc(excludes, accepts) {
			kept = append(kept, name)
		}
	}
	return kept
}

func matchFolder(pattern string) func(string) bool {
	return func(name string) bool {
		matched, _ := path.Match(pattern, name) // a bad pattern matches nothing
		return matched
	}
}

func matchFileExactly(pattern string) func(string) bool {
	return func(name string) bool { return doublestar.MatchUnvalidated(pattern, name) }
}

// matchFile accepts what either kind of globbing would. By default, Argo CD lets * match slashes.
func matchFile(pattern string) func(string) bool {
	greedy, exact := matcher(pattern), matchFileExactly(pattern)
	return func(name string) bool { return exact(name) || greedy(name) }
}

// parametersIn reads a file that holds one map of parameters, or a list of them.
func (e *expansion) parametersIn(file string) ([]*value.Value, bool) {
	content, err := e.ctx.Read(file)
	if err != nil {
		e.ctx.Gap(load.ReadGap(e.ctx.Unit.At, file, err))
		return nil, false
	}
	documents, errs := value.ParseYAML(content)
	switch {
	case len(errs) > 0:
		e.ctx.Gap(load.SyntaxGap(file, errs[0]))
		return nil, false
	case len(documents) == 0:
		return []*value.Value{value.NewMap()}, true
	case documents[0].Kind() == value.List:
		return documents[0].Items(), true
	default:
		return documents[:1], true
	}
}

func (e *expansion) pathParameters(prefix, dir, filename string) *value.Value {
	fields := []value.Field{text("basename", path.Base(dir)), text("basenameNormalized", normalize(path.Base(dir)))}
	if filename != "" {
		fields = append(fields, text("filename", filename), text("filenameNormalized", normalize(filename)))
	}
	keys := []string{"path"}
	if prefix != "" {
		keys = []string{prefix, "path"}
	}
	segments := strings.Split(dir, "/")
	if e.nested {
		about := value.NewMap(append(fields, text("path", dir))...).With(value.FromNative(segments), "segments")
		return value.NewMap().With(about, keys...)
	}
	name := strings.Join(keys, ".")
	for i := range fields {
		fields[i].Key = name + "." + fields[i].Key
	}
	for i, segment := range segments {
		fields = append(fields, text(name+"["+strconv.Itoa(i)+"]", segment))
	}
	return value.NewMap(append(fields, text(name, dir))...)
}
