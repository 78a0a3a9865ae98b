package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const schemas = `{"format_version": "1.0", "provider_schemas": {"example.com/hashicorp/aws": {"resource_schemas": {
  "aws_sqs_queue": {"block": {"attributes": {
    "name": {"type": "string", "optional": true}, "region": {"type": "string", "optional": true},
    "policy": {"type": "string", "optional": true}, "redrive_policy": {"type": "string", "optional": true},
    "redrive_allow_policy": {"type": "string", "optional": true}, "tags": {"type": ["map", "string"], "optional": true}}}},
  "aws_widget": {"block": {
    "attributes": {"force_destroy": {"type": "bool", "optional": true}, "tags": {"type": ["map", "string"], "computed": true}},
    "block_types": {"replica": {"nesting_mode": "list", "block": {"attributes": {"deletion_protection": {"type": "bool", "optional": true}}}}}}}
}}}}`

func TestRefresh(t *testing.T) {
	const header = "terraform_type\tidentity_kind\ttags_attr\tregional\tguard_attrs\tpulumi_tokens\n"
	folder := t.TempDir()
	file := filepath.Join(folder, "aws.tsv")
	if err := os.WriteFile(file, []byte(header+
		"aws_gone\tassigned\ttags\tyes\naws_sqs_queue\tnamed\t\tno\t\taws:sqs/queue:Queue\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	if err := run([]string{folder}, strings.NewReader(schemas), &report); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want := header + "aws_gone\tassigned\ttags\tyes\n" + "aws_sqs_queue\tnamed\ttags\tyes\t\taws:sqs/queue:Queue\n" +
		"aws_widget\tunknown\t\tno\tforce_destroy,replica.deletion_protection\n"
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff("aws.tsv: 1 types added, 1 changed\n  aws_sqs_queue has no attribute fifo_queue\n",
		report.String()); diff != "" {
		t.Error(diff)
	}
}

func TestBadInputIsAnError(t *testing.T) {
	for _, input := range []string{"", "{", `{"format_version": "9.0"}`, schemas} {
		if run([]string{t.TempDir()}, strings.NewReader(input), &strings.Builder{}) == nil {
			t.Errorf("%.20q is accepted for an empty folder", input)
		}
	}
}
