package operators_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/workspace"
)

// spellings lists a Terraform type with its naming attribute, and then each controller's kind as
// GROUP/Kind, with the field of the spec that names it unless the object's own name does.
var spellings = [][]string{
	{
		"aws_s3_bucket bucket", "s3.aws.upbound.io/Bucket", "s3.aws.m.upbound.io/Bucket", "s3.aws.crossplane.io/Bucket",
		"s3.services.k8s.aws/Bucket name",
	},
	{"aws_iam_role name", "iam.aws.upbound.io/Role", "iam.aws.crossplane.io/Role", "iam.services.k8s.aws/Role name"},
	{"aws_iam_user name", "iam.aws.upbound.io/User", "iam.aws.crossplane.io/User", "iam.services.k8s.aws/User name"},
	{
		"aws_iam_policy name", "iam.aws.upbound.io/Policy", "iam.aws.crossplane.io/Policy name",
		"iam.services.k8s.aws/Policy name",
	},
	{
		"aws_db_instance identifier", "rds.aws.upbound.io/Instance identifier",
		"database.aws.crossplane.io/RDSInstance", "rds.services.k8s.aws/DBInstance dbInstanceIdentifier",
	},
	{
		"aws_rds_cluster cluster_identifier", "rds.aws.upbound.io/Cluster", "rds.aws.crossplane.io/DBCluster",
		"rds.services.k8s.aws/DBCluster dbClusterIdentifier",
	},
	{
		"aws_dynamodb_table name", "dynamodb.aws.upbound.io/Table", "dynamodb.aws.crossplane.io/Table",
		"dynamodb.services.k8s.aws/Table tableName",
	},
	{
		"aws_sqs_queue name", "sqs.aws.upbound.io/Queue name", "sqs.aws.crossplane.io/Queue",
		"sqs.services.k8s.aws/Queue queueName",
	},
	{
		"aws_sns_topic name", "sns.aws.upbound.io/Topic", "sns.aws.crossplane.io/Topic name",
		"sns.services.k8s.aws/Topic name",
	},
	{
		"aws_ecr_repository name", "ecr.aws.upbound.io/Repository", "ecr.aws.crossplane.io/Repository",
		"ecr.services.k8s.aws/Repository name",
	},
	{
		"aws_eks_cluster name", "eks.aws.upbound.io/Cluster", "eks.aws.crossplane.io/Cluster",
		"eks.services.k8s.aws/Cluster name",
	},
	{
		"aws_lambda_function function_name", "lambda.aws.upbound.io/Function", "lambda.aws.crossplane.io/Function",
		"lambda.services.k8s.aws/Function name",
	},
	{
		"aws_kinesis_stream name", "kinesis.aws.upbound.io/Stream", "kinesis.aws.crossplane.io/Stream",
		"kinesis.services.k8s.aws/Stream name",
	},
	{
		"aws_secretsmanager_secret name", "secretsmanager.aws.upbound.io/Secret name",
		"secretsmanager.services.k8s.aws/Secret name",
	},
	{
		"aws_cloudwatch_log_group name", "cloudwatchlogs.aws.upbound.io/Group name",
		"cloudwatchlogs.services.k8s.aws/LogGroup name",
	},
	{"google_storage_bucket name", "storage.gcp.upbound.io/Bucket", "storage.cnrm.cloud.google.com/StorageBucket"},
	{"google_pubsub_topic name", "pubsub.gcp.upbound.io/Topic", "pubsub.cnrm.cloud.google.com/PubSubTopic resourceID"},
	{
		"google_pubsub_subscription name", "pubsub.gcp.m.upbound.io/Subscription",
		"pubsub.cnrm.cloud.google.com/PubSubSubscription",
	},
	{
		"google_service_account account_id", "cloudplatform.gcp.upbound.io/ServiceAccount",
		"iam.cnrm.cloud.google.com/IAMServiceAccount",
	},
	{
		"google_sql_database_instance name", "sql.gcp.upbound.io/DatabaseInstance",
		"sql.cnrm.cloud.google.com/SQLInstance",
	},
	{
		"google_bigquery_dataset dataset_id", "bigquery.gcp.upbound.io/Dataset",
		"bigquery.cnrm.cloud.google.com/BigQueryDataset",
	},
	{"google_compute_network name", "compute.gcp.upbound.io/Network", "compute.cnrm.cloud.google.com/ComputeNetwork"},
	{
		"google_compute_firewall name", "compute.gcp.upbound.io/Firewall",
		"compute.cnrm.cloud.google.com/ComputeFirewall",
	},
	{"google_dns_managed_zone name", "dns.gcp.upbound.io/ManagedZone", "dns.cnrm.cloud.google.com/DNSManagedZone"},
	{
		"google_secret_manager_secret secret_id", "secretmanager.gcp.upbound.io/Secret",
		"secretmanager.cnrm.cloud.google.com/SecretManagerSecret",
	},
	{
		"azurerm_resource_group name", "azure.upbound.io/ResourceGroup", "azure.m.upbound.io/ResourceGroup",
		"resources.azure.com/ResourceGroup",
	},
	{"azurerm_storage_account name", "storage.azure.upbound.io/Account", "storage.azure.com/StorageAccount azureName"},
	{"azurerm_key_vault name", "keyvault.azure.upbound.io/Vault", "keyvault.azure.com/Vault"},
	{"azurerm_virtual_network name", "network.azure.upbound.io/VirtualNetwork", "network.azure.com/VirtualNetwork"},
	{
		"azurerm_kubernetes_cluster name", "containerservice.azure.upbound.io/KubernetesCluster",
		"containerservice.azure.com/ManagedCluster",
	},
	{
		"azurerm_postgresql_flexible_server name", "dbforpostgresql.azure.upbound.io/FlexibleServer",
		"dbforpostgresql.azure.com/FlexibleServer",
	},
	{
		"azurerm_container_registry name", "containerregistry.azure.upbound.io/Registry",
		"containerregistry.azure.com/Registry",
	},
}

func manifest(spelling, name string) string {
	kind, field, _ := strings.Cut(spelling, " ")
	group, kind, _ := strings.Cut(kind, "/")
	object, settings := name, "resourceGroupName: data, owner: {armId: /subscriptions/acme/resourceGroups/data}"
	if field != "" {
		object, settings = "object-of-"+name, settings+", "+field+": "+name
	}
	if strings.HasSuffix(group, ".io") {
		settings = "forProvider: {" + settings + "}"
	}
	return fmt.Sprintf("---\napiVersion: %s/v1api20240101\nkind: %s\nmetadata: {name: %s, namespace: "+
		"shop}\nspec: {%s}\n", group, kind, object, settings)
}

func load(t *testing.T, files map[string]string) *graph.Graph {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	opened, err := workspace.Open(workspace.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := opened.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return loaded.Graph
}

func TestEqualNamesMeetTerraformsAndOthersDoNot(t *testing.T) {
	files := map[string]string{".ownlint.yaml": `{version: 1, units: [{path: "**", account: acme, region: north}]}`}
	controllers := map[string]int{}
	for _, row := range spellings {
		kind, attribute, _ := strings.Cut(row[0], " ")
		files["main.tf"] += fmt.Sprintf("resource %q \"it\" {\n%s = \"equal\"\nresource_group_name = \"data\"\n}\n",
			kind, attribute)
		for _, spelling := range row[1:] {
			files["objects.yaml"] += manifest(spelling, "equal") + manifest(spelling, "other")
			controllers[kind]++
		}
	}
	g := load(t, files)
	for _, edge := range g.Edges() {
		if g.Unit(edge.Unit).Engine != "terraform" {
			continue
		}
		owners := g.Owners(edge)
		if want := controllers[edge.Key.Kind]; len(owners) != want || owners[0].Confidence != graph.Proven {
			t.Errorf("%s has the other owners %v, want %d proven ones", edge.Key.ID(), owners, want)
		}
		delete(controllers, edge.Key.Kind)
	}
	if len(controllers) > 0 {
		t.Errorf("Terraform did not declare %v", controllers)
	}
}
