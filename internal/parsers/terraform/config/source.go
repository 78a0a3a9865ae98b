package config

import (
	"path"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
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

// minParallelBytes is the least text that repays starting more goroutines.
const minParallelBytes = 12 << 10

// parseAll uses all cores for a large folder, on which other units, or the whole run, may be waiting.
func parseAll(sources []Source) []parsedFile {
	var reader *load.Reader
	size := 0
	for _, source := range sources {
		if source.reader != nil {
			reader, size = source.reader, size+len(source.Text)
		}
	}
	if len(sources) == 1 || size < minParallelBytes {
		return lists.Map(sources, Source.parse)
	}
	return load.Map(reader, sources, func(r *load.Reader, source Source) parsedFile {
		if source.reader != nil {
			source.reader = r
		}
		return source.parse()
	})
}

func (s Source) parse() (parsed parsedFile) {
	if s.reader != nil {
		if kept, ok := load.Ask(s.reader, syntaxOf(s.At.Path)); ok {
			return kept
		}
	}
	switch {
	case s.Gap != nil:
		parsed.gap = s.Gap
	case path.Ext(s.Name) == ".json":
		parsed.body, parsed.gap = parseJSON(s.Text, s.At, topLevel)
	default:
		parsed.body, parsed.gap = lang.Parse(s.Text, s.At)
	}
	return parsed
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
	return load.Parse(r, string(file), source.Text, source.parse)
}
