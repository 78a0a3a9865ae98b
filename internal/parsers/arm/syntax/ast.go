// Package syntax parses Bicep and ARM JSON into one tree. Bicep's operators become the ARM functions that they
// compile to, and JSON's copy loops become Bicep's for.
package syntax

import (
	"fmt"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// A Pos is a place in a file. Top is the first line of a declaration that begins above Line.
type Pos struct{ Line, Column, Top int }

// An Error says where and why a file does not parse. It never quotes a value.
type Error struct {
	Pos
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// The values of [Template.TargetScope].
const (
	ResourceGroup   = "resourceGroup"
	Subscription    = "subscription"
	ManagementGroup = "managementGroup"
	Tenant          = "tenant"
)

// A Template is a template or a parameter file, in either syntax.
type Template struct {
	// IsJSON is true for the syntax in which names ignore letter case.
	IsJSON      bool
	TargetScope string
	// Using and Extends are the files that a .bicepparam file names.
	Using, Extends string
	// Params is keyed in lower case, as Azure matches a parameter to its value in any case.
	Params    map[string]*Param
	Variables map[string]Expr
	Outputs   map[string]*Param
	Functions map[string]*Lambda
	Types     map[string]*Type
	Imports   map[string]Import
	Resources []*Resource
}

func newTemplate() *Template {
	return &Template{
		TargetScope: ResourceGroup, Params: map[string]*Param{}, Variables: map[string]Expr{},
		Outputs: map[string]*Param{}, Functions: map[string]*Lambda{}, Types: map[string]*Type{},
		Imports: map[string]Import{},
	}
}

// Key returns the key under which the template holds a variable or function.
func (t *Template) Key(name string) string {
	if t.IsJSON {
		return strings.ToLower(name)
	}
	return name
}

// A Param is a parameter or an output. Value is the default, or what a parameter file or an output assigns.
type Param struct {
	Name  string
	Type  *Type
	Value Expr
}

// A Type holds what evaluation needs of a type: whether a value may be left out, and which parts are secret.
type Type struct {
	Secure, Nullable bool
	// Text is true for string and for a literal one.
	Text bool
	// Name leads to another type, as {"shared", "login", "password"} does.
	Name   []string
	Fields map[string]*Type
	// Rest is the type of an array's items, or of an object's other properties.
	Rest  *Type
	AnyOf []*Type
}

// An Import gives a local name to a symbol of another file, or to the whole file when Name is empty.
type Import struct {
	Pos
	Path, Name string
}

// A Resource declares a resource, a module or a nested deployment.
type Resource struct {
	Pos
	// Symbol is empty in JSON before language version 2.0. Label then tells the declaration from its siblings.
	Symbol, Label    string
	Type, APIVersion Expr
	Existing         bool
	OnlyIfAbsent     bool
	Loop             *Loop
	Condition        Expr
	Body             *Object
	Children         []*Resource
	Module           *Module
}

// A Module says which template a deployment applies: Inline, or the one at Path, or the one at the address URI.
type Module struct {
	Inline *Template
	Path   string
	URI    Expr
	// Outer is true when the inline template's expressions see the caller's parameters and variables.
	Outer bool
	// Params gives an object of plain values.
	Params Expr
}

// An Expr is one of the node types below.
type Expr interface{ expr() }

type (
	// A Literal is a constant.
	Literal struct{ Value *value.Value }
	// A Name refers to a declaration or a loop's variable.
	Name struct{ Name string }
	// A Text is an interpolated string.
	Text struct{ Parts []Expr }
	// A Call applies a function. Receiver is what stands before the dot in Bicep's a.b().
	Call struct {
		Line     int
		Receiver Expr
		Name     string
		Args     []Expr
	}
	// An Index selects a property or an item.
	Index struct {
		Of, Key       Expr
		Safe, FromEnd bool
	}
	// A Child selects a nested resource, as in network::subnet.
	Child struct {
		Of   Expr
		Name string
	}
	// An Object lists properties. One without a key is spread.
	Object struct{ Fields []Field }
	// An Array lists items.
	Array struct{ Items []Expr }
	// A Spread is an item that stands for the items of another array.
	Spread struct{ Of Expr }
	// A For builds an array.
	For struct {
		Loop
		Body Expr
	}
	// A Lambda is a function, named or not.
	Lambda struct {
		Params []string
		Body   Expr
	}
	// An Invalid is a JSON string that is no valid expression.
	Invalid struct{ Error }
)

func (*Literal) expr() {}
func (*Name) expr()    {}
func (*Text) expr()    {}
func (*Call) expr()    {}
func (*Index) expr()   {}
func (*Child) expr()   {}
func (*Object) expr()  {}
func (*Array) expr()   {}
func (*Spread) expr()  {}
func (*For) expr()     {}
func (*Lambda) expr()  {}
func (*Invalid) expr() {}

// A Field is one property of an object.
type Field struct{ Key, Value Expr }

// A Loop binds Item and Index, either of which may be empty, for each item of In.
type Loop struct {
	Item, Index string
	In          Expr
}

// CopyIndex returns the name to which a JSON loop binds its index. A resource's loop also binds that of "".
func CopyIndex(loop string) string { return "copy " + strings.ToLower(loop) }

// Get returns the expression of a property whose key is a constant, in any letter case, or nil.
func (o *Object) Get(key string) Expr {
	for _, field := range o.Fields {
		if strings.EqualFold(Constant(field.Key), key) {
			return field.Value
		}
	}
	return nil
}

// HasConstantKeys reports whether Get sees every property.
func (o *Object) HasConstantKeys() bool {
	for _, field := range o.Fields {
		if _, ok := field.Key.(*Literal); !ok {
			return false
		}
	}
	return true
}

// Constant returns the text of a literal, and "" for any other expression.
func Constant(e Expr) string {
	if literal, ok := e.(*Literal); ok {
		return literal.Value.Raw()
	}
	return ""
}

func text(s string) *Literal { return &Literal{value.NewString(s)} }
