package analyzers

import (
	"cmp"

	"github.com/ownlint/ownlint/graph"
)

var unpinnedVersion = governanceRule("unpinned-version", func(v graph.Violation) (detail, fix string) {
	switch v.Code {
	case graph.UnpinnedProvider:
		return "uses provider " + v.Subject + " with neither a version constraint nor a lock file",
			"give it a version in required_providers, and commit .terraform.lock.hcl"
	case graph.UnpinnedModule:
		return "takes " + cmp.Or(v.Subject, "its code") + " from " + v.Source.URL + " with no version",
			"name a tag, a commit or a version with `" + v.Setting + "`"
	case graph.UnpinnedApplication:
		return "installs the chart " + v.Subject + " at no fixed version",
			"set targetRevision to a version of the chart"
	case graph.UnpinnedHelmRelease:
		return "takes whichever version of its chart is the newest", "set " + v.Setting
	case graph.UnpinnedTerraformRelease:
		return "installs the remote chart " + v.Subject + " with no version", "set `version` in the release"
	case graph.UnpinnedPulumiRelease:
		return "installs a remote chart with no version", "set the release's version"
	case graph.UnpinnedManagedRelease:
		return "installs the chart " + v.Subject + " with no version", "set spec.forProvider.chart.version"
	case graph.UnpinnedHelmCharts:
		return "renders the remote chart " + v.Subject + " with no version",
			"set `version` in its entry of helmCharts"
	case graph.UnpinnedDependency:
		return "takes the newest version of the chart " + v.Subject,
			"give the dependency a version, or commit Chart.lock"
	case graph.UnpinnedBase:
		return "takes the base " + v.Source.URL + " at no fixed version",
			"name a tag or commit, with ?ref= or in the file's address"
	case graph.UnpinnedPackage:
		return "installs " + v.Subject + " from a package with no version",
			"end spec.package with a version tag or a digest"
	case graph.NoPackageLock:
		return "has no lock file for its " + v.Subject, "commit a lock file, such as " + v.Setting
	default:
		return "", ""
	}
})
