package kube

import (
	"encoding/base64"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

var urlPassword = regexp.MustCompile(`://[^/]*:[^/]*@`)

// judgeSecret records a violation when a Secret's values lie in the repository.
func judgeSecret(ctx *load.Context, body *value.Value, edge *graph.Edge) {
	if body.Get("sops").Kind() == value.Map || edge.At().Path == ctx.Stdin() || edge.Leaving() {
		return
	}
	for _, field := range []string{"data", "stringData"} {
		for key, item := range body.Get(field).Fields() {
			if isRealValue(key, item.Text(), field == "data") {
				ctx.Violation(graph.Violation{Code: graph.PlaintextValues, Subject: edge.Resource(), At: edge.At()})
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
	if convention.IsPublicKey(key) || key == "url" && !urlPassword.MatchString(text) {
		return false
	}
	// A generated file that SOPS encrypted has its ciphertext inside.
	return text != "" && !value.NewString(text).IsUnknown() && !convention.IsDummySecret(text) &&
		!strings.Contains(text, "ENC[AES256_GCM,")
}
