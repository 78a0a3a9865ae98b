package kube

import (
	"encoding/base64"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// publicKey matches the settings that tools expect in a Secret although they are none.
var publicKey = regexp.MustCompile(`(?i)(^|[-_.])(id|name|type|server|project|namespaces?|user(name)?|host|port|database|region|period|known_hosts|crt|pub)$`)

// noSecret matches what a person, a plugin or a webhook is to replace, and values too plain to be secret.
var noSecret = regexp.MustCompile(`(?i)^(<.*>|ref\+.*|(vault|op):.*|(change|replace)[-_ ]?(me|this).*|placeholder|todo|dummy|redacted|x{3,}|\*{3,}|\{\}|true|false|\d{1,3})$`)

var urlPassword = regexp.MustCompile(`://[^/]*:[^/]*@`)

// judgeSecret records a violation when a Secret's values lie in the repository.
func judgeSecret(ctx *load.Context, body *value.Value, edge *graph.Edge) {
	if body.Get("sops").Kind() == value.Map || edge.At().Path == ctx.Stdin() || edge.Leaving() {
		return
	}
	for _, field := range []string{"data", "stringData"} {
		for key, item := range body.Get(field).Fields() {
			if isRealValue(key, item.Text(), field == "data") {
				ctx.Violation(graph.Violation{
					Kind: "plaintext-secret", Detail: "keeps the values of " + edge.Resource() + " in the repository", At: edge.At(),
					Fix: "rotate the values, then encrypt the file with SOPS or fetch them with an ExternalSecret",
				})
				return
			}
		}
	}
}

func isRealValue(key, text string, encoded bool) bool {
	if decoded, err := base64.StdEncoding.DecodeString(text); encoded && err == nil {
		text = string(decoded)
	}
	text = strings.TrimSpace(text)
	// A webhook's address is itself a secret, so only the key that names a repository is passed over.
	if publicKey.MatchString(key) || key == "url" && !urlPassword.MatchString(text) {
		return false
	}
	// A generated file that SOPS encrypted has its ciphertext inside.
	return text != "" && !value.NewString(text).IsUnknown() && !noSecret.MatchString(text) && !strings.Contains(text, "ENC[AES256_GCM,")
}
