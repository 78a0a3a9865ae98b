package cloudformation

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

func loadTemplate(text string) *load.Result {
	const file = "stack.yaml"
	tree, _ := source.Open(nil)
	config := &rules.Config{}
	tree.Attach(file, []byte(text))
	session := load.NewSession(context.Background(), load.Inputs{
		Tree: tree, Config: config, Catalog: catalog.New(config.Catalog),
	})
	s := stacksOf(session.NewReader(), file)[0]
	return session.Load(s.ID(), &load.Spec{UnitInfo: s.UnitInfo, Job: s}, &load.Parent{}, load.NewRegistry(nil))
}

func TestNamesThatDoubleStayShort(t *testing.T) {
	const steps = 60
	text := "Resources:\n  R0: {Type: AWS::S3::Bucket, Properties: {BucketName: a}}\n"
	for i := range steps {
		text += fmt.Sprintf("  R%d: {Type: AWS::S3::Bucket, Properties: {BucketName: !Sub '${R%d}${R%[2]d}'}}\n", i+1,
			i)
	}
	result := loadTemplate(text)
	if len(result.Edges) != steps+1 {
		t.Fatalf("got %d edges and the gaps %v", len(result.Edges), result.Gaps)
	}
	for _, edge := range result.Edges {
		if size := len(edge.Key.Name.Text); size > limits.TemplateTextBytes {
			t.Errorf("the name of %s has %d bytes", edge.Address, size)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	for _, name := range []string{
		"!Sub '${A.Arn}${!x}${'", "!Select [-1, []]", "!If [C]", "!Join", "!Split ['', a]", "!FindInMap [a]",
		"!GetAtt []",
		"!ImportValue {}", "{Fn::Sub: [[], []]}", "!Ref A",
	} {
		f.Add("Conditions: {C: !Not [!Condition C]}\nResources:\n  A:\n    Type: AWS::S3::Bucket\n    " +
			"Properties:\n      BucketName: " + name)
	}
	f.Add("Resources: {A: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: stack.yaml}}, B: 1}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, gap := range loadTemplate(text).Gaps {
			if strings.Contains(gap.Cause, "ownlint failed") {
				t.Error(gap.Reason())
			}
		}
	})
}
