package source

import "github.com/ownlint/ownlint/graph"

// NewRef returns the reference for an address as it is written, without what may be a secret in it. A version in
// the address's query, as in ?ref=v1.2.0, counts unless another is given.
func NewRef(kind graph.RefKind, address, version string) graph.Ref {
	if match := sourceVersion.FindStringSubmatch(address); match != nil && version == "" {
		version = match[1]
	}
	return graph.Ref{Kind: kind, URL: PrintableURL(address), Version: version}
}
