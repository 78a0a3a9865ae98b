// Package policy turns the user's own rules, written in CEL, into analyzers.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

// Group is the group of all policies, for --disable and rules.
const Group = "policies"

var validName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// Compile type-checks the policies. Their names must differ from those of the built-in analyzers. Its
// errors begin with the file and line at fault.
func Compile(policies []rules.Policy, builtIn []*analyzers.Analyzer) ([]*analyzers.Analyzer, error) {
	if len(policies) == 0 {
		return nil, nil
	}
	env, err := cel.NewEnv(append(declarations(), ext.Strings(), ext.Lists(), ext.Sets())...)
	if err != nil {
		return nil, err
	}
	var compiled []*analyzers.Analyzer
	for _, source := range policies {
		taken := slices.ContainsFunc(slices.Concat(builtIn, compiled), func(a *analyzers.Analyzer) bool {
			return a.Name == source.Name || a.Group == source.Name
		})
		if taken || !validName.MatchString(source.Name) {
			return nil, fmt.Errorf("%s:%d: policy name %q must be new, and made of lower-case letters, "+
				"digits and dashes", source.File, source.Line, source.Name)
		}
		p := &policy{Policy: source}
		var matchErr, assertErr error
		p.match, matchErr = compile(env, source.Match)
		p.assert, assertErr = compile(env, source.Assert)
		if err := errors.Join(matchErr, assertErr); err != nil {
			return nil, err
		}
		compiled = append(compiled, &analyzers.Analyzer{Name: source.Name, Group: Group, Doc: p.page(), Run: p.run})
	}
	return compiled, nil
}

func declarations() []cel.EnvOption {
	options := []cel.EnvOption{ext.NativeTypes(reflect.TypeFor[Party](), ext.ParseStructTags(true))}
	for _, v := range variables {
		options = append(options, cel.Variable(v.name, v.celType))
	}
	return options
}

func compile(env *cel.Env, expression value.Located) (cel.Program, error) {
	ast, issues := env.Compile(cmp.Or(expression.Text, "true"))
	if issues.Err() != nil {
		first := issues.Errors()[0]
		message := strings.TrimSuffix(first.Message, " (in container '')")
		if strings.Contains(message, "reference to 'resource'") {
			message = "resource has no such field; it has " + strings.Join(fieldNames(), ", ")
		}
		return nil, fmt.Errorf("%s:%d: column %d of the expression: %s",
			expression.File, expression.Line+max(first.Location.Line(), 1)-1, first.Location.Column()+1, message)
	}
	if !ast.OutputType().IsExactType(cel.BoolType) {
		return nil, fmt.Errorf("%s:%d: the expression gives a %s, not true or false", expression.File, expression.Line,
			ast.OutputType())
	}
	return env.Program(ast, cel.CostLimit(limits.PolicyCost), cel.EvalOptions(cel.OptPartialEval))
}

type policy struct {
	rules.Policy
	match, assert cel.Program
}

func (p *policy) page() string {
	return fmt.Sprintf("# %s\n\n%s\n\nDefined at %s:%d.\n", p.Name, p.message(), p.File, p.Line)
}

func (p *policy) message() string { return cmp.Or(p.Message, "it breaks the policy "+p.Name) }

func (p *policy) run(pass *analyzers.Pass) {
	var failed *analyzers.Finding
	for _, s := range subjectsOf(pass.Graph) {
		broken, err := p.isBrokenBy(s)
		switch {
		case broken:
			pass.Report(p.finding(pass, s))
		case err != nil && failed == nil:
			failed = p.failure(s, err)
		}
		// The limit is there for expressions that never end, which would reach it for every resource.
		if _, cancelled := errors.AsType[interpreter.EvalCancelledError](err); cancelled {
			break
		}
	}
	if failed != nil {
		pass.Report(*failed)
	}
}

// isBrokenBy is false when the outcome hangs on something unknown.
func (p *policy) isBrokenBy(s *subject) (bool, error) {
	// Given plain variables, CEL searches for partial ones at each step, in time that doubles with each nested loop.
	variables, err := cel.PartialVars(s)
	if err != nil {
		return false, err
	}
	matches, _, err := p.match.Eval(variables)
	if err != nil || matches != types.True {
		return false, err
	}
	holds, _, err := p.assert.Eval(variables)
	return err == nil && holds == types.False, err
}

func (p *policy) finding(pass *analyzers.Pass, s *subject) analyzers.Finding {
	severity := map[string]analyzers.Severity{"warning": analyzers.Warning, "note": analyzers.Note}[p.Severity]
	finding := analyzers.Finding{
		Severity: cmp.Or(severity, analyzers.Error), Resource: s.owner.Resource(),
		Message: s.owner.Title() + ": " + p.message(), Fix: analyzers.Do(p.Fix),
		Why: fmt.Sprintf("the policy is at %s:%d", p.File, p.Line),
	}
	if s.owner.Maybe {
		finding.Severity = min(finding.Severity, analyzers.Warning)
	}
	for _, edge := range s.edges[graph.Owns] {
		finding.Parties = append(finding.Parties, pass.EdgeParty(edge, "owns it"))
	}
	return finding
}

// failure says that a policy could not be evaluated, so that silence is not taken for a pass.
func (p *policy) failure(s *subject, err error) *analyzers.Finding {
	cause := err.Error()
	if _, cancelled := errors.AsType[interpreter.EvalCancelledError](err); cancelled {
		cause = fmt.Sprintf("it costs more than the limit of %d", limits.PolicyCost)
	}
	return &analyzers.Finding{
		Severity: analyzers.Warning,
		Message:  fmt.Sprintf("the policy could not be evaluated for %s: %s", s.owner.Title(), cause),
		Fix:      analyzers.Do("correct or simplify the expression"),
		Parties: []analyzers.Party{
			{Note: "it is defined here", Chain: []graph.Location{{Path: p.File, Line: p.Line, Column: 1}}},
		},
	}
}
