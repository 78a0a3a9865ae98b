package config

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// IsFile reports whether the engines read a file as configuration.
func IsFile(file string) bool {
	name := strings.TrimSuffix(path.Base(file), ".json")
	return (strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tofu")) && name[0] != '.'
}

// UsesWorkspace reports whether a file's text asks for the workspace's name.
func UsesWorkspace(text []byte) bool {
	return bytes.Contains(text, []byte("workspace")) && // its first letter is rare, which makes it quick to look for
		(bytes.Contains(text, []byte("terraform.workspace")) || bytes.Contains(text, []byte("tofu.workspace")))
}

func stemOf(name string) string {
	name = strings.TrimSuffix(path.Base(name), ".json")
	return strings.TrimSuffix(name, path.Ext(name))
}

// Files returns the configuration files of a folder. x.tofu hides x.tf.
func Files(r *load.Reader, dir string) []string {
	entries := r.List(dir)
	if len(entries) == 0 {
		entries = r.ListAll(dir) // an installed module, all of which git ignores
	}
	var files []string
	for _, entry := range entries {
		if !entry.Dir && IsFile(entry.Name) {
			files = append(files, path.Join(dir, entry.Name))
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		name, isJSON := strings.CutSuffix(file, ".json")
		twin, isTF := strings.CutSuffix(name, ".tf")
		twin += ".tofu"
		if isJSON {
			twin += ".json"
		}
		_, hidden := slices.BinarySearch(files, twin)
		return isTF && hidden
	})
}

// Folder asks for the module in a folder.
type Folder string

// Answer implements load.Query.
func (f Folder) Answer(r *load.Reader) *Module { return Build(Read(r, Files(r, string(f))...)) }

// Assignments is the content of a file of variables or backend settings.
type Assignments struct {
	// Body is nil when the file could not be read, and Gap says why.
	Body *hclsyntax.Body
	Gap  *graph.Gap
}

// AssignmentFile asks for the assignments in a file, in HCL or JSON.
type AssignmentFile string

// Answer implements load.Query.
func (f AssignmentFile) Answer(r *load.Reader) (read Assignments) {
	switch source := Read(r, string(f))[0]; {
	case source.Gap != nil:
		read.Gap = source.Gap
	case path.Ext(source.Name) == ".json":
		read.Body, read.Gap = parseJSONValues(source.Text, source.At)
	default:
		read.Body, read.Gap = lang.Parse(source.Text, source.At)
	}
	return read
}

// VarFile asks for the assignments in a file that holds only constants, as a .tfvars file does.
type VarFile string

// Constants is the answer to [VarFile]. Body is nil when the file could not be read.
type Constants struct {
	Body *hclsyntax.Body
	Gaps []graph.Gap
}

// Answer implements load.Query. A value without its quotes, as in password = hunter(2), parses as a reference or a
// call. It is made unknown here, so that its text reaches no gap and no symbol.
func (f VarFile) Answer(r *load.Reader) Constants {
	read := AssignmentFile(f).Answer(r)
	if read.Gap != nil {
		return Constants{Gaps: []graph.Gap{*read.Gap}}
	}
	constants := Constants{Body: read.Body}
	for _, name := range slices.Sorted(maps.Keys(read.Body.Attributes)) {
		if attribute := read.Body.Attributes[name]; !isConstant(attribute.Expr) {
			attribute.Expr = &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: attribute.NameRange}
			constants.Gaps = append(constants.Gaps, graph.Gap{
				At: lang.Place(attribute.NameRange), Cause: "value in a var file is not a constant",
				Fix: "put text in quotes",
			})
		}
	}
	return constants
}

func isConstant(expr hclsyntax.Expression) bool {
	calls := false
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		_, isCall := node.(*hclsyntax.FunctionCallExpr)
		calls = calls || isCall
		return nil
	})
	return !calls && len(expr.Variables()) == 0
}

// Constant parses the text of one value. It is unknown unless that is a constant.
func Constant(text string) hclsyntax.Expression {
	if body, _ := lang.Parse([]byte("value = "+text+"\n"), graph.File("")); body != nil {
		if expr := body.Attributes["value"].Expr; isConstant(expr) {
			return expr
		}
	}
	return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal}
}
