// Package lazy compiles ownlint's own regular expressions on first use. A run needs few of them, and
// compiling them all would slow every start.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern returns its regular expression, and is safe for concurrent use.
type Pattern func() *regexp.Regexp

// Regexp takes an expression made of literals, so that a test can check it.
func Regexp(expression string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
