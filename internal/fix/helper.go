package fix

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
)

// This file adds a label to the helper of a chart.

var (
	definedName = regexp.MustCompile(`define\s+("[^"]+")\s*-?\}\}\s*$`)
	printedAt   = regexp.MustCompile(`\bn?indent\s+(\d+)`)
	keyLine     = regexp.MustCompile(`^([ -]*)([\w./-]+):`)
)

// helperLabel makes the label the helper's first line.
func (p *planner) helperLabel(at graph.Location, pair edit.Value) func(*edit.Buffer) error {
	return func(b *edit.Buffer) error {
		name := definedName.FindStringSubmatch(b.Line(at.Line))
		if name == nil || !strings.HasSuffix(strings.TrimSpace(name[0]), "-}}") {
			return edit.ErrLayout
		}
		if use, found := p.riskyUse(path.Dir(at.Path), []string{name[1]}); found {
			return fmt.Errorf("the helper is also used at %s, where labels may not change", use)
		}
		b.InsertBelow(at.Line, pair.YAML())
		return nil
	}
}

// riskyUse finds a use of a helper, or of one that includes it, anywhere but in an object's or a pod's labels. A
// selector cannot change, nor can the template of a volume claim.
func (p *planner) riskyUse(templates string, names []string) (graph.Location, bool) {
	for i := 0; i < len(names); i++ {
		for _, file := range p.Tree.FilesUnder(templates) {
			lines, inside := strings.Split(p.file(file).Text, "\n"), ""
			for n, line := range lines {
				if defined := definedName.FindStringSubmatch(line); defined != nil {
					inside = defined[1]
					continue
				}
				if !strings.Contains(line, names[i]) {
					continue
				}
				switch keys := keysAbove(lines[:n+1]); {
				case len(keys) == 0 && inside != "":
					if !slices.Contains(names, inside) {
						names = append(names, inside)
					}
				case len(keys) < 2 || keys[0] != "labels" || keys[1] != "metadata",
					slices.Contains(keys, "volumeClaimTemplates"):
					return graph.Location{Path: file, Line: n + 1}, true
				}
			}
		}
	}
	return graph.Location{}, false
}

// keysAbove returns the keys under which the last line prints, the innermost first.
func keysAbove(lines []string) (keys []string) {
	last := lines[len(lines)-1]
	column := len(last) - len(strings.TrimLeft(last, " "))
	if by := printedAt.FindStringSubmatch(last); by != nil {
		column, _ = strconv.Atoi(by[1]) // the pattern takes only digits
	}
	for _, line := range slices.Backward(lines) {
		if definedName.MatchString(line) {
			break
		}
		if key := keyLine.FindStringSubmatch(line); key != nil && len(key[1]) < column {
			keys, column = append(keys, key[2]), len(key[1])
		}
	}
	return keys
}
