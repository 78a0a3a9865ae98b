package config

import (
	"path"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// A Source is the text of one file. Name decides how it is read, and At is where the text starts.
type Source struct {
	Name string
	At   graph.Location
	Text []byte
	// Gap is set instead of Text when the file could not be read.
	Gap *graph.Gap
	// Omitted is set when Text lacks blocks that are unknown.
	Omitted *graph.Gap

	// reader is set when Text is a whole file whose syntax the session keeps.
	reader *load.Reader
}

// maxKeptBytes leaves out generated files, whose syntax would take much memory.
const maxKeptBytes = 64 << 10

// Read returns files as sources.
func Read(r *load.Reader, files ...string) []Source {
	sources := make([]Source, len(files))
	for i, file := range files {
		text, err := r.Read(file)
		sources[i] = (Source{Name: path.Base(file), At: graph.File(file), Text: text})
		if err != nil {
			gap := load.ReadGap(graph.File(file), file, err)
			sources[i].Gap = &gap
		} else if len(text) <= maxKeptBytes && r.HasFewFilesLike(file) {
			sources[i].reader = r
		}
	}
	return sources
}

func (s Source) parse() (*hclsyntax.Body, *graph.Gap) {
	if s.reader != nil {
		if kept, ok := load.Ask(s.reader, syntaxOf(s.At.Path)); ok {
			return kept.body, kept.gap
		}
	}
	switch {
	case s.Gap != nil:
		return nil, s.Gap
	case path.Ext(s.Name) == ".json":
		return parseJSON(s.Text, s.At, topLevel)
	default:
		return lang.Parse(s.Text, s.At)
	}
}

// syntaxOf asks for a parsed file, which discovery, the index of states and each unit may all need.
type syntaxOf string

type parsedFile struct {
	body *hclsyntax.Body
	gap  *graph.Gap
}

// Answer implements load.Query.
func (file syntaxOf) Answer(r *load.Reader) parsedFile {
	source := Read(r, string(file))[0]
	source.reader = nil
	if source.Gap != nil {
		return parsedFile{gap: source.Gap}
	}
	return load.Parse(r, string(file), source.Text, func() (parsed parsedFile) {
		parsed.body, parsed.gap = source.parse()
		return parsed
	})
}
