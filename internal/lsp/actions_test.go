package lsp

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/ownlint/ownlint/internal/lsptest"
)

type action struct {
	Title string
	Edit  struct {
		DocumentChanges []struct {
			Kind         string
			TextDocument struct{ URI string }
			Edits        []struct {
				Range   lsptest.Range
				NewText string
			}
		}
	}
	Command struct {
		Command   string
		Arguments []lsptest.Location
	}
}

// choose returns the action on a line whose title begins with some words.
func (e *editor) choose(name string, line int, words string) action {
	e.t.Helper()
	var actions []action
	cursor := lsptest.Position{Line: line}
	must(e.t, e.Call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.URI(name)}, "range": lsptest.Range{Start: cursor, End: cursor},
		"context": object{"diagnostics": []object{}},
	}, &actions))
	i := slices.IndexFunc(actions, func(a action) bool { return strings.HasPrefix(a.Title, words) })
	if i < 0 {
		e.t.Fatalf("no action begins with %q: %+v", words, actions)
	}
	return actions[i]
}

func spliced(text string, span lsptest.Range, with string) string {
	offset := func(p lsptest.Position) int {
		return offsetOf([]byte(text), protocol.Position{Line: uint32(p.Line), Character: uint32(p.Character)})
	}
	return text[:offset(span.Start)] + with + text[offset(span.End):]
}

// apply edits texts, and opens the files that they lack.
func (e *editor) apply(a action, texts files) (state lsptest.State) {
	e.t.Helper()
	for _, change := range a.Edit.DocumentChanges {
		if change.Kind == "create" {
			continue
		}
		name := e.Name(change.TextDocument.URI)
		if _, isOpen := texts[name]; !isOpen {
			e.open(name)
			texts[name] = e.read(name)
		}
		for _, edit := range slices.Backward(change.Edits) {
			texts[name] = spliced(texts[name], edit.Range, edit.NewText)
		}
		state = e.replace(name, texts[name])
	}
	return state
}

func TestExceptionAcceptsNothingUntilItsReasonIsTyped(t *testing.T) {
	const deleted = "exceptions:\n  - rule: destructive-change\n    resource: \"aws_db_instance/orders\"\n    " +
		"path: \"db\"\n" +
		"    reason: Agreed.\n"
	for name, test := range map[string]struct {
		files                 files
		file, typed, in, want string
		line                  int
	}{
		"block": {
			files: files{"a/main.tf": strings.ReplaceAll(bucket, "\n", "\r\n"), "infra/s3.tf": bucket},
			file:  "a/main.tf",
			in:    "a/main.tf", want: "# ownlint:ignore multi-owner Agreed.\r\nresource",
		},
		"manifest": {
			files: files{"apps/b.yaml": "---\n" + ackBucket, "infra/s3.tf": bucket}, file: "apps/b.yaml", line: 2,
			in: "apps/b.yaml", want: "---\n# ownlint:ignore multi-owner Agreed.\napiVersion",
		},
		"JSON": {
			files: files{
				"a/main.tf.json": `{"resource": {"aws_s3_bucket": {"b": {"bucket": "acme-media"}}}}`,
				"infra/s3.tf":    bucket,
				".ownlint.yaml":  "exceptions:\n# first\n- {rule: unsafe-move, reason: Old.}\n",
			},
			file: "a/main.tf.json", in: ".ownlint.yaml", want: "exceptions:\n- rule: multi-owner\n  resource:",
		},
		"delete": {
			files: files{"db/main.tf": database + bucket}, file: "db/main.tf", typed: bucket,
			in: ".ownlint.yaml", want: "version: 1\n" + deleted,
		},
		"delete with a configuration": {
			files: files{"db/main.tf": database + bucket, ".ownlint.yaml": "version: 1"}, file: "db/main.tf",
			typed: bucket,
			in:    ".ownlint.yaml", want: "version: 1\n" + deleted,
		},
	} {
		t.Run(name, func(t *testing.T) {
			e, texts := start(t, test.files), files{test.file: test.files[test.file]}
			state := e.open(test.file)
			if test.typed != "" {
				state, texts[test.file] = e.replace(test.file, test.typed), test.typed
			}
			rule := state.Diagnostics[test.file][0].Code
			chosen := e.choose(test.file, test.line, "Add an exception for "+rule)
			got := summary(e.apply(chosen, texts))
			if !strings.Contains(got, rule) || !strings.Contains(got, "stale-exception") {
				t.Errorf("without a reason, the diagnostics are\n%s", got)
			}
			cursor := chosen.Command.Arguments[0]
			must(t, e.Call("workspace/executeCommand", object{
				"command": chosen.Command.Command, "arguments": []object{{"uri": cursor.URI, "range": cursor.Range}},
			}, nil))
			text := spliced(texts[test.in], cursor.Range, "Agreed.")
			e.replace(test.in, text)
			e.await()
			if shown := e.checked(test.in).Other["window/showDocument"]; !strings.HasPrefix(text, test.want) ||
				!strings.Contains(shown, cursor.URI) {
				t.Errorf("the editor was to show %s, and the file is\n%s", shown, text)
			}
		})
	}
}
