package convention

import (
	"cmp"
	"strings"
)

// production is the usual spelling of the production environment.
const production = "prod"

var environmentSpellings = map[string]string{
	"prod": production, "production": production, "prd": production,
	"staging": "staging", "stage": "staging", "stg": "staging", "stag": "staging",
	"dev": "dev", "development": "dev", "develop": "dev", "devel": "dev",
	"test": "test", "testing": "test", "tst": "test",
	"preprod": "preprod", "preproduction": "preprod", "nonprod": "nonprod", "nonproduction": "nonprod",
	"sandbox": "sandbox", "sbox": "sandbox", "sbx": "sandbox",
	"integration": "integration", "qa": "qa", "uat": "uat", "demo": "demo", "ephemeral": "ephemeral",
}

var joinProduction = strings.NewReplacer("pre-prod", "preprod", "pre_prod", "preprod", "non-prod", "nonprod", "non_prod", "nonprod")

// EnvironmentIn returns the environment that a path or name suggests, in its usual spelling, or "".
// The last word that names one wins.
func EnvironmentIn(name string) string {
	if name = strings.ToLower(name); strings.Contains(name, "-prod") || strings.Contains(name, "_prod") {
		name = joinProduction.Replace(name)
	}
	last := ""
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		last = cmp.Or(environmentSpellings[word], last)
	}
	return last
}

// NormalEnvironment returns the usual spelling of an environment's name: prod for Production.
func NormalEnvironment(name string) string {
	if environment := environmentSpellings[strings.ToLower(name)]; environment != "" {
		return environment
	}
	return name
}

// IsProduction reports whether an environment's name means production, as prod-eu and live do.
func IsProduction(name string) bool {
	return EnvironmentIn(name) == production || strings.EqualFold(name, "live")
}
