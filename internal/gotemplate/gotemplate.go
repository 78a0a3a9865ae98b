// Package gotemplate runs Go templates with Sprig's functions, within fixed bounds on steps and size.
// A run reads no clock, environment or network, and gives the same output every time.
package gotemplate

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/ownlint/ownlint/internal/limits"
)

// A Template is a text with the settings to run it.
type Template struct {
	Text string
	// Left and Right are the delimiters, when they are not the usual ones.
	Left, Right string
	// MissingKey is the value of the option missingkey, if any.
	MissingKey string
	// Funcs adds to Sprig's functions, include, toYaml and fromYaml, or replaces them.
	Funcs template.FuncMap
	// Unknown returns the text that stands for the next random or time-bound value.
	Unknown func() string
	// Helpers holds texts that define named templates.
	Helpers []string
	// Tpl adds the function tpl.
	Tpl bool
	// Unknowns, when not nil, follows stand-ins and learns what depended on them.
	Unknowns *Unknowns
}

// An Error says why a template failed, without quoting any value.
type Error struct {
	// Line counts from 1 in the template, and is 0 when it is not known.
	Line  int
	Cause string
}

// An Output is what a template printed.
type Output struct {
	Text string
	// copies lists the stretches of Text that come straight from the template, in order.
	copies   []stretch
	template string
}

type stretch struct{ start, size, from int }

// LineAt returns the line of the template that printed the byte at an offset, or last printed before it.
func (o Output) LineAt(offset int) int {
	i := sort.Search(len(o.copies), func(i int) bool { return o.copies[i].start > offset }) - 1
	if i < 0 {
		return 1
	}
	copied := o.copies[i]
	return 1 + strings.Count(o.template[:min(copied.from+min(offset-copied.start, copied.size), len(o.template))], "\n")
}

var (
	errSteps = fmt.Errorf("it takes more steps than the limit of %d", limits.TemplateSteps)
	errSize  = fmt.Errorf("it makes more than the limit of %d MiB", limits.TemplateBytes>>20)
	errWork  = fmt.Errorf("its functions return more than the limit of %d MiB", limits.TemplateWork>>20)
	errDepth = errors.New("it includes itself without end")
)

// stepFunction is called at the start of each loop turn and each named template.
const stepFunction = "ownlintStep"

// A run is one execution of a template.
type run struct {
	Template
	parsed             *template.Template
	steps, work, depth int
	// positions finds a text node by the address of its bytes, which the engine writes as they are.
	positions map[*byte]int
	// own is true while the nodes of Text itself are instrumented.
	own bool
}

// Run executes the template.
func (t Template) Run(data any) (Output, *Error) {
	r := &run{Template: t, positions: map[*byte]int{}}
	if err := r.parse("", t.Text); err != nil {
		return Output{}, describe(err, "it does not parse")
	}
	out := &printer{positions: r.positions}
	if err := r.parsed.Execute(out, data); err != nil {
		return Output{}, describe(err, "it fails when it runs")
	}
	return Output{Text: out.text.String(), copies: out.copies, template: t.Text}, nil
}

// parse makes a text the run's template. Only the outermost has the empty name, and only its lines are told.
func (r *run) parse(name, text string) error {
	r.parsed = template.New(name).Delims(r.Left, r.Right).Funcs(r.functions(text + strings.Join(r.Helpers, " ")))
	if r.MissingKey == "error" || r.MissingKey == "zero" {
		r.parsed.Option("missingkey=" + r.MissingKey)
	}
	for i, helper := range r.Helpers {
		if _, err := r.parsed.New("helper " + strconv.Itoa(i)).Parse(helper); err != nil {
			return err
		}
	}
	if _, err := r.parsed.Parse(text); err != nil {
		return err
	}
	for _, defined := range r.parsed.Templates() {
		r.own = defined.ParseName == ""
		r.instrument(defined.Root, true)
	}
	return nil
}

func (r *run) tpl(text string, data any) (string, error) {
	outer := r.parsed
	defer func() { r.parsed = outer }()
	if err := r.parse("tpl", text); err != nil {
		return "", err
	}
	return r.include("tpl", data)
}

var (
	errorLine       = regexp.MustCompile(`^template: :(\d+)`)
	missingFunction = regexp.MustCompile(`^template: :\d+: function "(\w+)" not defined`)
	// missingKey only takes a key that the template itself spells out.
	missingKey = regexp.MustCompile(`^template: :[\d:]+ executing "" at <([$.\w]+)>: map has no entry for key`)
)

func describe(err error, cause string) *Error {
	described := &Error{Cause: cause}
	if line := errorLine.FindStringSubmatch(err.Error()); line != nil {
		described.Line, _ = strconv.Atoi(line[1]) // the pattern admits only digits
	}
	if name := missingFunction.FindStringSubmatch(err.Error()); name != nil {
		described.Cause = "there is no function " + name[1]
	}
	if key := missingKey.FindStringSubmatch(err.Error()); key != nil {
		described.Cause = "there is no value " + key[1]
	}
	for _, limit := range []error{errSteps, errSize, errWork, errDepth, ErrEndless} {
		if errors.Is(err, limit) {
			described.Cause = limit.Error()
		}
	}
	return described
}

// instrument notes where text nodes lie, and makes a list that can repeat count its steps.
func (r *run) instrument(list *parse.ListNode, repeats bool) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			if len(node.Text) > 0 && r.own {
				r.positions[&node.Text[0]] = int(node.Pos)
			}
		case *parse.ActionNode:
			if r.Unknowns != nil {
				watchAnds(node.Pipe)
			}
		case *parse.IfNode:
			r.instrumentBranch(node.BranchNode, false)
		case *parse.WithNode:
			r.instrumentBranch(node.BranchNode, false)
		case *parse.RangeNode:
			r.instrumentBranch(node.BranchNode, true)
		}
	}
	if repeats {
		step := &parse.ActionNode{NodeType: parse.NodeAction, Pipe: pipeOf(command(stepFunction))}
		list.Nodes = append([]parse.Node{step}, list.Nodes...)
	}
}

func (r *run) instrumentBranch(branch parse.BranchNode, repeats bool) {
	if r.Unknowns != nil {
		watchAnds(branch.Pipe)
		watcher := branchFunction
		if repeats {
			watcher = loopFunction
		}
		branch.Pipe.Cmds = append(branch.Pipe.Cmds, command(watcher))
	}
	r.instrument(branch.List, repeats)
	r.instrument(branch.ElseList, false)
}

func (r *run) step() (string, error) {
	r.steps++
	if r.steps > limits.TemplateSteps {
		return "", errSteps
	}
	return "", nil
}

func (r *run) include(name string, data any) (string, error) {
	r.depth++
	if r.depth > limits.Nesting {
		return "", errDepth
	}
	defer func() { r.depth-- }()
	out := &printer{}
	err := r.parsed.ExecuteTemplate(out, name, data)
	return out.text.String(), err
}

type printer struct {
	text      bytes.Buffer
	positions map[*byte]int
	copies    []stretch
}

// Write implements io.Writer.
func (p *printer) Write(text []byte) (int, error) {
	if p.text.Len()+len(text) > limits.TemplateBytes {
		return 0, errSize
	}
	if len(text) > 0 {
		if from, copied := p.positions[&text[0]]; copied {
			p.copies = append(p.copies, stretch{p.text.Len(), len(text), from})
		}
	}
	return p.text.Write(text)
}
