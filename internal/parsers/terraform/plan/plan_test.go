package plan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `[command]/usr/bin/terraform show -json saved
{"format_version": "1.2", "terraform_version": "1.11.4",
 "variables": {"token": {"value": "hunter2"}},
 "resource_changes": [
  {"address": "module.db[\"a]\"].aws_db_instance.this[0]", "module_address": "module.db[\"a]\"]", "mode": "managed", "type": "aws_db_instance", "name": "this",
   "change": {"actions": ["create", "delete"], "replace_paths": [["engine"], ["restore", 0, "time"], ["env", "private-key"]],
    "before": {"engine": "mysql"},
    "after": {"engine": "postgres", "port": 5432, "password": "swordfish", "url": "db://swordfish@host", "env": {"private-key": "x"}, "restore": [{"time": "now"}]},
    "after_unknown": {"id": true, "restore": [{"source": true}]}, "after_sensitive": {"password": true, "env": true}}},
  {"address": "aws_s3_bucket.new", "previous_address": "aws_s3_bucket.old", "type": "aws_s3_bucket", "change": {"actions": ["no-op"], "importing": {"id": "logs-hunter2"}}},
  {"address": "aws_s3_bucket.new", "deposed": "1a2b", "type": "aws_s3_bucket", "change": {"actions": ["delete"]}},
  {"address": "aws_s3_bucket.gone", "type": "aws_s3_bucket", "change": {"actions": ["forget"], "before": {"bucket": "gone"}}},
  {"address": "aws_s3_bucket.again", "type": "aws_s3_bucket", "change": {"actions": ["forget", "create"]}}],
 "configuration": {"root_module": {"variables": {"token": {"sensitive": true}},
  "module_calls": {"db": {"module": {"resources": [{"address": "aws_db_instance.this", "provider_config_key": "aws.west"}]}}}}}}
::debug::exit code 0
`

func TestSteps(t *testing.T) {
	p := parse("plan", []byte(sample))
	var got []string
	for _, step := range p.Steps {
		got = append(
			got,
			strings.TrimSpace(fmt.Sprintln(step.Change.At, step.Change.Action, step.Change.ForcedBy,
				step.Provider+step.PreviousAddress)))
	}
	want := []string{
		"plan:5 replace [engine restore.time env] aws.west", "plan:10 keep [] aws_s3_bucket.old", "plan:12 forget []",
		"plan:13 create []",
	}
	if diff := cmp.Diff(want, got); diff != "" || !p.Complete {
		t.Fatalf("complete %v, gaps %v\n%s", p.Complete, p.Gaps, diff)
	}
	database := p.Steps[0].Attributes
	for name, holds := range map[string]bool{
		"a number keeps its text": database.Get("port").Text() == "5432",
		"an unknown attribute is not missing": database.Get("id").IsUnknown() &&
			database.Get("restore").Items()[0].Get("source").IsUnknown(),
		"a marked value is secret":             database.Get("password").IsSecret() && database.Get("env").IsSecret(),
		"what holds a marked value is secret":  database.Get("url").IsSecret(),
		"what holds a variable's is secret":    p.Steps[1].Imports && p.Steps[1].ImportID.IsSecret(),
		"what is forgotten has its old values": p.Steps[2].Attributes.Get("bucket").Text() == "gone",
	} {
		if !holds {
			t.Errorf("untrue: %s", name)
		}
	}
}

func TestWhatIsNoWholePlan(t *testing.T) {
	for text, want := range map[string]string{
		sample[:400]: "not whole",
		`{"format_version": "2.0", "planned_values": {}}`:                    "format version",
		`{"format_version": "1.2", "planned_values": {}, "errored": true}`:   "error",
		`{"format_version": "1.2", "planned_values": {}, "complete": false}`: "targeted",
	} {
		if p := parse("plan", []byte(text)); !p.recognised || p.Complete || len(p.Gaps) != 1 ||
			!strings.Contains(p.Gaps[0].Cause, want) {
			t.Errorf("%.60s: got %+v, want a gap that says %q", text, p, want)
		}
	}
	for _, text := range []string{
		`{"format_version": "1.0", "terraform_version": "1.9.0", "values": {}}`, `{"variables": {}}`, `[]`, ``,
		sample[:400],
	} {
		if Is([]byte(text)) {
			t.Errorf("%.60s is taken for a whole plan", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(`{"format_version": "1.0", "variables": {"a": null}, "resource_changes": [null]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if p := parse("plan", text); p.Complete == (len(p.Gaps) > 0) {
			t.Errorf("complete is %v with gaps %v", p.Complete, p.Gaps)
		}
	})
}
