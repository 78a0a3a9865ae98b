package cases

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// A commonType spells one resource, called NAME, as the users of each engine write it: the engine's
// name for the type, a space, and the settings. An object's metadata.name is NAME unless the settings
// hold that.
type commonType struct{ terraform, crossplane, pulumi, cloudFormation, operator string }

const (
	inGroup      = `resource_group_name = "hub"`
	camelInGroup = `"resourceGroupName": "hub"`
	ownedByGroup = `owner: {armId: /subscriptions/` + subscription + `/resourceGroups/hub}`
	subscription = "0000aaaa-0000-0000-0000-000000000000"
)

var commonTypes = []commonType{
	{
		`aws_s3_bucket bucket = "NAME"`, `s3/Bucket `, `aws:s3/bucket:Bucket "bucket": "NAME"`,
		`S3::Bucket BucketName: NAME`, `s3/Bucket name: NAME`,
	},
	{
		`aws_iam_role name = "NAME"`, `iam/Role `, `aws:iam/role:Role "name": "NAME"`, `IAM::Role RoleName: NAME`,
		`iam/Role name: NAME`,
	},
	{
		`aws_iam_policy name = "NAME"`, `iam/Policy `, `aws:iam/policy:Policy "name": "NAME"`,
		`IAM::ManagedPolicy ManagedPolicyName: NAME`, `iam/Policy name: NAME`,
	},
	{
		`aws_iam_user name = "NAME"`, `iam/User `, `aws:iam/user:User "name": "NAME"`, `IAM::User UserName: NAME`,
		`iam/User name: NAME`,
	},
	{
		`aws_sqs_queue name = "NAME"`, `sqs/Queue name: NAME`, `aws:sqs/queue:Queue "name": "NAME"`,
		`SQS::Queue QueueName: NAME`, `sqs/Queue queueName: NAME`,
	},
	{
		`aws_sns_topic name = "NAME"`, `sns/Topic `, `aws:sns/topic:Topic "name": "NAME"`, `SNS::Topic TopicName: NAME`,
		`sns/Topic name: NAME`,
	},
	{
		`aws_dynamodb_table name = "NAME"`, `dynamodb/Table `, `aws:dynamodb/table:Table "name": "NAME"`,
		`DynamoDB::Table TableName: NAME`, `dynamodb/Table tableName: NAME`,
	},
	{
		`aws_db_instance identifier = "NAME"`, `rds/Instance identifier: NAME`,
		`aws:rds/instance:Instance "identifier": "NAME"`, `RDS::DBInstance DBInstanceIdentifier: NAME`,
		`rds/DBInstance dbInstanceIdentifier: NAME`,
	},
	{
		`aws_rds_cluster cluster_identifier = "NAME"`, `rds/Cluster `,
		`aws:rds/cluster:Cluster "clusterIdentifier": "NAME"`, `RDS::DBCluster DBClusterIdentifier: NAME`,
		`rds/DBCluster dbClusterIdentifier: NAME`,
	},
	{
		`aws_ecr_repository name = "NAME"`, `ecr/Repository `, `aws:ecr/repository:Repository "name": "NAME"`,
		`ECR::Repository RepositoryName: NAME`, `ecr/Repository name: NAME`,
	},
	{
		`aws_eks_cluster name = "NAME"`, `eks/Cluster `, `aws:eks/cluster:Cluster "name": "NAME"`,
		`EKS::Cluster Name: NAME`, `eks/Cluster name: NAME`,
	},
	{
		`aws_ecs_cluster name = "NAME"`, `ecs/Cluster `, `aws:ecs/cluster:Cluster "name": "NAME"`,
		`ECS::Cluster ClusterName: NAME`, `ecs/Cluster name: NAME`,
	},
	{
		`aws_lambda_function function_name = "NAME"`, `lambda/Function `, `aws:lambda/function:Function "name": "NAME"`,
		`Lambda::Function FunctionName: NAME`, `lambda/Function name: NAME`,
	},
	{
		`aws_cloudwatch_log_group name = "NAME"`, `cloudwatchlogs/Group `,
		`aws:cloudwatch/logGroup:LogGroup "name": "NAME"`, `Logs::LogGroup LogGroupName: NAME`,
		`cloudwatchlogs/LogGroup name: NAME`,
	},
	{
		`aws_secretsmanager_secret name = "NAME"`, `secretsmanager/Secret name: NAME`,
		`aws:secretsmanager/secret:Secret "name": "NAME"`, `SecretsManager::Secret Name: NAME`,
		`secretsmanager/Secret name: NAME`,
	},
	{
		`aws_kinesis_stream name = "NAME"`, `kinesis/Stream `, `aws:kinesis/stream:Stream "name": "NAME"`,
		`Kinesis::Stream Name: NAME`, `kinesis/Stream name: NAME`,
	},
	{
		`aws_security_group name = "NAME"; vpc_id = "vpc-1"`, `ec2/SecurityGroup name: NAME, vpcId: vpc-1`,
		`aws:ec2/securityGroup:SecurityGroup "name": "NAME", "vpcId": "vpc-1"`,
		`EC2::SecurityGroup GroupName: NAME, VpcId: vpc-1`, `ec2/SecurityGroup name: NAME, vpcID: vpc-1`,
	},
	{
		`aws_route53_record name = "NAME"; zone_id = "Z1"; type = "A"`,
		`route53/Record name: NAME, zoneId: Z1, type: A`,
		`aws:route53/record:Record "name": "NAME", "zoneId": "Z1", "type": "A"`,
		`Route53::RecordSet Name: NAME., HostedZoneId: Z1, Type: A`, ``,
	},

	{
		`google_storage_bucket name = "NAME"`, `storage/Bucket `, `gcp:storage/bucket:Bucket "name": "NAME"`, ``,
		`storage/StorageBucket `,
	},
	{
		`google_pubsub_topic name = "NAME"`, `pubsub/Topic `, `gcp:pubsub/topic:Topic "name": "NAME"`, ``,
		`pubsub/PubSubTopic `,
	},
	{
		`google_pubsub_subscription name = "NAME"`, `pubsub/Subscription `,
		`gcp:pubsub/subscription:Subscription "name": "NAME"`, ``, `pubsub/PubSubSubscription `,
	},
	{
		`google_service_account account_id = "NAME"`, `cloudplatform/ServiceAccount `,
		`gcp:serviceaccount/account:Account "accountId": "NAME"`, ``, `iam/IAMServiceAccount `,
	},
	{
		`google_compute_network name = "NAME"`, `compute/Network `, `gcp:compute/network:Network "name": "NAME"`, ``,
		`compute/ComputeNetwork `,
	},
	{
		`google_compute_subnetwork name = "NAME"; region = "west"`, `compute/Subnetwork region: west`,
		`gcp:compute/subnetwork:Subnetwork "name": "NAME", "region": "west"`, ``,
		`compute/ComputeSubnetwork region: west`,
	},
	{
		`google_container_cluster name = "NAME"; location = "west"`, `container/Cluster location: west`,
		`gcp:container/cluster:Cluster "name": "NAME", "location": "west"`, ``,
		`container/ContainerCluster location: west`,
	},
	{
		`google_sql_database_instance name = "NAME"`, `sql/DatabaseInstance `,
		`gcp:sql/databaseInstance:DatabaseInstance "name": "NAME"`, ``, `sql/SQLInstance `,
	},
	{
		`google_bigquery_dataset dataset_id = "NAME"`, `bigquery/Dataset `,
		`gcp:bigquery/dataset:Dataset "datasetId": "NAME"`, ``, `bigquery/BigQueryDataset `,
	},
	{
		`google_secret_manager_secret secret_id = "NAME"`, `secretmanager/Secret `,
		`gcp:secretmanager/secret:Secret "secretId": "NAME"`, ``, `secretmanager/SecretManagerSecret `,
	},
	{
		`google_dns_managed_zone name = "NAME"`, `dns/ManagedZone `, `gcp:dns/managedZone:ManagedZone "name": "NAME"`,
		``, `dns/DNSManagedZone `,
	},

	{
		`azurerm_resource_group name = "NAME"`, `/ResourceGroup `,
		`azure:core/resourceGroup:ResourceGroup "name": "NAME"`, ``, `resources/ResourceGroup `,
	},
	{
		`azurerm_storage_account name = "NAME"; ` + inGroup, `storage/Account ` + camelInGroup,
		`azure:storage/account:Account "name": "NAME", ` + camelInGroup, ``, `storage/StorageAccount ` + ownedByGroup,
	},
	{
		`azurerm_virtual_network name = "NAME"; ` + inGroup, `network/VirtualNetwork ` + camelInGroup,
		`azure:network/virtualNetwork:VirtualNetwork "name": "NAME", ` + camelInGroup, ``,
		`network/VirtualNetwork ` + ownedByGroup,
	},
	{
		`azurerm_network_security_group name = "NAME"; ` + inGroup, `network/SecurityGroup ` + camelInGroup,
		`azure:network/networkSecurityGroup:NetworkSecurityGroup "name": "NAME", ` + camelInGroup, ``,
		`network/NetworkSecurityGroup ` + ownedByGroup,
	},
	{
		`azurerm_key_vault name = "NAME"; ` + inGroup, `keyvault/Vault ` + camelInGroup,
		`azure:keyvault/keyVault:KeyVault "name": "NAME", ` + camelInGroup, ``, `keyvault/Vault ` + ownedByGroup,
	},
	{
		`azurerm_kubernetes_cluster name = "NAME"; ` + inGroup, `containerservice/KubernetesCluster ` + camelInGroup,
		`azure:containerservice/kubernetesCluster:KubernetesCluster "name": "NAME", ` + camelInGroup, ``,
		`containerservice/ManagedCluster ` + ownedByGroup,
	},
	{
		`azurerm_container_registry name = "NAME"; ` + inGroup, `containerregistry/Registry ` + camelInGroup,
		`azure:containerservice/registry:Registry "name": "NAME", ` + camelInGroup, ``,
		`containerregistry/Registry ` + ownedByGroup,
	},
	{
		`azurerm_postgresql_flexible_server name = "NAME"; ` + inGroup,
		`dbforpostgresql/FlexibleServer ` + camelInGroup,
		`azure:postgresql/flexibleServer:FlexibleServer "name": "NAME", ` + camelInGroup, ``,
		`dbforpostgresql/FlexibleServer ` + ownedByGroup,
	},
	{
		`azurerm_user_assigned_identity name = "NAME"; ` + inGroup,
		`managedidentity/UserAssignedIdentity name: NAME, ` + camelInGroup,
		`azure:authorization/userAssignedIdentity:UserAssignedIdentity "name": "NAME", ` + camelInGroup, ``,
		`managedidentity/UserAssignedIdentity ` + ownedByGroup,
	},
}

const commonConfig = `version: 1
units:
  - {path: aws/**, account: "111122223333", region: west}
  - {path: google/**, account: acme-core, region: west}
  - {path: azurerm/**, account: ` + subscription + `}
`

// An engineWriter returns the files that declare one resource, or none when the engine lacks the type.
type engineWriter func(row commonType, cloud, name string) map[string]string

func object(spelling, domain, name, spec string) map[string]string {
	kind, settings, _ := strings.Cut(spelling, " ")
	service, kind, _ := strings.Cut(kind, "/")
	if spelling == "" {
		return nil
	}
	if strings.Contains(settings, "NAME") {
		name = "object-" + name
	}
	version := strings.TrimPrefix(service+"."+domain, ".")
	return map[string]string{
		"object.yaml": fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s}\nspec: "+spec+"\n", version, kind,
			name, settings),
	}
}

var engineWriters = map[string]engineWriter{
	"crossplane": func(row commonType, cloud, name string) map[string]string {
		domain := map[string]string{"aws": "aws", "google": "gcp", "azurerm": "azure"}[cloud] + ".upbound.io/v1beta1"
		return object(row.crossplane, domain, name, "{forProvider: {%s}}")
	},
	"operators": func(row commonType, cloud, name string) map[string]string {
		domains := map[string]string{
			"aws": "services.k8s.aws/v1alpha1", "google": "cnrm.cloud.google.com/v1beta1",
			"azurerm": "azure.com/v1api20230101",
		}
		return object(row.operator, domains[cloud], name, "{%s}")
	},
	"pulumi": func(row commonType, _, name string) map[string]string {
		token, inputs, _ := strings.Cut(row.pulumi, " ")
		urn := "urn:pulumi:main::" + name + "::" + token + "::this"
		return map[string]string{
			"Pulumi.yaml": "name: " + name + "\nruntime: go\n",
			"preview.json": fmt.Sprintf(
				`{"steps": [{"op": "create", "urn": %q, "newState": {"urn": %[1]q, "custom": true, "type": %q, "inputs": {%s}}}], "changeSummary": {"create": 1}}`,
				urn, token, inputs),
		}
	},
	"cloudformation": func(row commonType, _, _ string) map[string]string {
		kind, properties, has := strings.Cut(row.cloudFormation, " ")
		if !has {
			return nil
		}
		return map[string]string{
			"template.yaml": "AWSTemplateFormatVersion: '2010-09-09'\nResources:\n  This: {Type: 'AWS::" + kind +
				"', Properties: {" + properties + "}}\n",
		}
	},
}

// TestNamesMeetAcrossEngines declares each type once in Terraform and twice in another engine: under
// the same name, which must be the only finding, and under another.
func TestNamesMeetAcrossEngines(t *testing.T) {
	for engine, write := range engineWriters {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			archive := &txtar.Archive{Files: []txtar.File{{Name: ".ownlint.yaml", Data: []byte(commonConfig)}}}
			for i, row := range commonTypes {
				kind, settings, _ := strings.Cut(row.terraform, " ")
				cloud, _, _ := strings.Cut(kind, "_")
				add := func(folder, name string, files map[string]string) {
					for file, text := range files {
						archive.Files = append(archive.Files, txtar.File{
							Name: cloud + "/" + folder + "/" + file,
							Data: []byte(strings.ReplaceAll(text, "NAME", name)),
						})
					}
				}
				same, other := fmt.Sprint("same", i), fmt.Sprint("other", i)
				if write(row, cloud, same) == nil {
					continue
				}
				add(kind, same, map[string]string{
					"main.tf": fmt.Sprintf("resource %q \"this\" {\n%s\n}\n", kind,
						strings.ReplaceAll(settings, "; ", "\n")),
				})
				add(same, same, write(row, cloud, same))
				add(other, other, write(row, cloud, other))
				archive.Comment = fmt.Appendf(archive.Comment,
					"want: multi-owner error %s/%s %s/%[1]s/main.tf\nedge: owns %[1]s/%[4]s\n", kind, same, cloud,
					other)
			}
			runCase(t, archive)
		})
	}
}
