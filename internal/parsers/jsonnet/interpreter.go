package jsonnet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	gojsonnet "github.com/google/go-jsonnet"
	"github.com/google/go-jsonnet/ast"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/worker"
)

// This file is what runs in a worker process.

var interpreter = &worker.Dialogue[job, outcome, question, answer]{
	Name: "jsonnet", Run: interpret, Bounds: worker.Bounds{Memory: limits.JsonnetMemory, Time: limits.JsonnetTime},
}

func init() { interpreter.ServeIfChild() }

type job struct {
	File, Select         string
	Externals, Arguments []Variable
	Natives              []signature
}

type signature struct {
	Name       string
	Parameters []string
}

// A question asks for an import, or for the result of a native function whose Arguments are a JSON list.
type question struct {
	From, Import string
	Native       string
	Arguments    []byte
}

// An answer has an empty Found when there is none.
type answer struct {
	Found   string
	Content []byte
}

type outcome struct {
	JSON    string
	Failure *failure
}

// A failure quotes no value, since any may be a secret.
type failure struct {
	Cause    string
	Unparsed bool
	At       graph.Location
	// EntryLine is the line of the program's own file that leads to At, or 0.
	EntryLine int
}

func interpret(j job, ask func(question) answer) outcome {
	files := &importer{ask: ask, found: map[[2]string]string{}, contents: map[string]gojsonnet.Contents{}}
	vm := j.newVM(files)
	text, err := j.evaluate(vm)
	switch {
	case err != nil:
		return outcome{Failure: j.explain(err, vm, files)}
	case len(text) > limits.RenderedBytes:
		cause := fmt.Sprintf("it makes more than the limit of %d MiB", limits.RenderedBytes>>20)
		return outcome{Failure: &failure{Cause: cause}}
	default:
		return outcome{JSON: text}
	}
}

func (j job) newVM(files *importer) *gojsonnet.VM {
	vm := gojsonnet.MakeVM()
	vm.MaxStack = limits.JsonnetDepth
	vm.SetTraceOut(io.Discard)
	vm.Importer(files)
	define(j.Externals, vm.ExtVar, vm.ExtCode)
	for _, native := range j.Natives {
		vm.NativeFunction(newNative(native.Name, native.Parameters, func(arguments []any) (result any, err error) {
			encoded, _ := json.Marshal(arguments) // they come from JSON
			err = json.Unmarshal(files.ask(question{Native: native.Name, Arguments: encoded}).Content, &result)
			return result, err
		}))
	}
	if len(j.Natives) > 0 {
		addTextNatives(vm)
	}
	return vm
}

func define(variables []Variable, asText, asCode func(name, text string)) {
	for _, variable := range variables {
		if variable.Code {
			asCode(variable.Name, variable.Text)
		} else {
			asText(variable.Name, variable.Text)
		}
	}
}

func (j job) evaluate(vm *gojsonnet.VM) (string, error) {
	node, _, err := vm.ImportAST("", j.File)
	j.Arguments = slices.DeleteFunc(j.Arguments, func(v Variable) bool { return v.Optional && !takes(node, v.Name) })
	define(j.Arguments, vm.TLAVar, vm.TLACode)
	if err == nil && j.Select != "" {
		node, err = gojsonnet.SnippetToAST("", j.selection())
	}
	if err != nil {
		return "", err
	}
	return vm.Evaluate(node)
}

// takes reports whether a file is a function with a parameter.
func takes(file ast.Node, name string) bool {
	switch node := file.(type) {
	case *ast.Local:
		return takes(node.Body, name)
	case *ast.Function:
		return slices.ContainsFunc(node.Parameters, func(p ast.Parameter) bool { return string(p.Name) == name })
	default:
		return false
	}
}

// selection calls a file that is a function itself, since the interpreter only does so for the outermost value.
func (j job) selection() string {
	var parameters, arguments []string
	for _, argument := range j.Arguments {
		parameters, arguments = append(parameters, argument.Name), append(arguments, argument.Name+"="+argument.Name)
	}
	file, _ := json.Marshal(j.File) // any string can be
	return fmt.Sprintf("function(%s) local file = import %s, main = if std.isFunction(file) then "+
		"file(%s) else file; %s",
		strings.Join(parameters, ","), file, strings.Join(arguments, ","), j.Select)
}

// An importer asks for each import once, and gives equal contents the one identity that the interpreter demands.
type importer struct {
	ask      func(question) answer
	found    map[[2]string]string
	contents map[string]gojsonnet.Contents
	// last is the file that was imported last.
	last string
}

var errImport = errors.New("no such import")

// Import implements gojsonnet.Importer.
func (i *importer) Import(from, name string) (gojsonnet.Contents, string, error) {
	key := [2]string{path.Dir(from), name}
	if i.found[key] == "" {
		got := i.ask(question{From: from, Import: name})
		if got.Found == "" {
			return gojsonnet.Contents{}, "", errImport
		}
		i.found[key] = got.Found
		if _, seen := i.contents[got.Found]; !seen {
			i.contents[got.Found] = gojsonnet.MakeContentsRaw(got.Content)
		}
	}
	i.last = i.found[key]
	return i.contents[i.last], i.last, nil
}

// A staticError is what the parser returns. Its type is internal to the library.
type staticError interface {
	error
	Loc() ast.LocationRange
}

func (j job) explain(err error, vm *gojsonnet.VM, files *importer) *failure {
	f := &failure{Cause: "the interpreter fails"}
	var (
		running gojsonnet.RuntimeError
		static  staticError
	)
	if errors.As(err, &running) {
		f.Cause = causeOf(running.Msg)
		for _, frame := range running.StackTrace { // outermost first
			j.place(f, frame.Loc)
		}
		// An import that does not parse comes back as mere text.
		if files.last != "" && strings.HasPrefix(running.Msg, files.last+":") {
			_, _, err = vm.ImportAST("", files.last)
		}
	}
	if errors.As(err, &static) {
		f.Cause, f.Unparsed = syntaxCauseOf(static.Error()), true
		j.place(f, static.Loc())
	}
	return f
}

func (j job) place(f *failure, at ast.LocationRange) {
	if at.FileName == "" || strings.HasPrefix(at.FileName, "<") || at.Begin.Line == 0 {
		return
	}
	f.At = graph.Location{Path: at.FileName, Line: at.Begin.Line}
	if at.FileName == j.File {
		f.EntryLine = at.Begin.Line
	}
}

// causeOf words the interpreter's message anew, since `error` and `assert` may put any value in it.
func causeOf(message string) string {
	for _, known := range []struct{ pattern, cause string }{
		{`^max stack frames exceeded`, "calls nest deeper than the limit of " + strconv.Itoa(limits.JsonnetDepth)},
		{`^Undefined external variable: ([\w./-]+)$`, "the external variable $1 is not set"},
		{`^Missing argument: (\w+)$`, "the argument $1 is not given"},
		{`^function has no parameter (\w+)$`, "a function has no parameter $1"},
		{`^Field does not exist`, "a field does not exist"},
		{`^Unexpected type (\w+), expected (\w+)$`, "it has a value of type $1 where it needs $2"},
		{`^Index -?\d+ out of bounds`, "an index is out of bounds"},
	} {
		pattern := regexp.MustCompile(known.pattern)
		if match := pattern.FindString(message); match != "" {
			return pattern.ReplaceAllString(match, known.cause)
		}
	}
	return "it raises an error"
}

// syntaxCauseOf leaves out the token that the parser quotes.
func syntaxCauseOf(message string) string {
	safe := `Unknown variable: \w+|Unterminated String|Unexpected end of file|Expected a comma|Duplicate field|` +
		`Expected token \S+|Text block not terminated`
	if found := regexp.MustCompile(safe).FindString(message); found != "" {
		return strings.ToLower(found[:1]) + found[1:]
	}
	return "unexpected text"
}
