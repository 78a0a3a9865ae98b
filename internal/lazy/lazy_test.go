package lazy

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestRegexpCompilesOnce(t *testing.T) {
	digits := Regexp(`\d+`)
	first, second := digits(), digits()
	if first != second || first.FindString("a12b") != "12" {
		t.Errorf("got %v and %v, want one expression that finds digits", first, second)
	}
}

// A broken expression would otherwise stay hidden until some input needed it.
func TestEveryExpressionInTheProjectCompiles(t *testing.T) {
	files, checked := token.NewFileSet(), 0
	check := func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || types.ExprString(call.Fun) != "lazy.Regexp" {
			return true
		}
		checked++
		argument, err := types.Eval(files, nil, token.NoPos, types.ExprString(call.Args[0]))
		if err == nil {
			_, err = regexp.Compile(constant.StringVal(argument.Value))
		}
		if err != nil {
			t.Errorf("%s: want a valid expression made of literals: %v", files.Position(call.Pos()), err)
		}
		return false
	}
	for _, folder := range []string{"..", "../../analyzers"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err == nil {
				ast.Inspect(file, check)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked == 0 {
		t.Error("found no call of lazy.Regexp")
	}
}
