package analyzers

import "github.com/ownlint/ownlint/graph"

var plaintextSecret = governanceRule("plaintext-secret", func(v graph.Violation) (detail, fix string) {
	if v.Code != graph.PlaintextValues {
		return "", ""
	}
	return "keeps the values of " + v.Subject + " in the repository",
		"rotate the values, then encrypt the file with SOPS or fetch them with an ExternalSecret"
})
