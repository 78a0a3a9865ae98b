package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// This file reads the names of Terraform's var files and backend files.

var (
	commonStems  = []string{"common", "shared", "global", "globals", "default", "defaults", "base", "all"}
	sampleFile   = regexp.MustCompile(`(?i)example|sample|template|\bdist\b`)
	varsFolder   = regexp.MustCompile(`^(tf)?[_-]?var(iable)?s$|^var-?files$|^envs?$|^environments$`)
	settingsFile = regexp.MustCompile(`provider|backend|version`)
	backendWords = regexp.MustCompile(
		`(?i)[._-]?(tf)?backend([._-]config)?[._-]?|\.(s3|gcs|azurerm|http|consul|pg|remote|hcl|conf|tfvars)\b`)
)

// IsVarFile reports whether a file assigns variables.
func IsVarFile(file string) bool {
	return strings.HasSuffix(strings.TrimSuffix(file, ".json"), ".tfvars") && !IsBackendFile(file)
}

// IsBackendFile recognises prod.tfbackend, prod.backend.hcl and backend-prod.conf.
func IsBackendFile(file string) bool {
	switch ext := path.Ext(file); ext {
	case ".tfbackend", ".backend":
		return true
	case ".tfvars", ".hcl", ".conf":
		leads := strings.HasPrefix(path.Base(file), "backend") && !strings.Contains(file, ".auto.")
		return leads || strings.HasSuffix(file, ".backend"+ext)
	default:
		return false
	}
}

// VarStem returns a var file's name without its extensions.
func VarStem(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".json"), ".tfvars")
}

// VariantOf returns the variant that a var file or backend file is named for: prod for terraform.prod.tfvars.
func VariantOf(file string) string {
	if IsBackendFile(file) {
		return backendWords.ReplaceAllString(path.Base(file), "")
	}
	return strings.TrimPrefix(strings.TrimSuffix(VarStem(file), ".auto"), "terraform.")
}

// IsCommonVariant reports whether files of that name go with every variant, as common.tfvars does.
func IsCommonVariant(name string) bool { return slices.Contains(commonStems, name) }

// IsSampleFile recognises prod.example.tfvars.
func IsSampleFile(file string) bool { return sampleFile.MatchString(path.Base(file)) }

// IsVarsFolder recognises a folder of var files beside the roots that take them.
func IsVarsFolder(dir string) bool { return varsFolder.MatchString(path.Base(dir)) }

// HoldsOnlySettings recognises a generated file that declares no resources, such as provider.tf.
func HoldsOnlySettings(file string) bool { return settingsFile.MatchString(file) }

// Extension returns the words that a variant's name has before or after an environment's: secrets for prod-secrets.
func Extension(name, environment string) (extra string, ok bool) {
	for _, separator := range []string{"-", "_", "."} {
		extra, ok = strings.CutPrefix(name, environment+separator)
		if !ok {
			extra, ok = strings.CutSuffix(name, separator+environment)
		}
		if ok {
			return extra, EnvironmentIn(environment) != "" && EnvironmentIn(extra) == ""
		}
	}
	return "", false
}

// DefaultSuits reports whether a variable's default can be meant for a variant whose variables come from outside the
// repository. Empty text cannot, and nor can "shop-dev" for prod.
func DefaultSuits(text, variant string) bool {
	named := EnvironmentIn(text)
	return text != "" && (named == "" || named == EnvironmentIn(variant))
}

// IsUnderModules reports whether a folder lies where repositories keep what their roots call.
func IsUnderModules(dir string) bool { return slices.Contains(strings.Split(dir, "/"), "modules") }

// ModuleExamples is the folder that shows others how to call a published module.
const ModuleExamples = "examples"

// EnvironmentFor returns prod for the variant prod-db or db-prod and the root db.
func EnvironmentFor(variant, root string) (string, bool) {
	for _, separator := range []string{"-", "_", "."} {
		environment, found := strings.CutSuffix(variant, separator+root)
		if !found {
			environment, found = strings.CutPrefix(variant, root+separator)
		}
		if found && EnvironmentIn(environment) != "" {
			return environment, true
		}
	}
	return "", false
}

// IsChartTemplate recognises a file of a chart that renders objects, and so no helper or test.
func IsChartTemplate(file string) bool {
	return strings.Contains("/"+file, "/templates/") && !strings.Contains(file, "/templates/tests/") &&
		!strings.HasPrefix(path.Base(file), "_") && (path.Ext(file) == ".yaml" || path.Ext(file) == ".yml")
}
