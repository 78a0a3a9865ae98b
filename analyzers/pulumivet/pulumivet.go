// Package pulumivet defines a go/analysis analyzer for Pulumi programs.
//
// A preview tells the truth only when the program declares the same resources on every run. The
// analyzer reports what breaks that: clocks, randomness, network calls, subprocesses, and resources
// that are created inside ApplyT.
//
// The program is every function that takes a *pulumi.Context or calls pulumi.Run, and whatever those
// refer to in their own package. Tests and other code in the package are left alone.
package pulumivet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// Analyzer reports what makes a Pulumi program differ between runs.
var Analyzer = &analysis.Analyzer{
	Name: "pulumivet",
	Doc:  "report clocks, randomness, network calls, subprocesses and resources inside ApplyT in Pulumi programs",
	Run:  run,
}

func run(pass *analysis.Pass) (any, error) {
	if !slices.ContainsFunc(pass.Pkg.Imports(), isSDK) {
		return nil, nil
	}
	p := newProgram(pass)
	var callbacks []ast.Node
	p.reach(p.entries, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if name, found := hazardOf(pass.TypesInfo.Uses[node.Sel]); found != nil {
				p.report(node, found.category, name+" "+found.advice)
			}
		case *ast.CallExpr:
			if isApply(typeutil.Callee(pass.TypesInfo, node)) && len(node.Args) > 0 {
				callbacks = append(callbacks, node.Args[len(node.Args)-1])
			}
		}
	})
	p.reach(callbacks, func(node ast.Node) {
		if call, ok := node.(*ast.CallExpr); ok && p.createsResource(call) {
			p.report(call, "apply", types.ExprString(call.Fun)+
				" creates a resource inside ApplyT, where a preview may not show it; pass the output to it as an input")
		}
	})
	return nil, nil
}

// A program is the part of one package that Pulumi runs.
type program struct {
	pass    *analysis.Pass
	entries []ast.Node
	// bodies holds the code of the package's functions, and the initial values of its variables.
	bodies  map[types.Object]ast.Node
	ignored map[line]bool
}

type line struct {
	file   string
	number int
}

func newProgram(pass *analysis.Pass) *program {
	p := &program{pass: pass, bodies: map[types.Object]ast.Node{}, ignored: map[line]bool{}}
	for _, file := range pass.Files {
		if strings.HasSuffix(p.lineOf(file.Pos()).file, "_test.go") {
			continue
		}
		p.readIgnores(file)
		for _, declaration := range file.Decls {
			p.index(declaration)
		}
	}
	return p
}

func (p *program) index(declaration ast.Decl) {
	info := p.pass.TypesInfo
	function, _ := declaration.(*ast.FuncDecl)
	if function != nil {
		p.bodies[info.Defs[function.Name]] = function
	}
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ValueSpec:
			for _, name := range node.Names {
				if function == nil {
					p.bodies[info.Defs[name]] = node
				}
			}
		case *ast.FuncDecl:
			if takesContext(info.TypeOf(node.Name)) {
				p.entries = append(p.entries, node)
			}
		case *ast.FuncLit:
			if takesContext(info.TypeOf(node)) {
				p.entries = append(p.entries, node)
			}
		case *ast.CallExpr:
			if function != nil && isFromSDK(typeutil.Callee(info, node), "Run", "RunErr") {
				p.entries = append(p.entries, function)
			}
		}
		return true
	})
}

// reach visits once each node of the roots, and of the declarations that they refer to.
func (p *program) reach(roots []ast.Node, visit func(ast.Node)) {
	seen := map[ast.Node]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		ast.Inspect(queue[0], func(node ast.Node) bool {
			if node == nil || seen[node] {
				return false
			}
			seen[node] = true
			visit(node)
			if name, ok := node.(*ast.Ident); ok {
				if body := p.bodyOf(p.pass.TypesInfo.Uses[name]); body != nil {
					queue = append(queue, body)
				}
			}
			return true
		})
	}
}

func (p *program) bodyOf(object types.Object) ast.Node {
	if function, ok := object.(*types.Func); ok {
		return p.bodies[function.Origin()]
	}
	return p.bodies[object]
}

// createsResource leaves a function of this package to the report on what it creates.
func (p *program) createsResource(call *ast.CallExpr) bool {
	callee := typeutil.Callee(p.pass.TypesInfo, call)
	if isFromSDK(callee, "RegisterResource", "RegisterComponentResource", "RegisterRemoteComponentResource") {
		return true
	}
	function, ok := callee.(*types.Func)
	return ok && p.bodyOf(function) == nil && strings.HasPrefix(function.Name(), "New") &&
		takesContext(function.Type()) && takesResourceOptions(function)
}

func (p *program) lineOf(pos token.Pos) line {
	position := p.pass.Fset.Position(pos)
	return line{position.Filename, position.Line}
}

// readIgnores takes comments of the form "ownlint:ignore pulumivet REASON", on or above a line.
func (p *program) readIgnores(file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if words := strings.Fields(strings.TrimPrefix(comment.Text, "//")); len(words) > 2 &&
				words[0] == "ownlint:ignore" && words[1] == p.pass.Analyzer.Name {
				at := p.lineOf(comment.Pos())
				p.ignored[at], p.ignored[line{at.file, at.number + 1}] = true, true
			}
		}
	}
}

func (p *program) report(node ast.Node, category, message string) {
	if !p.ignored[p.lineOf(node.Pos())] {
		p.pass.Report(analysis.Diagnostic{Pos: node.Pos(), End: node.End(), Category: category, Message: message})
	}
}
