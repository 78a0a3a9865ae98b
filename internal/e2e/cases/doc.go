// Package cases runs the archives under testdata/cases: small repositories with their expected
// findings written beside them. testdata/cases/README.md describes the format.
package cases
