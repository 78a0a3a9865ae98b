package catalog

import (
	"embed"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/value"
)

//go:embed data/*.yaml data/types
var catalogFiles embed.FS

// The schema tables are embedded as strings so that a run reads them in place.
var (
	//go:embed data/schema/aws.tsv
	awsSchema table
	//go:embed data/schema/google.tsv
	googleSchema table
	//go:embed data/schema/azurerm.tsv
	azureSchema table

	schemas = []table{awsSchema, googleSchema, azureSchema}
)

// mustRead reads an embedded file. A fault in one is a bug, which the tests catch.
func mustRead(name string) []byte {
	data, err := catalogFiles.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return data
}

func mustDecode[T any](name string) (facts T) {
	if err := value.Decode(name, mustRead(name), &facts); err != nil {
		panic(err)
	}
	return facts
}

// The columns of the schema tables, in order.
const (
	columnType = iota
	columnIdentityKind
	columnIdentity
	columnScope
	columnCandidateName
	columnTags
	columnRegional
	_ // the names of guard attributes, which help in writing data/types
	columnForceNew
	columnAliasOf
	columnPulumiTokens
	columnPulumiIdentity
	columnCrossplaneKinds
	columnCrossplaneName
	columnConnectorKind
	columnConnectorName
	columnCloudFormationType
	columnCloudFormationIdentity
	columnCloudFormationCreateOnly
	columnACKKind
	columnACKIdentity
	columnARMType
)

// A schemaRow is one line of a schema table. Rows are split only when they are used.
type schemaRow string

func (r schemaRow) cell(column int) string {
	rest := string(r)
	for range column {
		_, rest, _ = strings.Cut(rest, "\t")
	}
	cell, _, _ := strings.Cut(rest, "\t")
	return cell
}

func (r schemaRow) list(column int) []string {
	if cell := r.cell(column); cell != "" {
		return strings.Split(cell, ",")
	}
	return nil
}

// schemaRows yields every type with its row.
func schemaRows(yield func(string, schemaRow) bool) {
	for _, schema := range schemas {
		for row := range rowsIn(schema.body()) {
			if !yield(row.cell(columnType), row) {
				return
			}
		}
	}
}

// schemaScopes maps the tables' words for scope to those of [TypeFacts].
var schemaScopes = map[string]string{
	"global": ScopeGlobal, "account": ScopeAccount, "project": ScopeAccount, "subscription": ScopeAccount,
	"region": ScopeRegion, "location": ScopeRegion, "resource_group": ScopeResourceGroup,
}

func (r schemaRow) facts() TypeFacts {
	facts := TypeFacts{
		Identity: r.list(columnIdentity),
		Assigned: r.cell(columnIdentityKind) != "named",
		Scope:    schemaScopes[r.cell(columnScope)],
		FoundBy:  r.cell(columnCandidateName),
		Tags:     r.cell(columnTags),
		Replace:  r.list(columnForceNew),
	}
	if facts.Scope == "" {
		facts.Scope = ScopeParent
	}
	return facts
}

// A Dialect is an engine's way of naming resource types.
type Dialect int

// The dialects, each with an example of a name.
const (
	Pulumi          Dialect = columnPulumiTokens       // aws:iam/role:Role
	Crossplane      Dialect = columnCrossplaneKinds    // iam.aws.upbound.io/Role
	ConfigConnector Dialect = columnConnectorKind      // pubsub.cnrm.cloud.google.com/PubSubTopic
	CloudFormation  Dialect = columnCloudFormationType // AWS::IAM::Role
	ACK             Dialect = columnACKKind            // iam.services.k8s.aws/Role
	ARM             Dialect = columnARMType            // Microsoft.Storage/storageAccounts
)

// A Spelling is how one dialect names a type and its identity.
type Spelling struct {
	Names []string
	// Identity follows the order of the schema's identity attributes, which IdentityOf repeats.
	Identity, IdentityOf []string
	// NameAttribute is the attribute that the object's name or external name supplies.
	NameAttribute string
	// CreateOnly lists the attributes that cannot change in place, where the dialect has its own list.
	CreateOnly []string
}

var dialectColumns = map[Dialect]struct{ identity, name, createOnly int }{
	Pulumi:          {identity: columnPulumiIdentity},
	Crossplane:      {name: columnCrossplaneName},
	ConfigConnector: {name: columnConnectorName},
	CloudFormation:  {identity: columnCloudFormationIdentity, createOnly: columnCloudFormationCreateOnly},
	ACK:             {identity: columnACKIdentity},
}

func (r schemaRow) spelling(dialect Dialect) Spelling {
	spelling := Spelling{Names: r.list(int(dialect)), IdentityOf: r.list(columnIdentity)}
	columns := dialectColumns[dialect]
	if columns.identity != 0 {
		spelling.Identity = r.list(columns.identity)
	}
	if columns.name != 0 {
		spelling.NameAttribute = r.cell(columns.name)
	}
	if columns.createOnly != 0 {
		spelling.CreateOnly = r.list(columns.createOnly)
	}
	return spelling
}

var dialectIndexes = func() map[Dialect]func() map[string]string {
	indexes := map[Dialect]func() map[string]string{}
	for _, dialect := range []Dialect{Pulumi, Crossplane, ConfigConnector, CloudFormation, ACK, ARM} {
		indexes[dialect] = sync.OnceValue(func() map[string]string { return indexDialect(dialect) })
	}
	return indexes
}()

// indexDialect gives a name that several types share to the shortest, which is the main one.
func indexDialect(dialect Dialect) map[string]string {
	index := map[string]string{}
	for name, row := range schemaRows {
		for _, foreign := range row.list(int(dialect)) {
			foreign = strings.ToLower(foreign)
			if held, taken := index[foreign]; !taken || len(name) < len(held) || len(name) == len(held) && name < held {
				index[foreign] = name
			}
		}
	}
	return index
}
