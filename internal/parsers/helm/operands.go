package helm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/gotemplate"
)

// smallFactor matches a literal that cannot multiply much: a number below 100, or a short text with no wide verb.
var (
	smallFactor = regexp.MustCompile(`^(?:\d\d?|".{0,80}")$`)
	wideVerb    = regexp.MustCompile(`%[^a-zA-Z]*(?:\*|\d{3})`)
)

// mayMultiply reports whether a call, whose operands start at an offset, must be charged for before it
// runs. Nearly all have a small literal for their factor, as in nindent 4, and are left as they are.
func mayMultiply(function, pipeline string, at int) bool {
	multiplier, multiplies := gotemplate.Multipliers[function]
	if !multiplies {
		return false
	}
	for range multiplier.Factor {
		at = operandEnd(pipeline, at)
	}
	factor := strings.TrimLeft(pipeline[at:operandEnd(pipeline, at)], spaces)
	return !smallFactor.MatchString(factor) || wideVerb.MatchString(factor)
}

// shallow functions neither print their operands nor walk them without bound.
var shallow = strings.Fields(`and or not len index slice include tpl required default coalesce empty ternary all any
	list tuple get set unset hasKey pluck keys values pick omit dig append mustAppend prepend mustPrepend push mustPush
	first mustFirst last mustLast rest mustRest initial mustInitial reverse mustReverse concat compact mustCompact
	has mustHas uniq mustUniq without mustWithout deepEqual kindIs kindOf typeOf typeIs typeIsLike
	merge mustMerge mergeOverwrite mustMergeOverwrite`)

func walksOperands(token string) bool {
	letter := token[0] | 0x20
	return letter >= 'a' && letter <= 'z' && !keywords[token] && !slices.Contains(shallow, token)
}

// weighOperands makes a pipeline weigh all that it hands to a function that is not shallow.
func weighOperands(pipeline string) string {
	var out strings.Builder
	previous := "("
	for at := 0; at < len(pipeline); {
		token := pipeline[at:tokenEnd(pipeline, at)]
		at += len(token)
		startsCommand := previous == "(" || previous == "|" || previous == "=" || keywords[previous]
		walks := startsCommand && walksOperands(token)
		if walks && previous == "|" && token != "dict" {
			out.WriteString(hooksCall + ".Weigh|")
		}
		out.WriteString(token)
		for i := 0; walks && at < len(pipeline) && isSpace(pipeline[at]); i++ {
			end := operandEnd(pipeline, at)
			operand := strings.TrimLeft(pipeline[at:end], spaces)
			out.WriteString(pipeline[at : end-len(operand)])
			// dict prints only its keys.
			if operand, at = weighOperands(operand), end; computedOperand.MatchString(operand) && (token != "dict" || i%2 == 0) {
				operand = "(" + hooksCall + ".Weigh " + operand + ")"
			}
			out.WriteString(operand)
		}
		if !isSpace(token[0]) {
			previous = token
		}
	}
	return out.String()
}

var computedOperand = regexp.MustCompile(`^(?:[$(]|\.\D|\.$)`)
