package analyzers

import "github.com/ownlint/ownlint/graph"

var sideEffects = governanceRule("side-effects", func(v graph.Violation) (detail, fix string) {
	switch v.Code {
	case graph.Provisioner:
		return "runs a provisioner in " + v.Subject,
			"use a provider's resource or data source, or run the command in the pipeline"
	case graph.ExternalProgram:
		return "runs a program in " + v.Subject,
			"use a provider's resource or data source, or run the command in the pipeline"
	case graph.CommandResource:
		return "runs the command resource " + v.Subject + ", whose effects no preview shows",
			"declare the result with a provider's resource, or run the command in the pipeline"
	default:
		return "", ""
	}
})
