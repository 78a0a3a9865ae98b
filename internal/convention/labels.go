package convention

import (
	"slices"
	"strings"
)

// BareLabelKey reduces a label key to what all of its spellings share: no prefix, lower case, and no
// dashes or underscores. OwnerTeam and example.com/owner-team both give ownerteam.
func BareLabelKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key[strings.LastIndexAny(key, "/:")+1:]))
}

// IsOwnerKey recognises the ways in which people name an owner when nobody has told them how.
func IsOwnerKey(key string) bool {
	bare := BareLabelKey(key)
	switch {
	case strings.HasSuffix(bare, "lifecycleowner"):
		return false
	case strings.HasSuffix(key, "/tenant"): // tools for multi-tenancy name the owning team so, under their own prefix
		return true
	}
	return slices.Contains([]string{"ownedby", "squad", "maintainer", "maintainers"}, bare) ||
		slices.ContainsFunc([]string{"", "s", "name", "email"}, func(ending string) bool {
			stem, ends := strings.CutSuffix(bare, ending)
			return ends && (strings.HasSuffix(stem, "team") || strings.HasSuffix(stem, "owner"))
		})
}
