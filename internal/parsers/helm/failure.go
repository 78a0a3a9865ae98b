package helm

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
)

// A failure is why one template prints nothing.
type failure struct {
	gap      graph.Gap
	unparsed bool
}

var (
	errorPlace  = regexp.MustCompile(`^(?:parse error at \(|execution error at \(|template: )(.+?):(\d+)[:)]`)
	unsetValue  = regexp.MustCompile(`at <([$.][\w.]+)>: (?:nil pointer|can't evaluate field|invalid value)`)
	unknownName = regexp.MustCompile(`(?:function|no template|template) "([\w./-]+)" (?:not defined|associated)`)
	failedCall  = regexp.MustCompile(`error calling (\w+):|at <(\w+)>: wrong`)
)

// explain returns the template that an error of Helm's engine stopped, and a gap. The error may quote
// values, so the gap takes from it only names that stand in the chart's templates.
func (o *output) explain(result renderResult) (string, failure) {
	message, name := result.Error, result.Running
	cause := failure{gap: graph.Gap{Cause: "template fails"}, unparsed: strings.HasPrefix(message, "parse error")}
	if running := o.templates[name]; running != nil {
		cause.gap.At = running.at(1)
	}
	if place := errorPlace.FindStringSubmatch(message); place != nil && o.templates[place[1]] != nil {
		line, _ := strconv.Atoi(place[2]) // digits only
		cause.gap.At = o.templates[place[1]].at(line)
		if cause.unparsed {
			name = place[1]
		}
	}
	switch {
	case cause.unparsed:
		cause.gap.Cause = "template does not parse"
		if function := o.named(unknownName, message); function != "" {
			cause.gap.Source = "there is no function " + function
		}
	case result.Limit != "":
		cause.gap.Source = result.Limit
	case strings.Contains(message, "has a nested reference name"),
		strings.Contains(message, "exceeded maximum template depth"):
		cause.gap.Source = errRecursion.Error()
	case strings.HasPrefix(message, "execution error at"):
		cause.gap.Source, cause.gap.Fix = "it requires a value that is not set, or rejects one", fixValues
	case o.named(unsetValue, message) != "":
		cause.gap.Source, cause.gap.Fix = o.named(unsetValue, message)+" is not set", fixValues
	case o.named(unknownName, message) != "":
		cause.gap.Source = o.named(unknownName, message) + " is not defined"
	case o.named(failedCall, message) != "":
		cause.gap.Source = "the call of " + o.named(failedCall, message) + " fails"
	default:
		cause.gap.Source = "a value is missing or has the wrong type"
	}
	return name, cause
}

const fixValues = "pass the values that the release is installed with"

// named returns the name in the innermost match of a pattern, if a template spells it out.
func (o *output) named(pattern *regexp.Regexp, message string) string {
	matches := pattern.FindAllStringSubmatch(message, -1)
	if len(matches) == 0 {
		return ""
	}
	name := cmp.Or(matches[len(matches)-1][1:]...)
	for _, t := range o.templates {
		if name != "Call" && strings.Contains(t.text, name) {
			return name
		}
	}
	return ""
}
