package convention

import (
	"regexp"
	"slices"
	"strings"
)

var credentialEndings = []string{
	"password", "passphrase", "token", "secret", "credentials", "plaintext", "plaintext_value", "secret_string",
	"secret_binary", "secret_data", "secret_key", "secret_value", "private_key", "access_key", "api_key", "client_key",
}

// IsCredential recognises the arguments that hold a credential, in any Terraform provider.
func IsCredential(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(name, "_wo"), "_pem")
	return slices.ContainsFunc(credentialEndings, func(ending string) bool {
		start, ends := strings.CutSuffix(name, ending)
		return ends && (start == "" || strings.HasSuffix(start, "_"))
	})
}

var publicKey = regexp.MustCompile(`(?i)(^|[-_.])` +
	`(id|name|type|server|project|namespaces?|user(name)?|host|port|database|region|period|known_hosts|crt|pub)$`)

// IsPublicKey recognises the settings that tools expect in a Secret although they are none, such as db-host.
func IsPublicKey(key string) bool { return publicKey.MatchString(key) }

var dummySecret = regexp.MustCompile(`(?i)^(<.*>|ref\+.*|(vault|op):.*|(change|replace)[-_ ]?(me|this).*|` +
	`placeholder|todo|dummy|redacted|x{3,}|\*{3,}|\{\}|true|false|\d{1,3})$`)

// IsDummySecret recognises what a person, a plugin or a webhook is to replace, and values too plain to be secret.
func IsDummySecret(text string) bool { return dummySecret.MatchString(text) }

// AsksToBeReplaced recognises what a starter repository tells its user to fill in.
func AsksToBeReplaced(text string) bool {
	switch text {
	case "UPDATE_ME", "REPLACE_ME", "REPLACEME", "CHANGE_ME", "CHANGEME":
		return true
	default:
		return strings.HasPrefix(text, "YOUR_") || strings.HasPrefix(text, "REPLACE_WITH_")
	}
}
