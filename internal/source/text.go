package source

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file as people save it into UTF-8 with Unix line ends. A byte-order mark selects UTF-16. A byte
// that is no UTF-8, such as a Windows-1252 letter in a comment, becomes U+FFFD. Line numbers stay the same.
func Decode(data []byte) []byte {
	text := data
	if !utf8.Valid(data) || bytes.HasPrefix(data, []byte("\ufeff")) {
		// The decoder replaces what it cannot read, so it does not fail.
		text, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	switch {
	case bytes.IndexByte(text, '\r') < 0:
		return text
	case bytes.IndexByte(text, '\n') < 0:
		return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	default:
		return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
}

// ciphertext matches the start of a file that git-crypt, transcrypt, age or PGP has encrypted, or SOPS as a whole.
var ciphertext = regexp.MustCompile(
	`^(?:\x00GITCRYPT\x00|U2FsdGVkX1|age-encryption\.org/|-----BEGIN (?:AGE ENCRYPTED FILE|PGP MESSAGE)|` +
		`\{\s*"data":\s*"ENC\[)`)

func isEncrypted(data []byte) bool { return ciphertext.Match(data[:min(len(data), 64)]) }
