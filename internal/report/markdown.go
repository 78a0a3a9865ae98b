package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/prose"
)

// markdownBudget keeps a report under the 65,536 characters of a GitHub comment.
const markdownBudget = 60_000

// linkBreaker puts a space of no width into what could be a link, a mention or a reference to an issue.
var linkBreaker = strings.NewReplacer("@", "@&#8203;", `\#`, "#&#8203;", "://", ":&#8203;//", "www.", "w&#8203;ww.")

// markdownText spells text so that it renders as itself.
func markdownText(text string) string { return linkBreaker.Replace(prose.Markdown(Printable(text))) }

// markdownCode fences text with more backquotes than it holds in a row.
func markdownCode(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + Printable(text) + " " + fence
}

// markdownProse keeps the backquoted code in a remark as code.
func markdownProse(text string) string {
	pieces := strings.Split(text, "`")
	if len(pieces)%2 == 0 {
		return markdownText(text)
	}
	for i, piece := range pieces {
		pieces[i] = markdownText(piece)
		if i%2 == 1 {
			pieces[i] = markdownCode(piece)
		}
	}
	return strings.Join(pieces, "")
}

// markdownRemark indents blocks of code under their list item, where no line of them can end the block.
func markdownRemark(r remark) string {
	var parts []string
	for _, step := range r.steps {
		parts = append(parts, markdownProse(step.Text))
		if step.Code != "" {
			parts = append(parts, "    "+strings.Join(codeLines(step), "\n      "))
		}
	}
	return strings.Join(parts, "\n\n  ")
}

// writeMarkdown writes a comment for a pull request.
func writeMarkdown(w io.Writer, r *Report, o Options) error {
	var blocks []string
	for _, finding := range o.listed(r) {
		blocks = append(blocks, markdownFinding(finding))
	}
	for _, approved := range r.approvals() {
		blocks = append(blocks, fmt.Sprintf("**approved** %s: %s\n\n- Reason: %s\n",
			markdownCode(approved.Rule), markdownText(approved.Message), markdownText(approved.Exception.Reason)))
	}
	if o.Gaps {
		for _, gap := range r.Gaps {
			blocks = append(blocks, fmt.Sprintf("**gap** %s: %s\n", markdownCode(gap.At.String()),
				markdownText(gap.Reason())))
		}
	}
	text := "### ownlint\n\n" + markdownChanges(r) + r.sentence(o) + "\n"
	for i, block := range blocks {
		if len(text)+len(block) > markdownBudget {
			text += fmt.Sprintf("\n%d more did not fit. Run `ownlint check` to see all.\n", len(blocks)-i)
			break
		}
		text += "\n" + block
	}
	_, err := io.WriteString(w, text)
	return err
}

func markdownFinding(finding analyzers.Finding) string {
	text := fmt.Sprintf("**%s** %s: %s\n\n", finding.Severity, markdownCode(finding.Rule),
		markdownText(finding.Message))
	for _, party := range finding.Parties[:min(len(finding.Parties), maxParties)] {
		text += fmt.Sprintf("- %s: %s\n", markdownCode(placeOf(party)), markdownText(party.Note))
	}
	if more := len(finding.Parties) - maxParties; more > 0 {
		text += "- and " + prose.Count(more, "more place") + "\n"
	}
	for _, each := range remarksOf(finding) {
		text += fmt.Sprintf("- %s: %s\n", each.title(), markdownRemark(each))
	}
	return text
}

// maxParties bounds the places that a comment lists for one finding.
const maxParties = 6
