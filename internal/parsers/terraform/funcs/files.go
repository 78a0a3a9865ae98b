package funcs

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/source"
)

// Files answers the file functions. It takes paths as the user wrote them. When ok is false it has
// recorded why, and the function's result is unknown.
type Files interface {
	Read(name string) (data []byte, ok bool)
	Exists(name string) (exists, ok bool)
	// List returns no entries for a folder that does not exist.
	List(dir string) (entries []source.Entry, ok bool)
}

// Reading returns the functions that read files.
func Reading(files Files) map[string]function.Function {
	reading := func(change rewrite) function.Function {
		return define(cty.String, func(args []cty.Value) (cty.Value, error) {
			data, ok := files.Read(args[0].AsString())
			if !ok {
				return cty.UnknownVal(cty.String), nil
			}
			text, err := change(string(data))
			return cty.StringVal(text), err
		}, cty.String)
	}
	functions := table{
		"file":       reading(asText),
		"filebase64": reading(encodeBase64),
		"fileexists": define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
			if exists, ok := files.Exists(args[0].AsString()); ok {
				return cty.BoolVal(exists), nil
			}
			return cty.UnknownVal(cty.Bool), nil
		}, cty.String),
		"fileset": define(cty.Set(cty.String), func(args []cty.Value) (cty.Value, error) {
			return fileSet(files, path.Clean(args[0].AsString()), args[1].AsString())
		}, cty.String, cty.String),
	}
	for name, digest := range digests() {
		functions["file"+name] = reading(digest)
	}
	return functions
}

var errVisits = fmt.Errorf("%w of %d names for fileset", ErrLimit, limits.FilesetVisits)

func fileSet(files Files, dir, pattern string) (cty.Value, error) {
	if !doublestar.ValidatePattern(pattern) {
		return cty.NilVal, doublestar.ErrBadPattern
	}
	base, pattern := doublestar.SplitPattern(path.Join(".", pattern))
	base = path.Join(dir, base)
	var matches []cty.Value
	visits := 0
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		entries, ok := files.List(path.Join(base, queue[0]))
		if !ok {
			return cty.UnknownVal(cty.Set(cty.String)), nil
		}
		visits += len(entries)
		if visits > limits.FilesetVisits {
			return cty.NilVal, errVisits
		}
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name)
			if entry.Dir && mayMatchBelow(pattern, name) {
				queue = append(queue, name)
			} else if !entry.Dir && doublestar.MatchUnvalidated(pattern, name) {
				relative, err := filepath.Rel(dir, path.Join(base, name))
				if err != nil {
					return cty.NilVal, err
				}
				matches = append(matches, cty.StringVal(filepath.ToSlash(relative)))
			}
		}
	}
	if len(matches) == 0 {
		return cty.SetValEmpty(cty.String), nil
	}
	return cty.SetVal(matches), nil
}

// mayMatchBelow also ends the walk through a folder that links to its own parent.
func mayMatchBelow(pattern, dir string) bool {
	depth := strings.Count(dir, "/")
	return depth < strings.Count(pattern, "/") || strings.Contains(pattern, "**") && depth < limits.SymlinkHops
}
