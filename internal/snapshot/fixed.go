package snapshot

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
)

// digestMark tells a digest from a plain value, which is all that earlier releases wrote.
const digestMark = "sha256:"

// fixedOf keeps the stated values at the top level. Nobody edits a snapshot, so what an edit would do is left out.
func fixedOf(arguments graph.Arguments) map[string]string {
	fixed := map[string]string{}
	for name, argument := range arguments {
		if argument.Text != "" {
			fixed[name] = argument.Text
		} else if argument.Digest != "" && !argument.Implied && len(argument.Refs) == 0 {
			fixed[name] = digestMark + argument.Digest
		}
	}
	return fixed
}

func argumentsOf(fixed map[string]string) graph.Arguments {
	if len(fixed) == 0 {
		return nil
	}
	arguments := graph.Arguments{}
	for name, text := range fixed {
		if digest, isDigest := strings.CutPrefix(text, digestMark); isDigest {
			arguments[name] = graph.Argument{Digest: digest}
		} else {
			arguments[name] = graph.Argument{Digest: graph.DigestOf(text), Text: text}
		}
	}
	return arguments
}
