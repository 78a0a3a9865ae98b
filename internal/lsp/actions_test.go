package lsp

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/internal/lsptest"
)

type action struct {
	Title string
	Edit  struct {
		DocumentChanges []struct {
			Kind, NewURI string
			TextDocument struct{ URI string }
			Edits        []struct {
				Range   lsptest.Range
				NewText string
			}
		}
	}
	Command struct {
		Command   string
		Arguments []json.RawMessage
	}
	Disabled struct{ Reason string }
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

func (e *editor) execute(a action) {
	e.t.Helper()
	must(e.t, e.Call("workspace/executeCommand", object{
		"command": a.Command.Command, "arguments": a.Command.Arguments,
	}, nil))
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
			var cursor lsptest.Location
			must(t, json.Unmarshal(chosen.Command.Arguments[0], &cursor))
			e.execute(chosen)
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

func TestFixEditsTheUnsavedText(t *testing.T) {
	e := start(t, files{"db/main.tf": database})
	e.open("db/main.tf")
	renamed := "# 😀\n" + strings.Replace(database, `"orders" {`, `"sales" {`, 1)
	texts := files{"db/main.tf": strings.ReplaceAll(renamed, "\n", "\r\n")}
	e.replace("db/main.tf", texts["db/main.tf"])
	e.want(e.apply(e.choose("db/main.tf", 1, "Fix unsafe-move"), texts))
	if want := "}\r\n\r\nmoved {\r\n  from = aws_db_instance.orders\r\n"; !strings.Contains(texts["db/main.tf"], want) {
		t.Errorf("the text is %q", texts["db/main.tf"])
	}
}

func TestFixEditsClosedFiles(t *testing.T) {
	e := start(t, files{"old/main.tf": database + bucket, "new/main.tf": "locals {}\n"})
	e.write("old/main.tf", "\ufeff"+bucket)
	e.open("new/main.tf")
	texts := files{"new/main.tf": database}
	e.replace("new/main.tf", database)
	e.apply(e.choose("new/main.tf", 0, "Fix unsafe-move"), texts)
	e.await()
	if !strings.Contains(texts["old/main.tf"], "}\n\nremoved {") ||
		!strings.Contains(texts["new/main.tf"], "import {") {
		t.Errorf("the texts are %q", texts)
	}
}

func TestFixMovesAFileLastAndSaysWhatFollows(t *testing.T) {
	archive, err := txtar.ParseFile(filepath.Join("..", "..", "testdata", "fixes", "move-is-held-back.txtar"))
	must(t, err)
	before, after := files{}, files{}
	for _, file := range archive.Files {
		if name, isAfter := strings.CutPrefix(file.Name, "after/"); isAfter {
			after[name] = string(file.Data)
		} else {
			before[strings.TrimPrefix(name, "before/")] = string(file.Data)
		}
	}
	e := start(t, before)
	e.git("rm", "shop/claim.yaml")
	for name, text := range after {
		e.write(name, text)
	}
	e.open("data/claim.yaml")
	chosen := e.choose("data/claim.yaml", 1, "Fix unsafe-move")
	e.execute(chosen)
	last := chosen.Edit.DocumentChanges[len(chosen.Edit.DocumentChanges)-1]
	if said := e.checked("data/claim.yaml").Other["window/showMessage"]; last.Kind != "rename" ||
		e.Name(last.NewURI) != "shop/claim.yaml" || !strings.Contains(said, "commit this") {
		t.Errorf("the last change is %+v, and the server said %s", last, said)
	}
}

func TestFixThatIsRefusedSaysWhy(t *testing.T) {
	e := start(t, files{"db/main.tf": "# DO NOT EDIT\nresource \"aws_db_instance\" \"orders\" {}\n"})
	e.open("db/main.tf")
	if refused := e.choose("db/main.tf", 1, "Fix"); !strings.Contains(refused.Disabled.Reason, "generated") {
		t.Errorf("the action is %+v", refused)
	}
}
