package funcs

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// knownPieces returns the text before, between and after the unknown parts of a string.
func knownPieces(v *value.Value) []string { return value.SplitStandIns(Spelling(v)) }

func onText(change func(string) string) function {
	return function{least: 1, call: func(args []*value.Value) *value.Value {
		return value.NewString(change(args[0].Raw()))
	}}
}

// toLower leaves unknown pieces as they are. They end up in names, whose letter case Azure ignores.
func toLower(args []*value.Value) *value.Value {
	if args[0].Kind() == value.Unknown {
		return args[0]
	}
	return value.NewString(strings.ToLower(args[0].Raw()))
}

func toString(args []*value.Value) *value.Value {
	switch v := args[0]; {
	case v.Kind() == value.Bool && v.IsTrue():
		return value.NewString("True")
	case v.Kind() == value.Bool:
		return value.NewString("False")
	case v.Kind() == value.Unknown:
		return v
	case !isCollection(v):
		return value.NewString(v.Raw())
	case HasUnknown(v):
		return Derive("string", v)
	default:
		return value.NewString(string(appendJSON(nil, v)))
	}
}

// appendJSON keeps the order of keys, as Azure does.
func appendJSON(out []byte, v *value.Value) []byte {
	var parts []string
	switch v.Kind() {
	case value.Null:
		return append(out, "null"...)
	case value.String:
		quoted, _ := json.Marshal(v.Raw()) // a string always encodes
		return append(out, quoted...)
	case value.List:
		for _, item := range v.Items() {
			parts = append(parts, string(appendJSON(nil, item)))
		}
		return append(out, "["+strings.Join(parts, ",")+"]"...)
	case value.Map:
		for key, item := range v.Fields() {
			parts = append(parts, string(appendJSON(append(appendJSON(nil, value.NewString(key)), ':'), item)))
		}
		return append(out, "{"+strings.Join(parts, ",")+"}"...)
	default:
		return append(out, v.Raw()...)
	}
}

func parseJSON(args []*value.Value) *value.Value {
	documents, err := value.ParseJSON([]byte(args[0].Raw()))
	if err != nil || len(documents) != 1 {
		return nil
	}
	return documents[0]
}

var formatItem = regexp.MustCompile(`\{\{|\}\}|\{(\d+)([,:][^{}]*)?\}`)

func format(args []*value.Value) *value.Value {
	if IsUnknown(args[0]) {
		return nil
	}
	layout, done := args[0].Raw(), 0
	var pieces []*value.Value
	for _, match := range formatItem.FindAllStringSubmatchIndex(layout, -1) {
		piece := value.NewString(layout[match[0] : match[0]+1])
		if match[2] >= 0 {
			i, err := strconv.Atoi(layout[match[2]:match[3]])
			if err != nil || i >= len(args)-1 {
				return nil
			}
			piece = formatted(args[i+1], layout[match[3]:match[1]-1])
		}
		pieces, done = append(pieces, value.NewString(layout[done:match[0]]), piece), match[1]
	}
	return Interpolate(append(pieces, value.NewString(layout[done:]))...)
}

var zeroPadded = regexp.MustCompile(`^:(?:[Dd](\d{1,2})|(0+))$`)

// formatted applies what follows the index in a format item, such as :D3 or :000.
func formatted(v *value.Value, style string) *value.Value {
	if style == "" {
		return v
	}
	match := zeroPadded.FindStringSubmatch(style)
	if n, ok := Int(v); !ok || n < 0 || match == nil {
		return Derive("format", v, value.NewString(style))
	}
	width, _ := strconv.Atoi(match[1]) // zero for the form with noughts
	return padLeft([]*value.Value{v, NewInt(min(width+len(match[2]), limits.ARMTextBytes)), value.NewString("0")})
}

func join(args []*value.Value) *value.Value {
	if args[0].Kind() != value.List || IsOpen(args[0]) || IsUnknown(args[1]) {
		return nil
	}
	return joinTexts(args[0].Items(), args[1].Raw())
}

func split(args []*value.Value) *value.Value {
	text, separators := args[0].Raw(), toArray(args[1:]).Items()
	// The unknown pieces of a resource's id are names, which hold no slash.
	isID := strings.HasPrefix(text, "/subscriptions/") && args[1].Raw() == "/"
	if IsUnknown(args[0]) && !isID || HasUnknown(args[1]) || len(separators) == 0 {
		return nil
	}
	var pairs []string
	for _, separator := range separators {
		if separator.Raw() == "" {
			return nil
		}
		pairs = append(pairs, separator.Raw(), "\x00")
	}
	var pieces []*value.Value
	for piece := range strings.SplitSeq(strings.NewReplacer(pairs...).Replace(text), "\x00") {
		pieces = append(pieces, value.NewString(piece))
	}
	return value.NewList(pieces...)
}

func replace(args []*value.Value) *value.Value {
	text, old, replacement := args[0].Raw(), args[1].Raw(), args[2].Raw()
	if old == "" || strings.Count(text, old)*len(replacement) > limits.ARMTextBytes {
		return nil
	}
	return value.NewString(strings.ReplaceAll(text, old, replacement))
}

func substring(args []*value.Value) *value.Value {
	text, n := []rune(args[0].Raw()), ints(args[1:])
	if n == nil || n[0] < 0 || n[0] > len(text) {
		return nil
	}
	text = text[n[0]:]
	if len(n) == 1 {
		return value.NewString(string(text))
	}
	if n[1] < 0 || n[1] > len(text) {
		return nil
	}
	return value.NewString(string(text[:n[1]]))
}

func padLeft(args []*value.Value) *value.Value {
	text, padding := args[0].Raw(), " "
	if len(args) > 2 {
		padding = args[2].Raw()
	}
	width, ok := Int(args[1])
	if !ok || width < 0 || width > limits.ARMTextBytes || utf8.RuneCountInString(padding) != 1 {
		return nil
	}
	return value.NewString(strings.Repeat(padding, max(0, width-utf8.RuneCountInString(text))) + text)
}

func startsWith(args []*value.Value) *value.Value {
	return hasAffix(args, knownPieces(args[0])[0], strings.HasPrefix)
}

func endsWith(args []*value.Value) *value.Value {
	pieces := knownPieces(args[0])
	return hasAffix(args, pieces[len(pieces)-1], strings.HasSuffix)
}

// hasAffix decides by the known end of the text, if that is long enough.
func hasAffix(args []*value.Value, end string, has func(text, affix string) bool) *value.Value {
	if IsUnknown(args[1]) || IsUnknown(args[0]) && len(end) < len(args[1].Raw()) {
		return nil
	}
	return value.NewBool(has(strings.ToLower(end), strings.ToLower(args[1].Raw())))
}

func indexOf(args []*value.Value) *value.Value {
	if args[0].Kind() == value.List {
		return NewInt(slices.Index(fingerprints(args[0]), fingerprint(args[1])))
	}
	return findText(args, strings.Index)
}

func lastIndexOf(args []*value.Value) *value.Value {
	if args[0].Kind() != value.List {
		return findText(args, strings.LastIndex)
	}
	found, sought := -1, fingerprint(args[1])
	for i, item := range fingerprints(args[0]) {
		if item == sought {
			found = i
		}
	}
	return NewInt(found)
}

func findText(args []*value.Value, find func(text, part string) int) *value.Value {
	text := strings.ToLower(args[0].Raw())
	i := find(text, strings.ToLower(args[1].Raw()))
	if i > 0 {
		i = utf8.RuneCountInString(text[:i])
	}
	return NewInt(i)
}

// uri keeps the relative part known, since that is how a linked template is found.
func uri(args []*value.Value) *value.Value {
	base := args[0].Raw()
	if strings.HasSuffix(base, "/") || strings.Count(base, "/") > len("//") {
		folder := value.NewString(base[:strings.LastIndex(base, "/")+1])
		if relative, rooted := strings.CutPrefix(args[1].Raw(), "/"); rooted {
			return Interpolate(folder, value.NewString(relative))
		}
		return Interpolate(folder, args[1])
	}
	if !IsUnknown(args[0]) {
		return nil
	}
	return Interpolate(Derive("uri", args[0]), value.NewString("/"), args[1])
}

func encodeBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func decodeBase64(args []*value.Value) *value.Value {
	decoded, err := base64.StdEncoding.DecodeString(args[0].Raw())
	if err != nil {
		return nil
	}
	return value.NewString(string(decoded))
}

func encodeURIComponent(text string) string {
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
}
