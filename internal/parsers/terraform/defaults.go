package terraform

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// hasOnlyBackend recognises a variant whose variables must come from outside the repository.
func (v variant) hasOnlyBackend() bool { return len(v.BackendFiles) > 0 && len(v.VarFiles) == 0 }

// overriddenDefaults makes unknown the defaults that cannot be meant for such a variant: empty text, and
// text that names an environment other than its own.
func (ev *evaluator) overriddenDefaults(v variant) inputSource {
	return func(name string) *lang.Value {
		declared := ev.root.config.Variables[name]
		if declared == nil {
			return nil
		}
		fallback, isText := declared.Argument("default").(*hclsyntax.TemplateExpr)
		if !isText {
			return nil
		}
		text, _ := ev.root.env.Eval(fallback).Text()
		if named := convention.EnvironmentIn(text); text == "" || named != "" && named != convention.EnvironmentIn(v.Name) {
			return lang.Unknown("")
		}
		return nil
	}
}
