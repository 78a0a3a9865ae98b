package convention

import (
	"slices"
	"strings"
	"unicode"
)

var (
	scratchWords = []string{"cache", "scratch", "tmp", "lock", "locks"}
	trialWords   = []string{"poc", "prototype", "playground", "workshop", "tutorial"}
	// fillerWords end a name without saying what the resource is for.
	fillerWords = []string{"pvc", "claim", "volume", "disk", "bucket", "table"}
	// lesserEnvironments leaves out those that are also topics, such as integration.
	lesserEnvironments = []string{"dev", "staging", "qa", "uat", "sandbox", "ephemeral"}
)

// IsScratch recognises the name of a cache, a lock or scratch space. It goes by the last word that tells
// anything: cache-settings is no cache.
func IsScratch(name string) bool {
	for _, word := range slices.Backward(wordsOf(name)) {
		if !slices.Contains(fillerWords, word) && EnvironmentIn(word) == "" {
			return slices.Contains(scratchWords, word)
		}
	}
	return false
}

// EndsInLesserEnvironment looks at the end only, since dev-portal may well be production. So may
// a domain that ends in .dev.
func EndsInLesserEnvironment(name string) bool {
	words := wordsOf(name)
	return len(words) > 1 && slices.Contains(lesserEnvironments, EnvironmentIn(words[len(words)-1])) &&
		!slices.ContainsFunc(words, IsProduction) && !strings.Contains(name, ".")
}

// IsTrial recognises the path of a trial or an exercise, such as workshops/storage.
func IsTrial(path string) bool {
	return slices.ContainsFunc(wordsOf(path), func(word string) bool {
		return slices.Contains(trialWords, strings.TrimSuffix(word, "s"))
	})
}

var (
	storeWords = strings.Fields(
		`rds aurora db database postgres postgresql mysql mariadb mssql sql cloudsql dynamodb docdb
		documentdb neptune redshift spanner bigtable bigquery cosmosdb mongo mongodb s3 bucket gcs storage efs ebs
		elasticache redis opensearch elasticsearch kafka msk kms ecr eks gke aks
		alloydb filestore firestore memorystore memorydb fsx keyvault storageaccount dbforpostgresql dbformysql
		managedcluster containerregistry`)
	accessoryWords = strings.Fields(
		`iam irsa role policy policies notification object alarm alarms monitoring proxy option
		parameter subnet security user csi driver addon addons auth node karpenter identity fargate
		binary hub fleet asm acm`)
)

// SuggestsStore reports whether the path of a module's source is that of a data store, as in
// rds-aurora/aws, and not of something that goes with one, as in rds-proxy/aws.
func SuggestsStore(path string) bool {
	path = strings.ReplaceAll(strings.ToLower(path), "kubernetes-engine", "gke")
	words := strings.FieldsFunc(path, func(r rune) bool {
		return isNoLetter(r) && !unicode.IsDigit(r)
	})
	among := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	return among(storeWords) && !among(accessoryWords)
}

// AsksForVolume reports whether a chart's value of that name switches on or describes a volume claim.
func AsksForVolume(key string) bool {
	return slices.Contains([]string{"persistence", "persistentvolume", "persistentvolumeclaim", "pvc", "datastorage",
		"volumeclaimtemplate", "volumeclaimtemplates", "storagespec"}, strings.ToLower(key))
}

// IsOperator recognises the name or image of a workload that runs an operator, as in "host-operator".
func IsOperator(name string) bool {
	return slices.Contains(wordsOf(name), "operator") || strings.HasSuffix(name, "controller-manager")
}
