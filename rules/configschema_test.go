package rules

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

var update = flag.Bool("update", false, "write the configuration's JSON Schema")

var configSchemaFile = filepath.Join("..", "docs", "schemas", "config.schema.json")

type schemaNode = map[string]any

// schemaWriter derives the schema from the types that the decoder fills, and from their comments.
type schemaWriter struct{ comments map[string]string }

func readComments(t *testing.T) map[string]string {
	t.Helper()
	comments := map[string]string{}
	names, _ := filepath.Glob("*.go")
	facts, _ := filepath.Glob("../internal/catalog/*.go")
	for _, name := range append(names, facts...) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				addFieldComments(comments, spec)
			}
		}
	}
	return comments
}

func addFieldComments(comments map[string]string, spec *ast.TypeSpec) {
	if structure, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range structure.Fields.List {
			for _, name := range field.Names {
				comments[spec.Name.Name+"."+name.Name] = strings.Join(strings.Fields(field.Doc.Text()), " ")
			}
		}
	}
}

// scalarSchema allows numbers, since an account id is text however it is typed.
func scalarSchema() schemaNode { return schemaNode{"type": []string{"string", "number", "boolean"}} }

func (w schemaWriter) of(t reflect.Type) schemaNode {
	switch t {
	case reflect.TypeFor[map[string]value.Located](): // the levels of rules
		levels := schemaNode{"enum": []any{"error", "warning", "off", false}}
		return schemaNode{"type": []string{"object", "null"}, "additionalProperties": levels}
	case reflect.TypeFor[value.Located]():
		return scalarSchema()
	case reflect.TypeFor[value.Words]():
		return schemaNode{"type": []string{"string", "array", "object"}}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return w.of(t.Elem())
	case reflect.Struct:
		return schemaNode{"type": "object", "properties": w.properties(t), "additionalProperties": false}
	case reflect.Map:
		return schemaNode{"type": []string{"object", "null"}, "additionalProperties": w.of(t.Elem())}
	case reflect.Slice:
		if t.Elem().Kind() == reflect.String {
			return schemaNode{"type": []string{"array", "string", "null"}, "items": scalarSchema()}
		}
		return schemaNode{"type": []string{"array", "null"}, "items": w.of(t.Elem())}
	case reflect.Bool:
		return schemaNode{"type": "boolean"}
	case reflect.Int:
		return schemaNode{"type": "integer"}
	default:
		return scalarSchema()
	}
}

func (w schemaWriter) properties(t reflect.Type) schemaNode {
	properties := schemaNode{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if field.Anonymous {
			for key, property := range w.properties(field.Type) {
				properties[key] = property
			}
		} else if name != "" {
			property := w.of(field.Type)
			if comment := w.comments[t.Name()+"."+field.Name]; comment != "" {
				property["description"] = comment
			}
			if t == reflect.TypeFor[Layer]() && name == "engines" {
				property["items"] = schemaNode{"enum": catalog.EngineNames()}
			}
			properties[name] = property
		}
	}
	return properties
}

func TestConfigSchemaIsCurrent(t *testing.T) {
	schema := schemaWriter{readComments(t)}.of(reflect.TypeFor[Config]())
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "ownlint configuration"
	want, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(configSchemaFile, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(configSchemaFile); !bytes.Equal(got, want) {
		t.Error("docs/schemas/config.schema.json is out of date; run make docs")
	}
}

func TestConfigSchemaAgreesWithParse(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(configSchemaFile)
	if err != nil {
		t.Fatal(err)
	}
	everyKey, err := os.ReadFile(filepath.Join("..", "testdata", "stored", "config-v1.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		string(everyKey):                                     true,
		"units: [{path: a, account: 1234}]":                  true,
		"layer: []":                                          false,
		"units: [{path: a, acount: x}]":                      false,
		"rules: {multi-owner: loud}":                         false,
		"layers: [{name: a, paths: [a], engines: [puppet]}]": false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		_, parseErr := Parse(ConfigName, []byte(text))
		if schemaErr := schema.Validate(document); (parseErr == nil) != valid || (schemaErr == nil) != valid {
			t.Errorf("%s\nshould be valid: %t\nParse: %v\nschema: %v", text, valid, parseErr, schemaErr)
		}
	}
}
