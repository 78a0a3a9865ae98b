package report

import (
	"encoding/xml"
	"io"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each rule: a failure for each finding, or one test that passes. Gaps
// are skipped tests.
func writeJUnit(w io.Writer, r *Report, o Options) error {
	cases := map[string][]junitCase{}
	for _, finding := range o.listed(r) {
		at := o.anchor(finding)
		cases[finding.Rule] = append(cases[finding.Rule], junitCase{
			Name: Printable(at.Path + ": " + finding.Message), Class: "ownlint." + finding.Rule,
			File: o.InRepository(at.Path), Line: at.Line,
			Failure: &junitOutcome{
				Message: Printable(finding.Message), Type: finding.Severity.String(), Text: plainText(finding),
			},
		})
	}
	all := junitSuites{Name: "ownlint"}
	for _, rule := range o.Rules {
		failed := cases[rule.Name]
		suite := junitSuite{Name: rule.Name, junitCounts: junitCounts{Failures: len(failed)}, Cases: failed}
		if len(failed) == 0 {
			suite.Cases = []junitCase{{Name: rule.Name, Class: "ownlint." + rule.Name}}
		}
		all.add(suite)
	}
	gaps := junitSuite{Name: "gaps", junitCounts: junitCounts{Skipped: len(r.Gaps)}}
	for _, gap := range r.Gaps {
		gaps.Cases = append(gaps.Cases, junitCase{
			Name: Printable(gap.At.String()), Class: "ownlint.gaps", File: o.InRepository(gap.At.Path),
			Line:    gap.At.Line,
			Skipped: &junitOutcome{Message: Printable(gap.Reason())},
		})
	}
	if len(gaps.Cases) > 0 {
		all.add(gaps)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}

func (s *junitSuites) add(suite junitSuite) {
	suite.Tests = len(suite.Cases)
	s.Tests, s.Failures, s.Skipped = s.Tests+suite.Tests, s.Failures+suite.Failures, s.Skipped+suite.Skipped
	s.Suites = append(s.Suites, suite)
}
