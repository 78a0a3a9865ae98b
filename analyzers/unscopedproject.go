package analyzers

import "github.com/ownlint/ownlint/graph"

var unscopedProject = governanceRule("unscoped-project", func(v graph.Violation) (detail, fix string) {
	switch v.Code {
	case graph.DefaultProject:
		return "is in the default project, which allows any source, destination and kind",
			"set spec.project to an AppProject that lists its repositories and destinations"
	case graph.OpenProject:
		return "declares " + v.Subject + ", which allows any repository to deploy anywhere",
			"list the project's repositories in sourceRepos, and its clusters and namespaces in destinations"
	case graph.TenantAsController:
		return "applies a tenant's manifests with the controller's cluster-wide rights",
			"set spec.serviceAccountName to an account that is bound only in the tenant's namespaces"
	default:
		return "", ""
	}
})
