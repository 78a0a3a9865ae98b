package syntax

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

const deploymentType = "Microsoft.Resources/deployments"

// ParseJSON reads an ARM template or a parameter file.
func ParseJSON(text []byte) (*Template, *Error) {
	document, err := ParseDocument(text)
	if err != nil {
		return newTemplate(), err
	}
	if get(document, "resources") == nil && get(document, "functions") == nil && get(document, "variables") == nil {
		return parameterFile(document), nil
	}
	return jsonTemplate(document), nil
}

// Secret stands for a value that Azure takes from a key vault.
var Secret Expr = &Literal{value.NewSecret()}

// parameterFile takes values as they are, since Azure evaluates no expression in them.
func parameterFile(document *value.Value) *Template {
	t := newTemplate()
	t.IsJSON = true
	for name, entry := range get(document, "parameters").Or(document).Fields() {
		if given := get(entry, "value"); given != nil {
			t.Params[strings.ToLower(name)] = &Param{Name: name, Value: &Literal{given}}
		} else if get(entry, "reference") != nil {
			t.Params[strings.ToLower(name)] = &Param{Name: name, Value: Secret}
		}
	}
	return t
}

func jsonTemplate(document *value.Value) *Template {
	t, c := newTemplate(), converter{}
	t.IsJSON = true
	schema := strings.ToLower(get(document, "$schema").Raw())
	for _, scope := range []string{Subscription, ManagementGroup, Tenant} {
		if strings.Contains(schema, strings.ToLower(scope)+"deploymenttemplate") {
			t.TargetScope = scope
		}
	}
	for name, entry := range get(document, "definitions").Fields() {
		t.Types[name] = jsonType(entry)
	}
	for name, entry := range get(document, "parameters").Fields() {
		t.Params[strings.ToLower(name)] = &Param{name, jsonType(entry), c.convert(get(entry, "defaultValue"))}
	}
	for _, field := range c.object(get(document, "variables")).Fields {
		t.Variables[strings.ToLower(Constant(field.Key))] = field.Value
	}
	for name, entry := range get(document, "outputs").Fields() {
		output := &Param{name, jsonType(entry), c.convert(get(entry, "value"))}
		if spec := get(entry, "copy"); spec != nil {
			output.Value = c.copied(spec)
		}
		t.Outputs[strings.ToLower(name)] = output
	}
	for _, namespace := range get(document, "functions").Items() {
		for name, member := range get(namespace, "members").Fields() {
			t.Functions[strings.ToLower(get(namespace, "namespace").Raw()+"."+name)] = jsonFunction(member)
		}
	}
	t.Resources = jsonResources(get(document, "resources"))
	return t
}

func jsonFunction(member *value.Value) *Lambda {
	function := &Lambda{Body: converter{inFunction: true}.convert(get(member, "output", "value"))}
	for _, param := range get(member, "parameters").Items() {
		function.Params = append(function.Params, argumentName(get(param, "name").Raw()))
	}
	return function
}

func jsonType(entry *value.Value) *Type {
	kind := strings.ToLower(get(entry, "type").Raw())
	t := &Type{
		Secure: strings.HasPrefix(kind, "secure"), Text: strings.HasSuffix(kind, "string"),
		Nullable: get(entry, "nullable").IsTrue(), Fields: map[string]*Type{},
	}
	if name, ok := strings.CutPrefix(get(entry, "$ref").Raw(), "#/definitions/"); ok {
		t.Name = strings.Split(strings.ReplaceAll(name, "/properties/", "/"), "/")
	}
	for name, property := range get(entry, "properties").Fields() {
		t.Fields[name] = jsonType(property)
	}
	if rest := get(entry, "items").Or(get(entry, "additionalProperties")); rest.Kind() == value.Map {
		t.Rest = jsonType(rest)
	}
	for _, item := range get(entry, "prefixItems").Items() {
		t.AnyOf = append(t.AnyOf, &Type{Rest: jsonType(item)})
	}
	for _, member := range get(entry, "discriminator", "mapping").Fields() {
		t.AnyOf = append(t.AnyOf, jsonType(member))
	}
	return t
}

// jsonResources takes a list, or the map of language version 2.0.
func jsonResources(all *value.Value) (resources []*Resource) {
	counts := map[string]int{}
	for _, entry := range all.Items() {
		r := jsonResource("", entry)
		r.Label = labelOf(entry)
		counts[r.Label]++
		if count := counts[r.Label]; count > 1 {
			r.Label += "#" + strconv.Itoa(count)
		}
		resources = append(resources, r)
	}
	for symbol, entry := range all.Fields() {
		resources = append(resources, jsonResource(symbol, entry))
	}
	return resources
}

var nameHint = regexp.MustCompile(`^([\w-]+)$|(?:variables|parameters)\('([\w-]+)'\)`)

// labelOf gives sites/adminAppName for a site whose name is that variable, or ends in it.
func labelOf(entry *value.Value) string {
	label := "resource"
	if kind := get(entry, "type").Raw(); kind != "" && !strings.HasPrefix(kind, "[") {
		label = path.Base(kind)
	}
	if hints := nameHint.FindAllStringSubmatch(get(entry, "name").Raw(), -1); hints != nil {
		last := hints[len(hints)-1]
		label += "/" + last[1] + last[2]
	}
	return label
}

func jsonResource(symbol string, entry *value.Value) *Resource {
	c, kind := converter{}, get(entry, "type")
	at := kind.Or(entry).In("")
	r := &Resource{
		Pos: Pos{Line: at.Line, Column: at.Column}, Symbol: symbol, Type: c.convert(kind),
		APIVersion: c.convert(get(entry, "apiVersion")), Existing: get(entry, "existing").IsTrue(),
		OnlyIfAbsent: get(entry, "@options", "onlyIfNotExists") != nil, Condition: c.convert(get(entry, "condition")),
		Children: jsonResources(get(entry, "resources")),
	}
	if entry.Line() < r.Line {
		r.Top = entry.Line()
	}
	if spec := get(entry, "copy"); spec.Kind() == value.Map {
		loop := c.loop(spec)
		loop.Index = CopyIndex("")
		r.Loop = &loop
	}
	if strings.EqualFold(kind.Raw(), deploymentType) && !r.Existing {
		r.Module, r.Body = jsonModule(get(entry, "properties")), c.object(entry, "copy", "resources", "properties")
	} else {
		r.Body = c.object(entry, "copy", "resources", "dependson")
	}
	return r
}

func jsonModule(properties *value.Value) *Module {
	c, link := converter{}, get(properties, "templateLink")
	module := &Module{Path: get(link, "relativePath").Raw(), URI: c.convert(get(link, "uri").Or(get(link, "id")))}
	if inline := get(properties, "template"); inline.Kind() == value.Map {
		module.Inline = jsonTemplate(inline)
		scope := get(properties, "expressionEvaluationOptions", "scope").Raw()
		module.Outer = !strings.EqualFold(scope, "inner") && (scope != "" || get(inline, "languageVersion") == nil)
	}
	given := get(properties, "parameters")
	switch {
	case given.Kind() == value.Map:
		params := &Object{}
		for name, entry := range given.Fields() {
			params.Fields = append(params.Fields, Field{text(name), unwrapped(c.convert(entry))})
		}
		module.Params = params
	case given != nil:
		module.Params = builtin("mapValues", c.convert(given), &Lambda{[]string{"entry"}, unwrapped(&Name{"entry"})})
	case get(properties, "parametersLink") != nil:
		module.Params = &Literal{value.NewUnknown("")}
	}
	return module
}

// unwrapped returns the value in a parameter's entry, which is {"value": ...} or refers to a key vault.
func unwrapped(entry Expr) Expr {
	if object, ok := entry.(*Object); ok {
		return cmp.Or(object.Get("value"), Secret)
	}
	return builtin("if", builtin("contains", entry, text("value")), &Index{Of: entry, Key: text("value")}, Secret)
}
