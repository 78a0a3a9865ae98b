package load

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// A Document is the content of a YAML or JSON file that holds one. When the file cannot be read, Body
// is unknown and Gaps says why.
type Document struct {
	Body *value.Value
	Gaps []graph.Gap
}

// Document parses a file once per session. Callers must not modify the result.
func (r *Reader) Document(file string) Document {
	read := Get(r, documentFile(file))
	return read
}

type documentFile string

func (f documentFile) Answer(r *Reader) Document {
	file := string(f)
	text, err := r.Read(file)
	if err != nil {
		return Document{value.NewUnknown(""), []graph.Gap{ReadGap(graph.File(file), file, err)}}
	}
	switch bodies, errs := value.ParseYAML(text); {
	case len(errs) > 0:
		return Document{value.NewUnknown(""), []graph.Gap{SyntaxGap(file, errs[0])}}
	case len(bodies) == 0:
		return Document{}
	default:
		return Document{Body: bodies[0]}
	}
}

// SyntaxGap describes a YAML file that does not parse.
func SyntaxGap(file string, err *value.SyntaxError) graph.Gap {
	return graph.Gap{
		At: graph.Location{Path: file, Line: err.Line, Column: 1}, Code: graph.Unparsed, Cause: "YAML does not parse",
		Source: err.Cause,
	}
}
