package flux

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// variables holds what postBuild substitutes.
type variables struct {
	known map[string]string
	// hidden maps the variables that are secret or unknown to their origins.
	hidden map[string]string
	// unread lists the objects that may hold any other variable.
	unread     []graph.Key
	usedUnread bool
	// written counts the bytes of all expansions.
	written int
}

func (k kustomization) substitute(ctx *load.Context, objects []kube.Object) {
	postBuild := k.Spec.Get("postBuild")
	if !postBuild.IsSet() || len(objects) == 0 {
		return
	}
	vars := &variables{known: map[string]string{}, hidden: map[string]string{}}
	for _, reference := range postBuild.Get("substituteFrom").Items() {
		vars.add(k.data(ctx, reference))
	}
	vars.add(k.Key, postBuild.Get("substitute"))
	if len(vars.known)+len(vars.hidden)+len(vars.unread) == 0 &&
		postBuild.Get("substituteStrategy").Text() != "Always" {
		return
	}
	r := rewriter{sign: "$", opening: "${", expand: vars.expand}
	for i, object := range objects {
		if !isMarked(object.Body, kustomizeGroup+"/substitute", "disabled") {
			objects[i].Body = r.rewrite(object.Body)
		}
	}
	for i := 0; vars.usedUnread && i < len(vars.unread); i++ {
		ctx.Gap(unreadData(ctx, vars.unread[i], "variables"))
	}
	if vars.written > limits.RenderedBytes {
		ctx.Gap(graph.Gap{
			At: ctx.Unit.At, Cause: fmt.Sprintf("variables expand past the limit of %d MiB", limits.RenderedBytes>>20),
		})
	}
}

// add lays the entries of an object over the variables so far.
func (v *variables) add(holder graph.Key, data *value.Value) {
	if data.IsOpen() {
		v.unread = append(v.unread, holder)
	}
	for name, item := range data.Fields() {
		delete(v.known, name)
		delete(v.hidden, name)
		switch text := item.Raw(); {
		case value.HasStandIn(text), !item.IsUnknown():
			v.known[name] = strings.ReplaceAll(text, "\n", "")
		default:
			v.hidden[name] = holder.ID()
		}
	}
}

// expand replaces each ${...} by itself, so that an unknown one leaves the rest of the text known.
func (v *variables) expand(text string) string {
	var out strings.Builder
	for {
		start := strings.IndexByte(text, '$')
		if start < 0 || start == len(text)-1 {
			return out.String() + text
		}
		out.WriteString(text[:start])
		text = text[start:]
		switch text[1] {
		case '$':
			out.WriteByte('$')
			text = text[2:]
		case '{':
			end := expressionEnd(text)
			out.WriteString(v.evaluate(text[:end]))
			text = text[end:]
		default:
			out.WriteByte('$')
			text = text[1:]
		}
	}
}

func expressionEnd(text string) int {
	depth := 0
	for i := 1; i < len(text); i++ {
		if text[i] == '{' && text[i-1] == '$' {
			depth++
		} else if text[i] == '}' {
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

var (
	bareVariable = regexp.MustCompile(`^\$\{(\w+)\}$`)
	withDefault  = regexp.MustCompile(`^\$\{\w+:?[-=]`)
)

// evaluate gives a stand-in for what depends on an unknown variable, which is equal only for equal
// expressions over the same origins. What is undefined or malformed stays as it is, and so unknown.
func (v *variables) evaluate(expression string) (result string) {
	if v.written > limits.RenderedBytes || strings.Count(expression, "${") > limits.Nesting {
		return expression
	}
	defer func() {
		// The library panics on some substrings.
		if recover() != nil {
			result = expression
		}
		v.written += len(result)
	}()
	if match := bareVariable.FindStringSubmatch(expression); match != nil {
		if text, known := v.known[match[1]]; known {
			return text
		}
	}
	var origins []string
	undefined, growth := false, len(expression)
	result, err := envsubst.Eval(expression, func(name string) (string, bool) {
		text, origin, defined := v.lookup(name)
		if origin != "" {
			origins = append(origins, origin)
		}
		undefined = undefined || !defined
		// Replacing with a variable multiplies the lengths.
		growth = min(growth*(len(text)+1), limits.RenderedBytes)
		if growth == limits.RenderedBytes && strings.Contains(expression, "/$") {
			v.written, text = limits.RenderedBytes+1, ""
		}
		return text, defined
	})
	switch {
	case len(origins) > 0:
		return value.StandIn(strings.Join(slices.Insert(origins, 0, expression), " "))
	case err != nil || undefined && !withDefault.MatchString(expression) || v.written > limits.RenderedBytes:
		return expression
	}
	return result
}

// lookup returns a variable's text, or else where its unknown value comes from.
func (v *variables) lookup(name string) (text, origin string, defined bool) {
	text, known := v.known[name]
	switch {
	case value.HasStandIn(text):
		return "", text, true
	case known:
		return text, "", true
	case v.hidden[name] != "":
		return "", v.hidden[name], true
	}
	for _, holder := range v.unread {
		origin, v.usedUnread = origin+holder.ID()+" ", true
	}
	return "", origin, origin != ""
}
