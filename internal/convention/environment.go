package convention

import (
	"cmp"
	"regexp"
	"slices"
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

var joinProduction = strings.NewReplacer("pre-prod", "preprod", "pre_prod", "preprod", "non-prod", "nonprod",
	"non_prod", "nonprod")

// EnvironmentIn returns the environment that a path or name suggests, in its usual spelling, or "". The last
// word that names one wins, but no part of a name outweighs a production folder: prod/dev-portal is prod.
func EnvironmentIn(name string) string {
	name = strings.ToLower(name)
	if strings.Contains(name, "-prod") || strings.Contains(name, "_prod") {
		name = joinProduction.Replace(name)
	}
	last, lastWhole := "", ""
	for folder := range strings.SplitSeq(name, "/") {
		lastWhole = cmp.Or(environmentSpellings[folder], lastWhole)
		for word := range strings.FieldsFuncSeq(folder, isNoLetter) {
			last = cmp.Or(environmentSpellings[word], last)
		}
	}
	if lastWhole == production {
		return production
	}
	return last
}

func isNoLetter(r rune) bool { return r < 'a' || r > 'z' }

func wordsOf(name string) []string { return strings.FieldsFunc(strings.ToLower(name), isNoLetter) }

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

var joinedEnvironment = regexp.MustCompile(`(dev|staging|preprod|nonprod|prod|demo)\d*\b`)

// EnvironmentInVariant finds the environment in a variant such as eudev. In a path, it would match too much.
func EnvironmentInVariant(variant string) string {
	if match := joinedEnvironment.FindStringSubmatch(strings.ToLower(variant)); match != nil {
		return match[1]
	}
	return ""
}

// topicWords name what a thing is for as often as where it runs.
var topicWords = []string{"test", "testing", "demo", "integration"}

// WithoutTopics drops such a word from the middle of a name in a path, as in load-test-runner. When
// the deployer has an environment to offer, the word must be the whole name.
func WithoutTopics(file string, inherits bool) string {
	var kept []string
	for name := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSuffix(file, ".yaml"), ".yml"), "/") {
		words := wordsOf(name)
		var telling []string
		for i, word := range words {
			within := i > 0 && i < len(words)-1 || inherits && len(words) > 1
			if !within || !slices.Contains(topicWords, word) {
				telling = append(telling, word)
			}
		}
		kept = append(kept, strings.Join(telling, "-"))
	}
	return strings.Join(kept, "/")
}
