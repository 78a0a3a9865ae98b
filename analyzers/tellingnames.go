package analyzers

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
)

var (
	scratchWords = []string{"cache", "scratch", "tmp", "lock", "locks"}
	trialWords   = []string{"poc", "prototype", "playground", "workshop", "tutorial"}
	// fillerWords end a name without saying what the resource is for.
	fillerWords = []string{"pvc", "claim", "volume", "disk", "bucket", "table"}
	// lesserEnvironments leaves out those that are also topics, such as integration.
	lesserEnvironments = []string{"dev", "staging", "qa", "uat", "sandbox", "ephemeral"}
)

// whatNameSays returns the evidence, in the name of a stateful resource, that its data matters less.
func whatNameSays(edge *graph.Edge) string {
	name := nameOrAddress(edge)
	switch {
	case isNamedAsScratch(name):
		return "it is named as a cache, a lock or scratch space"
	case endsInLesserEnvironment(name):
		return "it is named for an environment other than production"
	default:
		return ""
	}
}

func nameOrAddress(edge *graph.Edge) string {
	if edge.Key.Name.IsLiteral() {
		return edge.Key.Name.Text
	}
	return edge.Address[strings.LastIndexByte(edge.Address, '.')+1:]
}

// isNamedAsScratch goes by the last word that tells anything: cache-settings is no cache.
func isNamedAsScratch(name string) bool {
	for _, word := range slices.Backward(wordsOf(name)) {
		if !slices.Contains(fillerWords, word) && convention.EnvironmentIn(word) == "" {
			return slices.Contains(scratchWords, word)
		}
	}
	return false
}

// endsInLesserEnvironment looks at the end only, since dev-portal may well be production. So may
// a domain that ends in .dev.
func endsInLesserEnvironment(name string) bool {
	words := wordsOf(name)
	return len(words) > 1 && slices.Contains(lesserEnvironments, convention.EnvironmentIn(words[len(words)-1])) &&
		!slices.ContainsFunc(words, convention.IsProduction) && !strings.Contains(name, ".")
}

// isNamedAsTrial yields to any sign of production, since prototypes get there too.
func isNamedAsTrial(unit *graph.Unit) bool {
	return !convention.IsProduction(unit.Environment.Value) && slices.ContainsFunc(wordsOf(unit.Path+" "+unit.Variant), func(word string) bool {
		return slices.Contains(trialWords, strings.TrimSuffix(word, "s"))
	})
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
}
