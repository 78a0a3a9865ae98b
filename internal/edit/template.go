package edit

import (
	"regexp"
	"strconv"
	"strings"
)

// This file hides the actions of a Go template, so that the YAML around them parses and keeps its places.

var (
	action      = regexp.MustCompile(`(?s)\{\{-?\s*/\*.*?\*/\s*-?\}\}|\{\{.*?\}\}`)
	opensScope  = regexp.MustCompile(`^\{\{-?\s*(if|range|with|define|block)\b`)
	closesScope = regexp.MustCompile(`^\{\{-?\s*end\b`)
	printsNone  = regexp.MustCompile(`^\{\{-?\s*(/\*|else\b|\$\w*\s*:?=|fail\b)`)
	indentsBy   = regexp.MustCompile(`\bn?indent\s+(\d+)`)
)

// A mask is a text with its actions hidden. Those on lines of their own become blanks, and the others letters.
type mask struct {
	text    string
	actions []maskedAction
}

type maskedAction struct {
	start int
	// opens is 1 for if and its like, and -1 for end.
	opens int
	// printsAt is the column at which an action on a line of its own writes, or -1.
	printsAt int
}

func maskOf(text string) mask {
	spans := action.FindAllStringIndex(text, -1)
	hidden := []byte(text)
	fill := func(span []int, with byte) {
		for i := span[0]; i < span[1]; i++ {
			if hidden[i] != '\n' {
				hidden[i] = with
			}
		}
	}
	for _, span := range spans {
		fill(span, ' ')
	}
	blanked := string(hidden)
	var m mask
	for _, span := range spans {
		source, each := text[span[0]:span[1]], maskedAction{start: span[0], printsAt: -1}
		start := lineStart(text, span[0])
		switch {
		case opensScope.MatchString(source):
			each.opens = 1
		case closesScope.MatchString(source):
			each.opens = -1
		case printsNone.MatchString(source):
		case strings.TrimSpace(blanked[start:lineEnd(text, span[1])]) != "":
			fill([]int{span[0], min(span[1], lineEnd(text, span[0]))}, 'x')
		default:
			each.printsAt = span[0] - start
			if by := indentsBy.FindStringSubmatch(source); by != nil {
				each.printsAt, _ = strconv.Atoi(by[1]) // the pattern takes only digits
			}
		}
		m.actions = append(m.actions, each)
	}
	m.text = string(hidden)
	return m
}

// depthAt counts the scopes that are open at an offset.
func (m mask) depthAt(offset int) (depth int) {
	for _, each := range m.actions {
		if each.start < offset {
			depth += each.opens
		}
	}
	return depth
}

// prints reports whether an action in a stretch writes lines whose indentation passes a test.
func (m mask) prints(start, end int, at func(column int) bool) bool {
	for _, each := range m.actions {
		if each.start >= start && each.start < end && each.printsAt >= 0 && at(each.printsAt) {
			return true
		}
	}
	return false
}
