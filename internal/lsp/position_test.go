package lsp

import (
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

func TestSpanNamesTheDeclaration(t *testing.T) {
	for line, want := range map[string]string{
		`resource "a" "b" { x = 1 }`:                `resource "a" "b"`,
		`  lifecycle {`:                             `lifecycle`,
		`resource db 'Microsoft.Sql/servers@1' = {`: `resource db 'Microsoft.Sql/servers@1'`,
		`kind: Bucket # stays`:                      `kind: Bucket`,
		`  - name: "my shop"`:                       `name: "my shop"`,
		`    "Type": "AWS::S3::Bucket",`:            `"Type": "AWS::S3::Bucket"`,
		`  Media: {Type: x}`:                        `Media`,
		`  - ../base  `:                             `../base`,
	} {
		span := spanAt([]string{line}, 0, 1)
		if got := line[span.Start.Character:span.End.Character]; got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestFollowFindsALineAfterEdits(t *testing.T) {
	const from = "a b c d e"
	for _, test := range []struct {
		to         string
		line, want int
	}{
		{"a b c d e", 2, 2}, {"x a b c d e", 2, 3}, {"a b x d e", 2, 2}, {"a e", 3, 1}, {"x y a b e z", 2, 4},
		{"a", 4, 0},
	} {
		if got := follow(strings.Fields(from), strings.Fields(test.to), test.line); got != test.want {
			t.Errorf("line %d of %q is %d of %q, want %d", test.line, from, got, test.to, test.want)
		}
	}
}

func FuzzPositions(f *testing.F) {
	f.Add("a😀\r\nb\n", "- k: v\n", uint8(1), uint8(2))
	f.Fuzz(func(t *testing.T, text, other string, line, column uint8) {
		offset := offsetOf([]byte(text), protocol.Position{Line: uint32(line), Character: uint32(column)})
		if utf8.ValidString(text) && !utf8.ValidString(text[:offset]) {
			t.Errorf("byte %d of %q is inside a character", offset, text)
		}
		lines := linesOf([]byte(other))
		span := spanAt(lines, follow(linesOf([]byte(text)), lines, int(line)), int(column))
		if span.End.Character > widthOf(lines[span.End.Line]) {
			t.Errorf("%v leaves its line of %q", span, other)
		}
	})
}
