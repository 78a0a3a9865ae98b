package analyzers

import "github.com/ownlint/ownlint/graph"

var floatingComposition = governanceRule("floating-composition", func(v graph.Violation) (detail, fix string) {
	if v.Code != graph.AutomaticRevisions {
		return "", ""
	}
	return "takes each new revision of its Composition at once",
		"set compositionUpdatePolicy: Manual with a compositionRevisionRef, or follow a channel with " +
			"compositionRevisionSelector"
})
