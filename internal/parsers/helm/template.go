package helm

import (
	"regexp"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// A template is one file under a chart's templates folder.
type template struct {
	bundle     *bundle
	name, text string
	sites      func() []site
	names      func() templateNames
}

func newTemplate(files *bundle, name, text string) *template {
	return &template{
		bundle: files, name: name, text: text,
		sites: sync.OnceValue(func() []site { return sitesIn(text) }),
		names: sync.OnceValue(func() templateNames { return namesIn(text) }),
	}
}

func (t *template) at(line int) graph.Location { return t.bundle.at(t.name, line) }

// templateNames lists the named templates that a file defines and uses.
type templateNames struct{ Defined, Used []string }

var templateName = regexp.MustCompile(`\b(define|block|include|template)\s+"([^"\\]+)"`)

func namesIn(text string) (names templateNames) {
	for found := range actions(text) {
		for _, match := range templateName.FindAllStringSubmatch(text[found.start:found.end], -1) {
			if match[1] == "define" || match[1] == "block" {
				names.Defined = append(names.Defined, match[2])
			} else {
				names.Used = append(names.Used, match[2])
			}
		}
	}
	return names
}

// A site is where a template spells out a document. Helm's output has no line map, so objects are
// matched to sites by kind and name.
type site struct {
	top, line int
	// kind and name are patterns, with * for what the template computes.
	kind, name string
	// conditional is true inside a block.
	conditional bool
}

var computed = regexp.MustCompile(`\{\{.*?\}\}|\{\{.*`)

func patternOf(text string) string {
	text, _, _ = strings.Cut(computed.ReplaceAllString(text, "*"), " #")
	return strings.Trim(text, "\"' \t\r\n")
}

func sitesIn(text string) []site {
	var blocks []action
	for found := range actions(text) {
		if found.opensBlock() || found.keyword == "end" {
			blocks = append(blocks, found)
		}
	}
	var sites []site
	number, offset, depth, top, inMetadata := 0, 0, 0, 0, false
	for line := range strings.Lines(text) {
		for ; len(blocks) > 0 && blocks[0].start < offset; blocks = blocks[1:] {
			depth++
			if !blocks[0].opensBlock() {
				depth -= 2
			}
		}
		number, offset = number+1, offset+len(line)
		kind, isKind := strings.CutPrefix(line, "kind:")
		name, isName := strings.CutPrefix(strings.TrimLeft(line, " "), "name:")
		switch {
		case strings.HasPrefix(line, "apiVersion:"):
			top = number
		case strings.HasPrefix(line, "---"):
			top = 0
		case isKind:
			sites = append(sites, site{
				top: top, line: number, kind: patternOf(kind), name: "*", conditional: depth > 0,
			})
			top = 0
		case strings.HasPrefix(line, "metadata:"):
			inMetadata = len(sites) > 0
			if flow := flowName.FindStringSubmatch(line); flow != nil && inMetadata {
				sites[len(sites)-1].name, inMetadata = patternOf(flow[1]), false
			}
		case isName && inMetadata:
			sites[len(sites)-1].name, inMetadata = patternOf(name), false
		}
	}
	return sites
}

var flowName = regexp.MustCompile(`[{ ]name: ((?:\{\{.*?\}\}|[^,}])+)`)

// siteOf picks the likeliest site of an object. used holds the lines of the sites that earlier objects
// took. An object that a named template prints is placed at the first call of one.
func (t *template) siteOf(body *value.Value, used map[int]bool) site {
	kind, name := body.Get("kind").Raw(), kube.NameOf(body)
	best, bestScore := site{}, -1
	for _, candidate := range t.sites() {
		if !wildcard.Match(candidate.kind, kind) {
			continue
		}
		score := 0
		if wildcard.Match(candidate.name, name) {
			score = 4 + 4*len(strings.ReplaceAll(candidate.name, "*", ""))
		}
		if candidate.kind == kind {
			score += 2
		}
		if !used[candidate.line] {
			score++
		}
		if score > bestScore {
			best, bestScore = candidate, score
		}
	}
	if bestScore < 0 {
		return site{line: t.likeliestLine(kind), name: "*", conditional: true}
	}
	used[best.line] = true
	return best
}

func (t *template) likeliestLine(kind string) int {
	for _, mark := range []string{"kind: " + kind + "\n", `include "`, `template "`, "toYaml", "tpl "} {
		if at := strings.Index(t.text, mark); at >= 0 {
			return 1 + strings.Count(t.text[:at], "\n")
		}
	}
	return 1
}
