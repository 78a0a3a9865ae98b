package funcs

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/ownlint/ownlint/internal/limits"
)

var errNotText = errors.New("the bytes are not valid text")

func encodingFunctions() table {
	functions := table{
		"base64decode":     rewriting(decodeBase64),
		"base64encode":     rewriting(encodeBase64),
		"base64gunzip":     rewriting(gunzipBase64),
		"base64gzip":       rewriting(gzipBase64),
		"textdecodebase64": define(cty.String, inCharset(decodeText), cty.String, cty.String),
		"textencodebase64": define(cty.String, inCharset(encodeText), cty.String, cty.String),
		"urldecode":        rewriting(url.QueryUnescape),
		"urlencode":        rewriting(always(url.QueryEscape)),
		"uuidv5":           define(cty.String, namedUUID, cty.String, cty.String),
	}
	for name, digest := range digests() {
		functions[name] = rewriting(digest)
	}
	return functions
}

// digests are the hash functions. Each has a twin for files, whose name begins with "file".
func digests() map[string]rewrite {
	digest := func(start func() hash.Hash, spell func([]byte) string) rewrite {
		return func(text string) (string, error) {
			sum := start()
			_, err := io.WriteString(sum, text)
			return spell(sum.Sum(nil)), err
		}
	}
	return map[string]rewrite{
		"base64sha256": digest(sha256.New, base64.StdEncoding.EncodeToString),
		"base64sha512": digest(sha512.New, base64.StdEncoding.EncodeToString),
		"md5":          digest(md5.New, hex.EncodeToString),
		"sha1":         digest(sha1.New, hex.EncodeToString),
		"sha256":       digest(sha256.New, hex.EncodeToString),
		"sha512":       digest(sha512.New, hex.EncodeToString),
	}
}

func asText(data string) (string, error) {
	if !utf8.ValidString(data) {
		return "", errNotText
	}
	return data, nil
}

func encodeBase64(data string) (string, error) {
	if len(data) > limits.FunctionBytes {
		return "", errBytes
	}
	return base64.StdEncoding.EncodeToString([]byte(data)), nil
}

func decodeBase64(text string) (string, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", err
	}
	return asText(string(data))
}

func gzipBase64(text string) (string, error) {
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, text)
	// The engines' output holds the marker that a flush leaves.
	if err = errors.Join(err, writer.Flush(), writer.Close()); err != nil {
		return "", err
	}
	return encodeBase64(packed.String())
}

func gunzipBase64(text string) (string, error) {
	packed, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", err
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(reader, limits.FunctionBytes+1))
	if len(data) > limits.FunctionBytes {
		return "", errBytes
	}
	return string(data), err
}

// inCharset returns the body for a text and the IANA name of a character set.
func inCharset(recode func(string, encoding.Encoding) (string, error)) body {
	return func(args []cty.Value) (cty.Value, error) {
		charset, err := ianaindex.IANA.Encoding(args[1].AsString())
		if err != nil || charset == nil {
			return cty.NilVal, errArgument
		}
		text, err := recode(args[0].AsString(), charset)
		return cty.StringVal(text), err
	}
}

func encodeText(text string, charset encoding.Encoding) (string, error) {
	data, err := charset.NewEncoder().String(text)
	if err != nil {
		return "", err
	}
	return encodeBase64(data)
}

func decodeText(text string, charset encoding.Encoding) (string, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", err
	}
	decoded, err := charset.NewDecoder().String(string(data))
	if err != nil || strings.ContainsRune(decoded, utf8.RuneError) {
		return "", errNotText
	}
	return decoded, nil
}

func namedUUID(args []cty.Value) (cty.Value, error) {
	wellKnown := map[string]uuid.UUID{
		"dns": uuid.NameSpaceDNS, "url": uuid.NameSpaceURL, "oid": uuid.NameSpaceOID, "x500": uuid.NameSpaceX500,
	}
	namespace, ok := wellKnown[args[0].AsString()]
	if !ok {
		var err error
		if namespace, err = uuid.Parse(args[0].AsString()); err != nil {
			return cty.NilVal, err
		}
	}
	return cty.StringVal(uuid.NewSHA1(namespace, []byte(args[1].AsString())).String()), nil
}
