package pulumi

import (
	"strings"
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

// Each row is a Terraform type with its name, then the same in each Pulumi package that has it.
// aws-native stands for CloudFormation too, whose translation it uses.
const namesakes = `
aws_s3_bucket bucket  aws:s3/bucketV2:BucketV2 bucket  aws-native:s3:Bucket bucketName
aws_iam_role name  aws:iam/role:Role name  aws-native:iam:Role roleName
aws_iam_user name  aws:iam/user:User name  aws-native:iam:User userName
aws_iam_policy name  aws:iam/policy:Policy name  aws-native:iam:ManagedPolicy managedPolicyName
aws_sqs_queue name  aws:sqs/queue:Queue name  aws-native:sqs:Queue queueName
aws_sns_topic name  aws:sns/topic:Topic name  aws-native:sns:Topic topicName
aws_dynamodb_table name  aws:dynamodb/table:Table name  aws-native:dynamodb:Table tableName  aws-native:dynamodb:GlobalTable tableName
aws_db_instance identifier  aws:rds/instance:Instance identifier  aws-native:rds:DbInstance dbInstanceIdentifier
aws_rds_cluster cluster_identifier  aws:rds/cluster:Cluster clusterIdentifier  aws-native:rds:DbCluster dbClusterIdentifier
aws_lambda_function function_name  aws:lambda/function:Function name  aws-native:lambda:Function functionName
aws_ecr_repository name  aws:ecr/repository:Repository name  aws-native:ecr:Repository repositoryName
aws_eks_cluster name  aws:eks/cluster:Cluster name  aws-native:eks:Cluster name
aws_ecs_cluster name  aws:ecs/cluster:Cluster name  aws-native:ecs:Cluster clusterName
aws_cloudwatch_log_group name  aws:cloudwatch/logGroup:LogGroup name  aws-native:logs:LogGroup logGroupName
aws_secretsmanager_secret name  aws:secretsmanager/secret:Secret name  aws-native:secretsmanager:Secret name
aws_ssm_parameter name  aws:ssm/parameter:Parameter name  aws-native:ssm:Parameter name
aws_kms_alias name  aws:kms/alias:Alias name  aws-native:kms:Alias aliasName
aws_lb name  aws:lb/loadBalancer:LoadBalancer name  aws-native:elasticloadbalancingv2:LoadBalancer name
google_storage_bucket name  gcp:storage/bucket:Bucket name
google_pubsub_topic name  gcp:pubsub/topic:Topic name
google_service_account account_id  gcp:serviceaccount/account:Account accountId
google_sql_database_instance name  gcp:sql/databaseInstance:DatabaseInstance name
google_compute_network name  gcp:compute/network:Network name
google_bigquery_dataset dataset_id  gcp:bigquery/dataset:Dataset datasetId
google_container_cluster name  gcp:container/cluster:Cluster name
azurerm_resource_group name  azure:core/resourceGroup:ResourceGroup name  azure-native:resources:ResourceGroup resourceGroupName
azurerm_storage_account name  azure:storage/account:Account name  azure-native:storage:StorageAccount accountName
azurerm_key_vault name  azure:keyvault/keyVault:KeyVault name  azure-native:keyvault:Vault vaultName
azurerm_virtual_network name  azure:network/virtualNetwork:VirtualNetwork name  azure-native:network:VirtualNetwork virtualNetworkName
azurerm_kubernetes_cluster name  azure:containerservice/kubernetesCluster:KubernetesCluster name  azure-native:containerservice:ManagedCluster resourceName
azurerm_container_registry name  azure:containerservice/registry:Registry name  azure-native:containerregistry:Registry registryName
`

func TestEqualNamesMeetTerraformsAndOthersDoNot(t *testing.T) {
	types := catalog.New(nil)
	identify := func(origin string, common *catalog.Type, attributes cloud.Attributes) graph.Key {
		return cloud.Identify(types, &cloud.Resource{
			Type: common, Attributes: attributes, Origin: origin, Unit: origin, Account: graph.Literal("main"),
			Region: graph.Literal("west"),
		})
	}
	shared := value.FromNative(map[string]string{
		"resource_group_name": "group", "resourceGroupName": "group", "location": "west",
	})
	for row := range strings.Lines(strings.TrimSpace(namesakes)) {
		cells := strings.Fields(row)
		want := identify("terraform", types.Type(cells[0]), cloud.Snake{
			Value: shared.With(value.NewString("orders"), cells[1]),
		})
		for i := 2; i < len(cells); i += 2 {
			translated := translate(types, cells[i])
			for name, wanted := range map[string]graph.Verdict{"orders": graph.Same, "carts": graph.Different} {
				got := identify("pulumi", translated.common,
					translated.read(shared.With(value.NewString(name), cells[i+1])))
				if verdict, _ := got.Compare(want); verdict != wanted {
					t.Errorf("%s named %s is %s, and Terraform's is %s", cells[i], name, got.ID(), want.ID())
				}
			}
		}
	}
}
