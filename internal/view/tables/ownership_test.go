package tables

import (
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/graphtest"
	"github.com/ownlint/ownlint/internal/view"
)

func TestOwnershipRows(t *testing.T) {
	selection := graphtest.Platform(1).WithMarkup().Select(t, view.Filter{})
	for level, wants := range map[view.Level][]string{
		view.UnitLevel: {
			"| infra/storage | Terraform | substrate | platform | unknown | no | yes, 1 of 1 resource; **with " +
				"data: aws_s3_bucket/ledger** | nothing |",
			"| no | no | aws_vpc/prod to apps/billing, which mutates it<br>aws_vpc/prod to services/service-0 |",
			`| &#60;/script&#62;&#60;b&#62;"x"&#38;amp;\\N\|\*y\*\]\\ | Helm |`,
		},
		view.ResourceLevel: {"| aws_vpc | Terraform | substrate |", "| ConfigMap | Flux | runtime |"},
		view.LayerLevel: {
			"| 3 units | Terraform | substrate |", "| 1 unit | Flux | control-plane | unknown | its cluster | yes |",
		},
	} {
		var out strings.Builder
		if err := Ownership(&out, selection, level); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("no %s in\n%s", want, &out)
			}
		}
	}
}
