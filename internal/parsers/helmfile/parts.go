package helmfile

import (
	"regexp"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/gotemplate"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// printed is a text as it is parsed, with the way back to the lines of its file.
type printed struct {
	file, text  string
	linesBefore int
	// output is nil when the text is not templated.
	output *gotemplate.Output
	// starts holds the offset of each line, once one is asked for.
	starts []int
	// preview marks a copy of a block that is read early. Its failures are told when it is read again.
	preview bool
}

func (p *printed) at(line int) graph.Location {
	line = max(line, 1)
	if p.output != nil {
		if p.starts == nil {
			offset := 0
			for each := range strings.SplitSeq(p.output.Text, "\n") {
				p.starts = append(p.starts, offset+len(each)-len(strings.TrimLeft(each, " ")))
				offset += len(each) + 1
			}
		}
		line = p.output.LineAt(p.starts[min(line, len(p.starts))-1])
	}
	return graph.Location{Path: p.file, Line: p.linesBefore + line, Column: 1}
}

func (p *printed) syntaxGap(err *value.SyntaxError) graph.Gap {
	return load.SyntaxGap(p.file, &value.SyntaxError{Line: p.at(err.Line).Line, Cause: err.Cause})
}

// entries places the items of a list.
func (p *printed) entries(list *value.Value) []entry {
	var all []entry
	for _, item := range list.Items() {
		if item.IsSet() {
			all = append(all, entry{item, p.at(item.Line())})
		}
	}
	return all
}

var (
	// bareAction matches an action that YAML would not take for part of a string, or one that is escaped.
	bareAction = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?m)^[^#'\"\n]*\\{\\{|\\{\\{`")
	})
	earlyBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(environments|bases):.*\n(?:(?:[ #-].*)?\n)*`)
	})
)

// isTemplated also takes a helmfile.yaml from before version 1, which rendered every file.
func isTemplated(file, text string) bool {
	return load.HasExtension(file, ".gotmpl") || strings.Contains(text, "{{") && bareAction().MatchString(text)
}

// partsOf splits a file at its --- lines. Each part sees the values of those before it.
func partsOf(file, text string) []*printed {
	var parts []*printed
	lines := 0
	for part := range strings.SplitSeq(text, "\n---\n") {
		parts = append(parts, previewsOf(file, part, lines)...)
		parts = append(parts, &printed{file: file, text: part + "\n", linesBefore: lines})
		lines += strings.Count(part, "\n") + 2
	}
	return parts
}

// previewsOf serves a file from before version 1, which rendered a part twice so that its releases saw its own
// environments. Version 1 refuses those beside releases, and does not let a part see its own bases.
func previewsOf(file, part string, linesBefore int) []*printed {
	var previews []*printed
	for _, at := range earlyBlock().FindAllStringIndex(part, -1) {
		block, rest := part[at[0]:at[1]], part[at[1]:]
		mayBeOld := strings.HasPrefix(block, "environments") || !load.HasExtension(file, ".gotmpl")
		if mayBeOld && strings.Contains(part, "\nreleases:") && strings.Contains(rest, "{{") {
			before := linesBefore + strings.Count(part[:at[0]], "\n")
			previews = append(previews, &printed{file: file, text: block, linesBefore: before, preview: true})
		}
	}
	return previews
}

// parse renders a part if it is a template, and returns its documents.
func (g *reading) parse(part *printed, templated bool, s scope) ([]*value.Value, *graph.Gap) {
	var failed *graph.Gap
	if templated {
		var out gotemplate.Output
		out, failed = g.execute(part.text, part.at(1), s)
		if failed == nil {
			part.text, part.output = out.Text, &out
		} else if load.HasExtension(part.file, ".gotmpl") {
			return nil, failed
		}
	}
	// A plain file that fails as a template may be none: its values can hold the text of an alert.
	documents, errs := value.ParseYAML([]byte(withoutLoneStandIns(part.text)))
	switch {
	case failed != nil && (len(errs) > 0 || strings.Contains(part.text, ": {{")):
		return nil, failed
	case len(errs) > 0:
		gap := part.syntaxGap(errs[0])
		return nil, &gap
	default:
		return documents, nil
	}
}
