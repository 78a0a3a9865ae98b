package who_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/graphtest"
	"github.com/ownlint/ownlint/internal/who"
)

func everywhere(string) bool { return true }

func TestSpellings(t *testing.T) {
	b := &graphtest.Builder{}
	unit := b.Unit("terraform", "substrate", "infra")
	b.Edge(unit, graph.Owns, "aws_s3_bucket", "ledger").Address = `module.store["eu"].aws_s3_bucket.books`
	b.Edge(unit, graph.Owns, "aws_iam_role", "ledger").Key.Account = graph.Literal("111122223333")
	b.Edge(unit, graph.Owns, "aws_iam_policy", "ledger")
	b.Edge(unit, graph.Owns, "aws_db_instance",
		"orders").Address = "urn:pulumi:prod::shop::aws:rds/instance:Instance::db"
	b.Edge(unit, graph.Owns, "google_compute_network", "shared")
	b.Edge(unit, graph.Owns, "azurerm_storage_account", "files").Key.Namespace = graph.Literal("core")
	web := b.Edge(unit, graph.Owns, "Deployment", "web")
	web.Key.Group, web.Key.Cluster, web.Key.Namespace = "apps", graph.Literal("prod"), graph.Literal("shop")
	g := b.Graph()
	for name, want := range map[string]string{
		"ledger": "aws_s3_bucket/ledger aws_iam_role/ledger " +
			"aws_iam_policy/ledger",
		"aws_iam_*/ledger":                                      "aws_iam_role/ledger aws_iam_policy/ledger",
		`module.store["eu"].aws_s3_bucket.books`:                "aws_s3_bucket/ledger",
		"module.store.aws_s3_bucket.books":                      "aws_s3_bucket/ledger",
		"aws_s3_bucket.books":                                   "aws_s3_bucket/ledger",
		"arn:aws:s3:::ledger":                                   "aws_s3_bucket/ledger",
		"s3://ledger":                                           "aws_s3_bucket/ledger",
		"arn:aws:iam::111122223333:role/ci/ledger":              "aws_iam_role/ledger",
		"arn:aws:iam::999999999999:role/ledger":                 "",
		"arn:aws:sqs:eu-west-1:111122223333:ledger":             "",
		"arn:aws:lambda:eu-west-1:111122223333:function:orders": "",
		"arn:aws:rds:eu-west-1:111122223333:db:orders":          "aws_db_instance/orders",
		"urn:pulumi:prod::shop::aws:rds/instance:Instance::db":  "aws_db_instance/orders",
		"projects/acme/global/networks/shared":                  "google_compute_network/shared",
		"/subscriptions/1/resourceGroups/Core/providers/Microsoft.Storage/storageAccounts/files":  "azurerm_storage_account/files",
		"/subscriptions/1/resourceGroups/other/providers/Microsoft.Storage/storageAccounts/files": "",
		"Deployment/shop/web": "Deployment/shop/web",
		"deployment.apps/web": "Deployment/shop/web",
		"shop/web":            "Deployment/shop/web",
	} {
		var got []string
		for _, r := range who.Resources(g, name) {
			got = append(got, r.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s finds %q, want %q", name, got, want)
		}
	}
	if diff := cmp.Diff([]string{"aws_db_instance/orders"},
		who.Ask(g, nil, "ordrs", everywhere).Suggestions); diff != "" {
		t.Error(diff)
	}
}

func TestDeletionFollowsDeployersAndContainers(t *testing.T) {
	b := &graphtest.Builder{}
	root := b.Unit("argocd", "runtime", "root")
	app := b.Unit("argocd", "runtime", "shop")
	other := b.Unit("kubectl", "runtime", "ops")
	app.Parent, app.DeployedAs = root.ID, b.Edge(root, graph.Owns, "Application", "shop").Key
	b.Edge(other, graph.Reads, "Application", "shop")
	cluster, cascade := graph.Literal("prod"), []graph.DeletePath{{On: graph.Cascade, How: "the finalizer deletes it"}}
	namespace := b.Edge(app, graph.Owns, "Namespace", "shop")
	namespace.Key.Cluster = cluster
	namespace.Paths = cascade
	namespace.Holds = &graph.Contents{Namespace: graph.Literal("shop")}
	kept := b.Edge(app, graph.Owns, "ClusterRole", "shop")
	kept.Paths, kept.Guards = cascade, []graph.Guard{{Name: "Delete=false", Stops: []graph.Trigger{graph.Cascade}}}
	claim := b.Edge(other, graph.Owns, "PersistentVolumeClaim", "data")
	claim.Key.Cluster, claim.Key.Namespace, claim.Stateful = cluster, graph.Literal("shop"), true

	var out strings.Builder
	if err := who.Ask(b.Graph(), nil, "Application/shop", everywhere).WriteText(&out); err != nil {
		t.Fatal(err)
	}
	want := `Application/shop
  owned by     argocd root (runtime) as Application.shop
                 at root/main:1
  mutated by   nothing
  read by      kubectl ops (runtime) as Application.shop
                 at ops/main:2
  takes along  PersistentVolumeClaim/shop/data (holds data): it goes with Namespace/shop
               Namespace/shop: the finalizer deletes it
  leaves       ClusterRole/shop: guarded by Delete=false
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
