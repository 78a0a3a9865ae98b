package views

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/evidence"
	"github.com/ownlint/ownlint/internal/who"
)

func TestCommands(t *testing.T) {
	r := layOut(t, "two.txtar")
	for _, test := range []struct {
		line   string
		status int
		want   string
	}{
		{"graph", 0, "digraph ownlint {"},
		{"graph --level resource", 0, "acme-ledger"},
		{"graph --format mermaid", 0, "flowchart"},
		{"graph --format html", 0, "<title>core: who owns what</title>"},
		{"graph --format markdown", 0, "| infra | Terraform | substrate |"},
		{"graph --format json", 0, `"url": "git.example.com/acme/core"`},
		{"graph --format svg", 2, `unknown --format "svg"`},
		{"graph --depth 2", 2, "--focus, which is not given"},
		{"graph --environment qa", 2, `no unit is in environment "qa"`},
		{"units", 0, "  environment  prod                  declared in .ownlint.yaml\n"},
		{"units apps --format json", 0, `"layer": "runtime"`},
		{
			"who aws_db_instance.orders", 0,
			"aws_db_instance/orders (holds data)\n  owned by     Terraform root infra (substrate, prod)",
		},
		{"who acme-ledger . ../shop", 0, "  error        multi-owner: "},
		{"who * --format json", 0, `"resource": "Secret/shop/db"`},
		{"who acme-ledgre", 1, "did you mean aws_s3_bucket/acme-ledger?"},
		{"who acme-ledger apps", 1, "only outside the given paths"},
		{"who", 2, "who needs the name of a resource"},
		{"evidence", 0, `"result": "fail"`},
	} {
		stdout, stderr, status := r.run("core", strings.Fields(test.line)...)
		if output := stdout + stderr; status != test.status || !strings.Contains(output, test.want) ||
			strings.Contains(output, "hunter2") {
			t.Errorf("%s: want status %d, %q and no secret, and got %d and\n%.2000s", test.line, test.status, test.want,
				status, output)
		}
	}
}

func TestEvidenceKnowsNothingThatItIsNotTold(t *testing.T) {
	var record map[string]any
	layOut(t, "two.txtar").decode(&record, "shop", "evidence")
	for _, field := range []string{"approvers", "changes", "runtimeResult"} {
		if value, present := record[field]; !present || value != nil {
			t.Errorf("%s is %v, want null", field, value)
		}
	}
}

const plan = `{"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {"root_module": {}}, "resource_changes": [{
  "address": "aws_db_instance.orders", "mode": "managed", "type": "aws_db_instance", "name": "orders",
  "provider_name": "registry.terraform.io/hashicorp/aws",
  "change": {"actions": ["delete", "create"], "before": {"identifier": "orders"}, "after": {"identifier": "orders"}}}]}`

func TestEvidenceOfAChange(t *testing.T) {
	r := layOut(t, "two.txtar")
	base := r.git("core", "rev-parse", "HEAD")
	r.write("core/apps/secret.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: db, namespace: shop}\n")
	r.commit("core", "Swap\n\nReviewed-by: Grace <grace@example.com>")
	r.write("plan.json", plan)
	r.env = map[string]string{
		"GITLAB_CI": "true", "GITLAB_USER_LOGIN": "ada", "CI_JOB_URL": "https://git.example.com/jobs/7",
		"CI_MERGE_REQUEST_DIFF_BASE_SHA": base,
	}
	var record evidence.Record
	r.decode(&record, "core", "evidence", "--plan", "infra=../plan.json", "--log",
		"https://logs.example.com/7?token=hunter2", "--runtime-result", "applied")

	got := []string{
		*record.Source.Commit, *record.Rollback.Commit, fmt.Sprint(*record.Source.Modified), *record.Actor,
		fmt.Sprint(record.Approvers),
		fmt.Sprint(record.Logs), fmt.Sprint(record.Plans), record.Policy.Result, record.Policy.Exceptions[0].Reason,
		*record.RuntimeResult,
	}
	for _, change := range record.Changes {
		got = append(got, change.Source+" "+change.Action+" "+change.Resource)
	}
	want := []string{
		r.git("core", "rev-parse", "HEAD"), base, "false", "ada", "[Grace <grace@example.com>]",
		"[https://git.example.com/jobs/7 https://logs.example.com/7]",
		fmt.Sprintf("[{<plan.json> %x}]", sha256.Sum256([]byte(plan))),
		"fail", "It is rebuilt every night.", "applied",
		"plan replace aws_db_instance/orders", "files remove Secret/shop/db", "files add ConfigMap/shop/db",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestListings(t *testing.T) {
	r := layOut(t, "versions.txtar")
	for _, test := range []struct{ repo, line, want string }{
		{"core", "units --versions", `module acme/network/aws
  1.10.0               infra (dev)
  1.9.0                infra (prod)
chart https://charts.example.com/proxy
  1.2.3                charts/web
chart charts/web
  0.3.0                charts/web
module tfr:///acme/dns/aws
  2.0.0                live/qa/dns (qa)
module git::https://git.example.com/acme/rds.git
  v3                   infra (dev, prod)
module registry.example.com/bicep/logs
  0.4.0                azure/main.bicep
6 sources of charts and modules in 6 units; 1 with several versions.
`},
		{"shop", "units --versions", `chart https://charts.example.com/web
  2.x                  HelmRelease/shop/web (prod)
1 source of charts and modules in 3 units; 0 with several versions.
`},
	} {
		if diff := cmp.Diff(test.want, r.output(test.repo, strings.Fields(test.line)...)); diff != "" {
			t.Errorf("%s in %s:\n%s", test.line, test.repo, diff)
		}
	}
}

func TestWhoStateful(t *testing.T) {
	r := layOut(t, "versions.txtar")
	want := regexp.MustCompile(`^An ordinary change can delete \(1\):
  aws_db_instance/orders
    owned by .*data, at data/main.tf:5
    open: Terraform destroys .*

No ordinary change deletes \(1\):
  aws_db_instance/users
    owned by .*data, at data/main.tf:1
    guarded by deletion_protection

Not read, and likely to hold data \(2\):
  .*module.ledger
(.*\n){4}2 data stores, of which an ordinary change can delete 1\. `)
	if got := r.output("core", "who", "--stateful"); !want.MatchString(got) {
		t.Errorf("got\n%s", got)
	}
	var stores who.StoreList
	r.decode(&stores, "core", "who", "--stateful", "infra", "--format", "json")
	if len(stores.Resources) != 0 || len(stores.Unread) != 2 {
		t.Errorf("under infra there are %+v", stores)
	}
}
