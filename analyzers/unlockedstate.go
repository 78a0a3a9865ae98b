package analyzers

import "github.com/ownlint/ownlint/graph"

var unlockedState = governanceRule("unlocked-state", func(v graph.Violation) (detail, fix string) {
	if v.Code != graph.NoStateLock {
		return "", ""
	}
	return "does not lock its " + v.Subject + " state",
		"set `" + v.Setting + "` in the backend"
})
