package workspace

import (
	"errors"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/argocd"
	"github.com/ownlint/ownlint/internal/parsers/arm"
	"github.com/ownlint/ownlint/internal/parsers/cloudformation"
	"github.com/ownlint/ownlint/internal/parsers/controllers"
	"github.com/ownlint/ownlint/internal/parsers/crossplane"
	"github.com/ownlint/ownlint/internal/parsers/flux"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/helmfile"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	"github.com/ownlint/ownlint/internal/parsers/operators"
	"github.com/ownlint/ownlint/internal/parsers/pulumi"
	"github.com/ownlint/ownlint/internal/parsers/tanka"
	"github.com/ownlint/ownlint/internal/parsers/terraform"
	"github.com/ownlint/ownlint/internal/parsers/unread"
	"github.com/ownlint/ownlint/internal/source"
)

// engines is the one place that lists the parsers.
var engines = []load.Engine{
	terraform.Engine, pulumi.Engine, cloudformation.Engine, arm.Engine,
	kube.Engine, helm.Engine, kustomize.Engine, helmfile.Engine, tanka.Engine,
	argocd.Engine, flux.Engine, crossplane.Engine, operators.Engine, controllers.Engine,
	unread.Engine,
}

// checkPlan makes sure that a file named with --plan is one that some engine will read.
func checkPlan(tree *source.Tree, name string) error {
	text, err := tree.Read(name)
	if err != nil {
		return err
	}
	if !terraform.IsPlan(text) && !pulumi.IsPreview(text) {
		return errors.New("it is not the whole output of terraform show -json or pulumi preview --json")
	}
	return nil
}
