package kube

import (
	"bytes"
	"regexp"
)

var ownerReferences = regexp.MustCompile(`(?m)^  ownerReferences:`)

// IsCrossplaneRender reports whether text is the output of crossplane render. It shows what a
// composite makes, and nobody applies it.
func IsCrossplaneRender(text []byte) bool {
	return bytes.Contains(text, []byte(" crossplane.io/composition-resource-name:")) && ownerReferences.Match(text)
}
