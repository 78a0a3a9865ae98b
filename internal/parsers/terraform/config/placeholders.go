package config

import (
	"bytes"
	"regexp"

	"github.com/ownlint/ownlint/internal/lists"
)

var (
	placeholder = regexp.MustCompile(`^<[A-Z][A-Z0-9]*(_[A-Z0-9]+)+>`)
	// mentionsOnly matches the start of a line that documents a placeholder, or fills it in itself.
	mentionsOnly = regexp.MustCompile(`#|(^|\s)//|^\s*/?\*|description|error_message|template|replace\(`)
)

// appendPlaceholders adds the marks, such as <CLUSTER_NAME>, that a file's strings leave for a
// generator or a person to fill in. It gives up on text with more candidates than any template has.
func appendPlaceholders(found []string, text []byte) []string {
	const maxCandidates, maxLineBytes = 64, 400
	for at, candidates := 0, 0; candidates < maxCandidates; at++ {
		next := bytes.IndexByte(text[at:], '<')
		if at += next; next < 0 {
			break
		}
		if at+1 == len(text) || text[at+1] < 'A' || text[at+1] > 'Z' {
			continue
		}
		candidates++
		line := text[max(0, at-maxLineBytes):at]
		line = line[bytes.LastIndexByte(line, '\n')+1:]
		if mark := placeholder.Find(text[at:min(len(text), at+maxLineBytes)]); mark != nil && bytes.ContainsRune(line, '"') && !mentionsOnly.Match(line) {
			found = lists.AppendNew(found, string(mark))
		}
	}
	return found
}
