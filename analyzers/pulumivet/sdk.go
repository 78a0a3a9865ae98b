package pulumivet

import (
	"go/types"
	"slices"
	"strings"
)

// isSDK recognises the packages pulumi and pulumix, in any major version.
func isSDK(pkg *types.Package) bool {
	return pkg != nil && strings.HasPrefix(pkg.Path(), "github.com/pulumi/pulumi/sdk/") &&
		slices.Contains([]string{"pulumi", "pulumix", "internal"}, pkg.Name())
}

func isFromSDK(object types.Object, names ...string) bool {
	return object != nil && isSDK(object.Pkg()) && slices.Contains(names, object.Name())
}

func isApply(callee types.Object) bool {
	return callee != nil && isSDK(callee.Pkg()) && strings.HasPrefix(callee.Name(), "Apply")
}

func isSDKType(t types.Type, name string) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return ok && isFromSDK(named.Obj(), name)
}

func takesContext(function types.Type) bool {
	signature, ok := function.(*types.Signature)
	return ok && slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool {
		return isSDKType(v.Type(), "Context")
	})
}

func takesResourceOptions(function *types.Func) bool {
	parameters := function.Signature().Params()
	options, ok := parameters.At(parameters.Len() - 1).Type().(*types.Slice)
	return ok && isSDKType(options.Elem(), "ResourceOption")
}
