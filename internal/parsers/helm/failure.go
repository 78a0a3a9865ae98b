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
func (a *assembly) explain(err error, calls *hooks) (string, failure) {
	message, name := err.Error(), calls.running
	cause := failure{gap: graph.Gap{Cause: "template fails"}, unparsed: strings.HasPrefix(message, "parse error")}
	if running := a.templates[name]; running != nil {
		cause.gap.At = running.at(1)
	}
	if place := errorPlace.FindStringSubmatch(message); place != nil && a.templates[place[1]] != nil {
		line, _ := strconv.Atoi(place[2]) // digits only
		if cause.gap.At = a.templates[place[1]].at(line); cause.unparsed {
			name = place[1]
		}
	}
	switch {
	case cause.unparsed:
		cause.gap.Cause = "template does not parse"
		if function := a.named(unknownName, message); function != "" {
			cause.gap.Source = "there is no function " + function
		}
	case calls.exceeded != nil:
		cause.gap.Source = calls.exceeded.Error()
	case strings.Contains(message, "has a nested reference name"), strings.Contains(message, "exceeded maximum template depth"):
		cause.gap.Source = errRecursion.Error()
	case strings.HasPrefix(message, "execution error at"):
		cause.gap.Source, cause.gap.Fix = "it requires a value that is not set, or rejects one", fixValues
	case a.named(unsetValue, message) != "":
		cause.gap.Source, cause.gap.Fix = a.named(unsetValue, message)+" is not set", fixValues
	case a.named(unknownName, message) != "":
		cause.gap.Source = a.named(unknownName, message) + " is not defined"
	case a.named(failedCall, message) != "":
		cause.gap.Source = "the call of " + a.named(failedCall, message) + " fails"
	default:
		cause.gap.Source = "a value is missing or has the wrong type"
	}
	return name, cause
}

const fixValues = "pass the values that the release is installed with"

// named returns the name in the innermost match of a pattern, if a template spells it out.
func (a *assembly) named(pattern *regexp.Regexp, message string) string {
	matches := pattern.FindAllStringSubmatch(message, -1)
	if len(matches) == 0 {
		return ""
	}
	name := cmp.Or(matches[len(matches)-1][1:]...)
	for _, t := range a.templates {
		if name != "Call" && strings.Contains(t.text, name) {
			return name
		}
	}
	return ""
}
