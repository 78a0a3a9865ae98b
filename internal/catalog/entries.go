package catalog

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/value"
)

// lazyEntries yields the keys of an embedded YAML map, each with a function that decodes its value once. Decoding
// whole files takes longer than loading most units.
func lazyEntries[T any](file string) iter.Seq2[string, func() *T] {
	return func(yield func(string, func() *T) bool) {
		entries := splitEntries(string(mustRead(file)))
		for i, each := range entries {
			if !yield(each.key, sync.OnceValue(func() *T { return decodeLast[T](file, entries[:i+1]) })) {
				return
			}
		}
	}
}

// An entry is the text of one key and its value in a YAML map, written KEY: VALUE or ? KEY : VALUE.
type entry struct{ key, value string }

// splitEntries takes a line that is not indented, and is no comment or value, for the start of an entry.
func splitEntries(text string) (entries []entry) {
	var starts []int
	at := 0
	for line := range strings.Lines(text) {
		if !strings.ContainsAny(line[:1], " #:\r\n") {
			starts = append(starts, at)
		}
		at += len(line)
	}
	starts = append(starts, len(text))
	for i, end := range starts[1:] {
		key, rest, _ := strings.Cut(text[starts[i]:end], ":")
		entries = append(entries, entry{strings.TrimPrefix(key, "?"), rest})
	}
	return entries
}

// decodeLast decodes the last entry, as an item of a list in which those whose anchors it uses come first.
func decodeLast[T any](file string, entries []entry) *T {
	text := "-" + entries[len(entries)-1].value
	aliases := namesAfter("*", text)
	for _, earlier := range slices.Backward(entries[:len(entries)-1]) {
		if len(aliases) > 0 && slices.ContainsFunc(namesAfter("&", earlier.value), func(anchor string) bool {
			return slices.Contains(aliases, anchor)
		}) {
			text, aliases = "-"+earlier.value+text, append(aliases, namesAfter("*", earlier.value)...)
		}
	}
	var list []T
	if err := value.Decode(file, []byte(text), &list); err != nil {
		panic(err)
	}
	return &list[len(list)-1]
}

// namesAfter returns the words that follow a mark. One that is no anchor or alias only costs time.
func namesAfter(mark, text string) (names []string) {
	for {
		_, rest, found := strings.Cut(text, mark)
		if !found {
			return names
		}
		if end := strings.IndexAny(rest, " ,]}\r\n"); end > 0 {
			names = append(names, rest[:end])
		}
		text = rest
	}
}
