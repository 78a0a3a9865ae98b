package convention

import "strings"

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
