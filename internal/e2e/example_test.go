package e2e

import (
	"context"
	"fmt"
	"path"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/discover"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// bucketEngine reads files named buckets.yaml, which map an address to the arguments of an S3 bucket.
var bucketEngine = load.Engine{Find: findBuckets}

func findBuckets(r *load.Reader) (found []load.Candidate) {
	for _, file := range r.Inventory() {
		if path.Base(file) == "buckets.yaml" {
			info := load.UnitInfo{Engine: "buckets", Name: file, Path: path.Dir(file), At: graph.File(file)}
			found = append(found, load.Candidate{Spec: load.Spec{UnitInfo: info, Job: bucketFile{file}}})
		}
	}
	return found
}

type bucketFile struct{ File string }

func (b bucketFile) Load(ctx *load.Context) {
	document := ctx.Document(b.File)
	for _, gap := range document.Gaps {
		ctx.Gap(gap)
	}
	for address, arguments := range document.Body.Fields() {
		bucket := &cloud.Resource{
			Type: ctx.Catalog().Type("aws_s3_bucket"), Attributes: cloud.Snake{Value: arguments},
			Unit: ctx.Unit.ID, Origin: ctx.Unit.ID + " " + address,
			Account: ctx.Symbol("account"), Region: ctx.Symbol("region"),
		}
		cloud.Declare(ctx, bucket, graph.Edge{Address: address, Locations: []graph.Location{arguments.In(b.File)}})
	}
}

func Example_engine() {
	dir := "testdata/buckets"
	tree, _ := source.Open([]source.Mount{{Path: ".", Dir: dir}})
	config := &rules.Config{}
	session := load.NewSession(context.Background(), load.Inputs{
		Tree: tree, Config: config, Catalog: catalog.New(nil), Roots: []string{"."},
		Engines: []load.Engine{bucketEngine},
	})
	results, _ := discover.Run(context.Background(), session, func() {})
	for _, edge := range discover.Join(results, config).Edges() {
		fmt.Println(edge.Unit, edge.Verb, edge.Resource())
	}
	// Output: buckets:buckets.yaml owns aws_s3_bucket/acme-media
}
