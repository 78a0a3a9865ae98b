package analyzers

import "github.com/ownlint/ownlint/graph"

var localState = governanceRule("local-state", func(v graph.Violation) (detail, fix string) {
	switch v.Code {
	case graph.LocalBackend:
		return "keeps its state in a local file", "add a remote backend, then run `init -migrate-state`"
	case graph.FileBackend:
		return "keeps its state in local files",
			"set backend.url to a shared backend, and move the state with `pulumi stack export` and " +
				"`pulumi stack import`"
	default:
		return "", ""
	}
})
