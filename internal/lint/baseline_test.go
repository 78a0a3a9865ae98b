package lint

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestBaselineErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "f: it is not a baseline",
		"{\n=======":                       "f:2: it is not valid JSON",
		`{"version": 2, "findings": {}}`:   "f: version 2 is not known",
		`{"version": 1}`:                   "f: it is not a baseline",
		`{"version": 1, "findings": [{}]}`: "f: it is not a baseline",
		`{"version": 1, "findings": [{"identity": "i"}]}`: "f: the severity of findings[0]",
	} {
		if _, err := parseBaseline("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzBaseline(f *testing.F) {
	f.Add([]byte(`{"version": 1, "findings": [{"rule": "r", "severity": "error", "units": ["u"], "identity": "i"}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		b, err := parseBaseline("f", text)
		if err != nil {
			return
		}
		written, _ := json.Marshal(b)
		if _, err := parseBaseline("f", written); err != nil {
			t.Errorf("%s does not read back: %v", written, err)
		}
	})
}
