package cloud

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/wildcard"
)

// whyRecoverable returns a clause that says why deleting a store loses little, or "".
func (r *Resource) whyRecoverable() string {
	loss := r.Type.LosesLittle
	if loss == nil || len(loss.When) > 0 && !slices.ContainsFunc(loss.When, r.matches) || slices.ContainsFunc(loss.Unless, r.switchesOn) {
		return ""
	}
	return loss.Because
}

func (r *Resource) matches(condition string) bool {
	attribute, pattern, _ := strings.Cut(condition, "=")
	text := r.stated(attribute).Text()
	return text != "" && wildcard.Match(pattern, text)
}

// switchesOn is also true for an attribute that is unknown.
func (r *Resource) switchesOn(condition string) bool {
	attribute, off, compares := strings.Cut(condition, "!=")
	stated := r.stated(attribute)
	switch {
	case stated == nil:
		return false
	case compares:
		return !wildcard.Match(off, stated.Text())
	default:
		return !slices.Contains([]string{"false", "0", "disabled"}, strings.ToLower(stated.Text()))
	}
}
