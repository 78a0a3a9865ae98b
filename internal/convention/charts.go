package convention

import (
	"regexp"
	"slices"
)

var (
	valuesFileName = regexp.MustCompile(`^(?:values[-._](.+)|(.+)[-._]values)\.ya?ml$`)
	sharedValues   = []string{"common", "shared", "global", "default", "defaults", "example", "secrets", "schema"}
	maintainersKey = regexp.MustCompile(`(?m)^maintainers:`)
	projectKey     = regexp.MustCompile(`(?m)^(home|sources|keywords):`)
)

// ValuesFolders hold one values file, or one folder, for each variant of the chart around them.
var ValuesFolders = []string{"values", "env", "envs", "environments"}

// ParameterFolders hold the parameter files of the CloudFormation template beside them.
var ParameterFolders = []string{".", "parameters", "params"}

// ValuesVariant returns prod for values-prod.yaml or prod.values.yaml, and "" for a file that is named otherwise.
func ValuesVariant(name string) string {
	if match := valuesFileName.FindStringSubmatch(name); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// IsSharedValues reports whether values of that name go with every environment's, or with none.
func IsSharedValues(variant string) bool { return slices.Contains(sharedValues, variant) }

// IsPublishedChart reports whether a Chart.yaml is written for strangers, who install the chart elsewhere.
func IsPublishedChart(text []byte) bool { return maintainersKey.Match(text) && projectKey.Match(text) }

// IsMainBranch reports whether a branch is likely the one that is checked out. No name means the default branch.
func IsMainBranch(name string) bool { return name == "" || name == "main" || name == "master" }
