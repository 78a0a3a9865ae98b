package analyzers

import "github.com/ownlint/ownlint/graph"

var unencryptedState = governanceRule("unencrypted-state", func(v graph.Violation) (detail, fix string) {
	switch v.Code {
	case graph.NoStateEncryption:
		return "switches the encryption of its " + v.Subject + " state off",
			"set `" + v.Setting + "` in the backend"
	case graph.NoSecretsProvider:
		return "holds secrets and names no secrets provider",
			"choose one with `pulumi stack change-secrets-provider`"
	default:
		return "", ""
	}
})
