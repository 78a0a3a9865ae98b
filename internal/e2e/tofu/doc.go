// Package tofu holds the tests that compare ownlint with the real tofu, and the property tests
// that share their generated configurations. The former have the build tag engines.
package tofu
