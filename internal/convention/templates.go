package convention

import (
	"path"
	"regexp"
	"strings"
)

// This file reads the names and values of ARM's parameter files.

var (
	replacementToken = regexp.MustCompile(`#\{[^{}]+\}|__[A-Za-z][\w.-]*__|^GEN-[A-Z0-9-]+$`)
	parameterWords   = regexp.MustCompile(`[._-]?(parameters?|params?)\b`)
)

// HasReplacementToken recognises what a pipeline's task fills in before it deploys: #{name}#, __name__ or GEN-UNIQUE.
func HasReplacementToken(text string) bool {
	return !strings.Contains(text, "\n") && replacementToken.MatchString(text)
}

// IsNamedFor reports whether a parameter file bears a template's name, as main.parameters.dev.json does main.bicep's.
func IsNamedFor(parameterFile, template string) bool {
	rest, found := strings.CutPrefix(stemOf(parameterFile), stemOf(template))
	return found && (rest == "" || strings.ContainsAny(rest[:1], "._-"))
}

// IsSampleParameterFile recognises main.example.bicepparam, but not template.parameters.json beside template.json.
func IsSampleParameterFile(file, template string) bool {
	return IsSampleFile(strings.TrimPrefix(stemOf(file), stemOf(template)))
}

func stemOf(file string) string {
	return parameterWords.ReplaceAllString(strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file))), "")
}

// IsWithinReach reports whether a parameter file lies near enough to a template to be meant for it: in parameters/prod
// beside it, or in a folder beside its own.
func IsWithinReach(parameterFile, template string) bool {
	dir := path.Dir(template)
	for _, base := range []string{dir, path.Dir(dir)} {
		below, inside := strings.CutPrefix(parameterFile, base+"/")
		if (inside || base == ".") && strings.Count(below, "/") <= 2 {
			return true
		}
	}
	return false
}

// MainBicepFile is what a folder's compiled template, such as azuredeploy.json, is usually built from.
const MainBicepFile = "main.bicep"
