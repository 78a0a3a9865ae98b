package cloud_test

import (
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

var types = catalog.New(nil)

const subscription = "0000aaaa-0000-0000-0000-000000000000"

var accounts = map[string]string{"aws": "111122223333", "google": "acme-core", "azurerm": subscription}

// placed returns a resource whose provider is configured with a known account and region.
func placed(t testing.TB, kind, attributes string) *cloud.Resource {
	t.Helper()
	r := adrift(t, kind, attributes)
	r.Origin, r.Unit, r.Account, r.Region = "home "+kind+attributes, "home",
		graph.Literal(accounts[r.Type.Provider.Name]), graph.Literal("west")
	return r
}

// adrift returns a resource of another unit, whose account and region are unknown.
func adrift(t testing.TB, kind, attributes string) *cloud.Resource {
	t.Helper()
	documents, err := value.ParseYAML([]byte("{" + attributes + "}"))
	if err != nil {
		t.Fatal(err)
	}
	return &cloud.Resource{
		Type: types.Type(kind), Attributes: cloud.Snake{Value: documents[0]}, Origin: "away " + kind + attributes,
		Unit:    "away",
		Account: graph.Symbol("away account"), Region: graph.Symbol("away region"),
	}
}

func with(r *cloud.Resource, attribute string, v *value.Value) *cloud.Resource {
	r.Attributes = cloud.Overlay{Values: map[string]*value.Value{attribute: v}, Under: r.Attributes}
	return r
}

func exported(r *cloud.Resource, attribute string) *value.Value {
	return cloud.Exported(r, cloud.Identify(types, r), attribute)
}

func expect(t *testing.T, want graph.Verdict, a, b *cloud.Resource) {
	t.Helper()
	keyA, keyB := cloud.Identify(types, a), cloud.Identify(types, b)
	if got, _ := keyA.Compare(keyB); got != want {
		t.Errorf("verdict %d, want %d:\n%s\n%s", got, want, keyA.ID(), keyB.ID())
	}
}

func TestIDsProveNameAndScope(t *testing.T) {
	const group = "/subscriptions/" + subscription + "/resourceGroups/Hub"
	for _, c := range [][3]string{
		{"aws_s3_bucket", "bucket: ledger", "ledger"},
		{"aws_s3_bucket", "bucket: ledger", "arn:aws:s3:::ledger"},
		{"aws_s3_bucket_policy", "bucket: ledger", "ledger"},
		{"aws_iam_role", "name: ci, path: /ops/", "arn:aws:iam::111122223333:role/ops/ci"},
		{
			"aws_iam_openid_connect_provider", "url: 'https://id.example.com/a'",
			"arn:aws:iam::111122223333:oidc-provider/id.example.com/a",
		},
		{"aws_sqs_queue", "name: jobs", "https://sqs.west.amazonaws.com/111122223333/jobs"},
		{
			"aws_sqs_queue_policy", "queue_url: 'https://sqs.west.amazonaws.com/111122223333/jobs'",
			"https://sqs.west.amazonaws.com/111122223333/jobs",
		},
		{
			"aws_secretsmanager_secret", "name: shop/db-main",
			"arn:aws:secretsmanager:west:111122223333:secret:shop/db-main-a1B2c3",
		},
		{"aws_ecs_service", "cluster: shop, name: web", "arn:aws:ecs:west:111122223333:service/shop/web"},
		{"aws_route", "route_table_id: rtb-1, destination_cidr_block: 10.0.0.0/8", "rtb-1_10.0.0.0/8"},
		{"aws_route53_record", "zone_id: Z1, name: WWW.example.com., type: A", "Z1_www.example.com_A"},
		{"google_storage_bucket", "name: raw", "acme-core/raw"},
		{"google_pubsub_topic", "name: ingest", "projects/acme-core/topics/ingest"},
		{"google_pubsub_topic", "name: ingest", "acme-core/ingest"},
		{"google_service_account", "account_id: ci", "projects/-/serviceAccounts/ci@acme-core.iam.gserviceaccount.com"},
		{
			"google_compute_subnetwork", "name: apps",
			"https://www.googleapis.com/compute/v1/projects/acme-core/regions/west/subnetworks/apps",
		},
		{"google_compute_network", "name: main", "projects/acme-core/global/networks/main"},
		{
			"google_bigquery_table", "dataset_id: shop, table_id: orders",
			"projects/acme-core/datasets/shop/tables/orders",
		},
		{
			"google_kms_crypto_key", "key_ring: acme-core/eu/main, name: disk",
			"projects/acme-core/locations/eu/keyRings/main/cryptoKeys/disk",
		},
		{"azurerm_resource_group", "name: hub", group},
		{
			"azurerm_subnet", "resource_group_name: hub, virtual_network_name: main, name: web",
			group + "/providers/Microsoft.Network/virtualNetworks/Main/subnets/Web",
		},
		{
			"azurerm_storage_container", "storage_account_name: acme, name: logs",
			group + "/providers/Microsoft.Storage/storageAccounts/acme/blobServices/default/containers/logs",
		},
		{
			"azurerm_mssql_database", "server_id: '" + group + "/providers/Microsoft.Sql/servers/acme', name: shop",
			group + "/providers/Microsoft.Sql/servers/acme/databases/shop",
		},
	} {
		t.Run(c[0], func(t *testing.T) {
			imported := adrift(t, c[0], "")
			imported.ID = value.NewString(c[2])
			expect(t, graph.Same, placed(t, c[0], c[1]), imported)
		})
	}
}

func TestIdentities(t *testing.T) {
	const member = "role: roles/viewer, member: 'user:a@example.com'"
	for _, c := range []struct {
		kind, a, b string
		want       graph.Verdict
	}{
		{"aws_sqs_queue", "name_prefix: jobs-", "name_prefix: jobs-, delay_seconds: 1", graph.Unknown},
		{"aws_sqs_queue", "name: jobs", "name: jobs, region: east", graph.Different},
		{"aws_iam_role", "name: ci", "name: ci, region: east", graph.Same},
		{"aws_vpc", "cidr_block: a", "cidr_block: b", graph.Different},
		{"aws_security_group", "name: web, vpc_id: vpc-1", "name: web, vpc_id: vpc-2", graph.Different},
		{"aws_apigatewayv2_stage", "name: live, api_id: a", "name: live, api_id: b", graph.Different},
		{"aws_cloudwatch_event_rule", "name: nightly", "name: nightly, event_bus_name: default", graph.Same},
		{"aws_ecr_registry_policy", "policy: a", "policy: b", graph.Same},
		{"aws_ecr_registry_policy", "policy: a", "region: east", graph.Different},
		{
			"aws_route53_record", "zone_id: Z1, name: a, type: A, set_identifier: x",
			"zone_id: Z1, name: a, type: A, set_identifier: y", graph.Different,
		},
		{
			"aws_lambda_permission", "function_name: f, statement_id: s",
			"function_name: 'arn:aws:lambda:west:111122223333:function:f', statement_id: s", graph.Same,
		},
		{
			"aws_eks_access_entry", "cluster_name: a, principal_arn: 'arn:aws:iam::111122223333:role/ci'",
			"cluster_name: a, principal_arn: 'arn:aws:iam::444455556666:role/ci'", graph.Different,
		},
		{
			"aws_security_group_rule",
			"security_group_id: sg-1, type: ingress, protocol: tcp, from_port: 1, to_port: 1, cidr_blocks: [a, b]",
			"security_group_id: sg-1, type: ingress, protocol: tcp, from_port: 1, to_port: 1, cidr_blocks: [b, a]",
			graph.Same,
		},
		{"google_project_iam_member", member, member + ", project: acme-core", graph.Same},
		{"google_project_iam_member", member, member + ", project: acme-data", graph.Different},
		{"google_project_iam_member", member, member + ", condition: [{title: t, expression: e}]", graph.Different},
		{
			"google_project_iam_member", member + ", condition: {expression: e, title: t}",
			member + ", condition: [{title: t, expression: e}]", graph.Same,
		},
		{"google_storage_bucket_iam_member", member + ", bucket: raw", member + ", bucket: b/raw", graph.Same},
		{
			"google_pubsub_topic_iam_member", member + ", topic: a", member + ", topic: projects/acme-core/topics/a",
			graph.Same,
		},
		{
			"google_pubsub_topic_iam_member", member + ", topic: a", member + ", topic: a, project: acme-data",
			graph.Different,
		},
		{
			"google_bigquery_table_iam_member", member + ", dataset_id: a, table_id: t",
			member + ", dataset_id: b, table_id: t", graph.Different,
		},
		{
			"google_iap_app_engine_version_iam_policy", "app_id: a, service: s, version_id: v",
			"app_id: a, service: t, version_id: v", graph.Different,
		},
		{"google_sql_user", "instance: a, name: app", "instance: b, name: app", graph.Different},
		{"google_compute_disk", "name: data", "name: data, zone: west", graph.Unknown},
		{
			"azurerm_subnet", "resource_group_name: g, virtual_network_name: a, name: web",
			"resource_group_name: g, virtual_network_name: b, name: web", graph.Different,
		},
		{
			"azurerm_virtual_network", "resource_group_name: G, name: Main", "resource_group_name: g, name: main",
			graph.Same,
		},
		{"vault_kubernetes_auth_backend_role", "role_name: ci", "role_name: ci, backend: kubernetes", graph.Same},
	} {
		t.Run(c.kind, func(t *testing.T) { expect(t, c.want, placed(t, c.kind, c.a), placed(t, c.kind, c.b)) })
	}
}

func TestReferenceProvesTargetAndScope(t *testing.T) {
	for _, c := range []struct{ parent, attributes, export, child, via, rest string }{
		{"aws_iam_role", "name: ci", "name", "aws_iam_role_policy", "role", "name: read"},
		{"aws_sqs_queue", "name_prefix: jobs", "id", "aws_sqs_queue_policy", "queue_url", ""},
		{"aws_route_table", "", "id", "aws_route", "route_table_id", "destination_cidr_block: 10.0.0.0/8"},
		{"aws_api_gateway_rest_api", "name: shop", "id", "aws_api_gateway_stage", "rest_api_id", "stage_name: live"},
		{
			"google_secret_manager_secret", "secret_id: db", "id", "google_secret_manager_secret_iam_policy",
			"secret_id", "",
		},
		{"azurerm_resource_group", "name: hub", "name", "azurerm_route_table", "resource_group_name", "name: main"},
		{
			"azurerm_public_ip", "resource_group_name: hub, name: a", "id", "azurerm_role_assignment", "scope",
			"principal_id: p, role_definition_name: Reader",
		},
	} {
		t.Run(c.child, func(t *testing.T) {
			reference := exported(placed(t, c.parent, c.attributes), c.export)
			expect(t, graph.Same, with(placed(t, c.child, c.rest), c.via, reference),
				with(adrift(t, c.child, c.rest), c.via, reference))
		})
	}
}

func TestNameTakenToAnotherRegionNamesAnotherResource(t *testing.T) {
	name := exported(placed(t, "aws_ecr_repository", "name: shop"), "name")
	here, there := placed(t, "aws_ecr_lifecycle_policy", ""), placed(t, "aws_ecr_lifecycle_policy", "region: east")
	expect(t, graph.Different, with(here, "repository", name), with(there, "repository", name))
}

func TestNamesakesOfTwoTypesAreTwoParents(t *testing.T) {
	on := func(kind string) *cloud.Resource {
		scope := exported(placed(t, kind, "resource_group_name: hub, name: main"), "id")
		return with(placed(t, "azurerm_role_assignment", "principal_id: p, role_definition_name: Reader"), "scope",
			scope)
	}
	expect(t, graph.Different, on("azurerm_virtual_network"), on("azurerm_route_table"))
}

func TestLookups(t *testing.T) {
	for _, c := range [][3]string{
		{"aws_db_instance", "identifier: orders", "db_instance_identifier: orders"},
		{"aws_ecs_cluster", "name: shop", "cluster_name: shop"},
		{"aws_iam_policy", "name: read", "arn: 'arn:aws:iam::111122223333:policy/read'"},
		{"google_project", "project_id: acme-core", ""},
		{"google_service_account", "account_id: ci", "account_id: ci@acme-core.iam.gserviceaccount.com"},
	} {
		t.Run(c[0], func(t *testing.T) {
			lookup := placed(t, c[0], c[2])
			lookup.Lookup = true
			expect(t, graph.Same, placed(t, c[0], c[1]), lookup)
		})
	}
}

func TestLookupsThatShareOnlyANameAreNotOne(t *testing.T) {
	for _, c := range [][3]string{
		{
			"aws_security_group", "name: default, filter: [{name: vpc-id, values: [vpc-1]}]",
			"name: default, filter: [{name: vpc-id, values: [vpc-2]}]",
		},
		{"aws_route_table", "tags: {Name: private}, vpc_id: vpc-1", "tags: {Name: private}, vpc_id: vpc-2"},
		{"aws_subnet", "tags: {Name: private, zone: a}", "tags: {Name: private, zone: b}"},
		{"aws_organizations_organizational_unit", "name: prod, parent_id: ou-1", "name: prod, parent_id: ou-2"},
	} {
		a, b := placed(t, c[0], c[1]), placed(t, c[0], c[2])
		a.Lookup, b.Lookup = true, true
		if key := cloud.Identify(types, a); key == cloud.Identify(types, b) {
			t.Errorf("both find %s", key.ID())
		}
	}
}

func TestExported(t *testing.T) {
	labelled := placed(t, "aws_iam_role", "name: ci")
	labelled.Account = graph.Literal("shared")
	found := placed(t, "aws_iam_role", "name: ci")
	found.Lookup = true
	for _, c := range []struct {
		r               *cloud.Resource
		attribute, want string
	}{
		{adrift(t, "aws_s3_bucket", "bucket: ledger"), "id", "ledger"},
		{placed(t, "aws_iam_role", "name: ci, path: /ops/"), "arn", "arn:aws:iam::111122223333:role/ops/ci"},
		{
			placed(t, "aws_sqs_queue", "name: jobs, region: cn-north-1"), "arn",
			"arn:aws-cn:sqs:cn-north-1:111122223333:jobs",
		},
		{
			placed(t, "google_service_account", "account_id: ci"), "member",
			"serviceAccount:ci@acme-core.iam.gserviceaccount.com",
		},
		{placed(t, "google_pubsub_topic", "name: a"), "project", "acme-core"},
		{adrift(t, "aws_iam_role", "name: ci"), "arn", ""},
		{labelled, "arn", ""},
		{found, "arn", ""},
		{placed(t, "aws_s3_bucket", "bucket_prefix: a"), "id", ""},
		{placed(t, "aws_vpc", ""), "id", ""},
	} {
		got := exported(c.r, c.attribute)
		if key, _ := got.Ref(); got.Text() != c.want || key != cloud.Identify(types, c.r) {
			t.Errorf("%s of %s is %q and names %s, want %q", c.attribute, c.r.Origin, got.Text(), key.ID(), c.want)
		}
	}
}

func TestTypeThatIsItsOwnParentEnds(t *testing.T) {
	own := catalog.New(map[string]catalog.TypeFacts{
		"acme_folder": {
			Identity: []string{"parent", "name"},
			Parent:   &catalog.Membership{Target: catalog.Target{Type: "acme_folder", Via: "parent"}},
		},
	})
	r := adrift(t, "acme_folder", "parent: a, name: b")
	r.Type = own.Type("acme_folder")
	if key := cloud.Identify(own, r); key.Name != graph.Literal("b") {
		t.Errorf("got %s", key.ID())
	}
}

func FuzzID(f *testing.F) {
	f.Add("aws_iam_role", "arn:aws:iam::111122223333:role/a/b")
	f.Add("google_kms_crypto_key", "projects/a/locations/b/keyRings/c/cryptoKeys/d")
	f.Add("azurerm_subnet", "/subscriptions/a/resourceGroups/b/providers/c/d/e/f")
	f.Add("aws_ecr_registry_policy", "a/b")
	f.Fuzz(func(t *testing.T, kind, id string) {
		for _, lookup := range []bool{false, true} {
			r := adrift(t, kind, "")
			r.ID, r.Lookup = value.NewString(id), lookup
			if key := cloud.Identify(types, r); key.Name.IsZero() {
				t.Errorf("%s has no name", key.ID())
			}
		}
	})
}
