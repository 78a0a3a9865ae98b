package lsp

import (
	"bytes"
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/rules"
)

// An exception is written without its reason. It then accepts nothing, and is a finding itself until one is typed.

// commentMarks lists the kinds of file that can hold an exception.
var commentMarks = map[string]string{
	".tf": "#", ".tofu": "#", ".tfvars": "#", ".hcl": "#", ".yaml": "#", ".yml": "#", ".gotmpl": "#",
	".bicep": "//", ".bicepparam": "//", ".jsonnet": "//", ".libsonnet": "//",
}

// exceptionFor returns the edit that adds an exception, and where its reason goes. Without a title there is none.
func (s *server) exceptionFor(c *check, d diagnostic) (title string, e edit, cursor protocol.Position) {
	rule := d.finding.Rule
	if rule == "stale-exception" {
		return "", e, cursor
	}
	title = "Add an exception for " + rule
	if line, text := commentAt(d.place, rule); text != "" {
		e, cursor = insertion(d.place.file, line, text)
		return title + " here, and type its reason", e, cursor
	}
	config := c.fileAt(cmp.Or(s.request.Config, filepath.Join(c.root, rules.ConfigName)))
	if line, text := entryIn(config.checked, d.finding); text != "" {
		e, cursor = insertion(config, line, text)
		if d.finding.Resource != "" {
			title += " on " + d.finding.Resource
		}
		return title + " to " + filepath.Base(config.path) + ", and type its reason", e, cursor
	}
	return "", e, cursor
}

// commentAt returns no text for a declaration that is gone, or that no comment can stand above.
func commentAt(p place, rule string) (line int, text string) {
	mark, lines := commentMarks[strings.ToLower(path.Ext(p.at.Path))], p.file.checked
	if mark == "" || p.party.AtBase || p.party.Unit == nil || p.at.Line < 1 || p.at.Line > len(lines) {
		return 0, ""
	}
	first := min(cmp.Or(p.at.Top, p.at.Line), p.at.Line) - 1
	// {{- would pull its line into the comment.
	below := slices.IndexFunc(lines[first:], func(line string) bool {
		code := strings.TrimSpace(line)
		return code != "" && !hasAnyPrefix(code, mark, "---", "{{")
	})
	if below < 0 {
		return 0, ""
	}
	line = first + below
	return line, indentOf(lines[line]) + mark + " ownlint:ignore " + rule + " "
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// entryIn returns the lines of a new entry of the configuration. It has none for a list in brackets.
func entryIn(config []string, finding *analyzers.Finding) (line int, text string) {
	indent := "  "
	key := slices.IndexFunc(config, func(line string) bool { return strings.HasPrefix(line, "exceptions:") })
	if key < 0 {
		line, text = len(config), "exceptions:\n"
		if strings.TrimSpace(strings.Join(config, "")) == "" {
			text = "version: 1\n" + text
		}
	} else {
		line = key + 1
		for _, below := range slices.Concat([]string{config[key][len("exceptions:"):]}, config[line:]) {
			code := strings.TrimSpace(below)
			if strings.HasPrefix(code, "[") {
				return 0, ""
			} else if strings.HasPrefix(code, "-") {
				indent = indentOf(below)
			}
			if code != "" && !strings.HasPrefix(code, "#") {
				break
			}
		}
	}
	text += indent + "- rule: " + finding.Rule + "\n"
	if finding.Resource != "" {
		text += indent + "  resource: " + strconv.Quote(finding.Resource) + "\n"
	}
	// With a path, it does not also accept the resource's namesake in another environment.
	at := graph.FirstOwn(finding.Parties[0].Chain, finding.At()).Path
	if unit := finding.Parties[0].Unit; unit != nil && unit.Path != "." && finding.Resource != "" {
		at = unit.Path
	}
	return line, text + indent + "  path: " + strconv.Quote(at) + "\n" + indent + "  reason: "
}

// insertion puts whole lines above a line of a file, or after its last. The cursor is at their end.
func insertion(f *file, line int, text string) (edit, protocol.Position) {
	last := len(f.checked) - 1
	at := protocol.Position{Line: uint32(min(line, last))}
	if line > last && f.checked[last] != "" {
		at.Character, text = widthOf(f.checked[last]), "\n"+text
	}
	cursor := endOf([]byte(text))
	cursor.Line += at.Line
	text += "\n"
	if bytes.Contains(f.data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return edit{
		file: f, changes: []protocol.TextEdit{{Range: protocol.Range{Start: at, End: at}, NewText: text}},
	}, cursor
}
