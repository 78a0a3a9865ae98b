package analyzers

import "github.com/ownlint/ownlint/graph"

var implicitDeletionPolicy = governanceRule("implicit-deletion-policy", func(v graph.Violation) (detail, fix string) {
	switch v.Code {
	case graph.UnstatedDeletion:
		return "leaves the deletion policy of " + v.Subject + " unsaid",
			"state what deleting it does: set deletionPolicy: Orphan, or say outright that it is deleted"
	case graph.UnstatedManagement:
		return "leaves the deletion policy of " + v.Subject + " unsaid",
			"state what deleting it does: set managementPolicies to a list without Delete, or say outright " +
				"that it is deleted"
	default:
		return "", ""
	}
})
