package argocd

import (
	"regexp"

	"github.com/ownlint/ownlint/internal/value"
)

// encryptedFile matches the schemes of the helm-secrets plugin. Those that import a key name it before a
// question mark, and a question mark that leads the file's name makes it optional.
var encryptedFile = regexp.MustCompile(`^secrets(?:\+(?:gpg|age)-import(?:-kubernetes)?://[^?]*\?|://)(\??)(.+)$`)

// withoutSecretsScheme returns the name of the file that helm-secrets decrypts, or else the name as it is.
func withoutSecretsScheme(name *value.Value) (file *value.Value, encrypted, optional bool) {
	parts := encryptedFile.FindStringSubmatch(name.Raw())
	if parts == nil {
		return name, false, false
	}
	return value.NewString(parts[2]), true, parts[1] != ""
}

// secretShape keeps the keys and lists of values, and makes every leaf a secret.
func secretShape(values *value.Value) *value.Value {
	switch values.Kind() {
	case value.Map:
		for key, item := range values.Fields() {
			values = values.With(secretShape(item), key)
		}
		return values
	case value.List:
		items := make([]*value.Value, values.Len())
		for i, item := range values.Items() {
			items[i] = secretShape(item)
		}
		return value.NewList(items...)
	default:
		if !values.IsSet() {
			return values
		}
		return value.NewSecret()
	}
}
