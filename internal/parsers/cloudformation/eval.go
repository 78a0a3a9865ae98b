package cloudformation

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

// call takes an intrinsic function apart, in its long or short form. name is "" for anything else.
func call(v *value.Value) (name string, argument *value.Value) {
	if v.Len() != 1 {
		return "", nil
	}
	for key, item := range v.Fields() {
		if key == "Ref" || strings.HasPrefix(key, "Fn::") || strings.HasPrefix(key, "!") {
			return strings.TrimPrefix(strings.TrimPrefix(key, "Fn::"), "!"), item
		}
	}
	return "", nil
}

func item(list *value.Value, i int) *value.Value {
	if items := list.Items(); i >= 0 && i < len(items) {
		return items[i]
	}
	return nil
}

// eval resolves the functions in a value. AWS::NoValue gives nil.
func (t *template) eval(v *value.Value) *value.Value {
	if name, argument := call(v); name != "" {
		return t.apply(name, argument, v)
	}
	switch v.Kind() {
	case value.List:
		var items []*value.Value
		for _, written := range v.Items() {
			if result := t.eval(written); result != nil {
				items = append(items, result)
			}
		}
		return value.NewList(items...)
	case value.Map:
		return t.evalMap(v)
	default:
		return v
	}
}

func (t *template) evalMap(v *value.Value) *value.Value {
	var fields []value.Field
	open := false
	for key, written := range v.Fields() {
		if strings.HasPrefix(key, "Fn::") {
			open = true
			t.gap(written, graph.Gap{
				Cause: "CloudFormation loop or macro is not expanded", Source: key, Fix: expandFix, ValueOnly: true,
			})
		} else if result := t.eval(written); result != nil {
			fields = append(fields, value.Field{Key: key, Value: result})
		}
	}
	if open {
		return value.NewMap(fields...).Opened()
	}
	return value.NewMap(fields...)
}

// apply gives what it cannot work out a symbol, so that within a template an expression equals itself.
func (t *template) apply(name string, argument, whole *value.Value) *value.Value {
	var result *value.Value
	switch name {
	case "If":
		if test := t.holds(item(argument, 0)); test.is(true) {
			return t.eval(item(argument, 1))
		} else if test.known {
			return t.eval(item(argument, 2))
		}
		t.eval(argument) // for what either branch imports
	case "Ref":
		if argument.Text() == "AWS::NoValue" {
			return nil
		}
		result = t.ref(t.eval(argument).Text())
	case "GetAtt":
		result = t.getAtt(join(value.NewString("."), asList(t.eval(argument))).Text())
	case "Sub":
		result = t.substitute(item(asList(argument), 0).Raw(), t.eval(item(argument, 1)))
	case "ImportValue":
		result = t.importValue(t.eval(argument), whole)
	case "Join", "Split", "Select", "FindInMap":
		result = t.applyToList(name, t.eval(argument))
	case "Base64", "Cidr", "GetAZs", "Length", "ToJsonString":
		t.eval(argument)
	default:
		t.gap(whole, graph.Gap{Cause: "CloudFormation function is not supported", Source: name, ValueOnly: true})
	}
	if result == nil {
		return value.NewUnknown(t.origin + " " + name + " " + whole.Digest())
	}
	return result
}

func (t *template) applyToList(name string, arguments *value.Value) *value.Value {
	first, second := item(arguments, 0), item(arguments, 1)
	switch name {
	case "Join":
		return join(first, second)
	case "Split":
		return split(first, second)
	case "Select":
		if i, err := strconv.Atoi(first.Text()); err == nil {
			return item(second, i)
		}
		return nil
	default:
		third := item(arguments, 2)
		if first.Text() == "" || second.Text() == "" || third.Text() == "" {
			return nil
		}
		if found := t.body.Get("Mappings", first.Text(), second.Text(), third.Text()); found != nil {
			return found
		}
		return item(arguments, 3).Get("DefaultValue")
	}
}

func asList(v *value.Value) *value.Value {
	if v.Kind() == value.List {
		return v
	}
	return value.NewList(v)
}

var accountID = regexp.MustCompile(`^\d{12}$`)

func (t *template) ref(name string) *value.Value {
	if declared := t.body.Get("Parameters", name); declared != nil {
		return t.parameter(name, declared)
	}
	switch name {
	case "AWS::Region":
		return value.FromTerm(t.region)
	case "AWS::AccountId":
		if accountID.MatchString(t.account.Text) { // a configured account may be a mere label
			return value.FromTerm(t.account)
		}
	case "AWS::Partition":
		return value.NewString(partitionOf(t.region))
	case "AWS::StackName":
		if t.stack.StackName != "" && t.prefix == "" {
			return value.NewString(t.stack.StackName)
		}
	}
	if r := t.resource(name); r != nil {
		return r.exported("id")
	}
	return value.NewUnknown(t.origin + " " + name)
}

// exported gives up on a long key, since names made of other names could double at each step.
func (r *resource) exported(attribute string) *value.Value {
	if len(r.key.ID()) > limits.TemplateTextBytes {
		return value.NewUnknown(r.declaration.Origin + " " + attribute)
	}
	return cloud.Exported(r.declaration, r.key, attribute)
}

func partitionOf(region graph.Term) string {
	switch {
	case strings.HasPrefix(region.Text, "cn-"):
		return "aws-cn"
	case strings.HasPrefix(region.Text, "us-gov-"):
		return "aws-us-gov"
	default:
		return "aws"
	}
}

var (
	identifying = regexp.MustCompile(`^(\w*?)(arn|id|name)$`)
)

// getAtt makes a reference only of an attribute that names the resource itself, as a subnet's
// SubnetId does and its VpcId does not.
func (t *template) getAtt(path string) *value.Value {
	id, attribute, _ := strings.Cut(path, ".")
	r := t.resource(id)
	if r == nil {
		return nil
	}
	if name, ok := strings.CutPrefix(attribute, "Outputs."); ok && r.child != nil {
		return r.child.output(name)
	}
	if match := identifying.FindStringSubmatch(strings.ToLower(attribute)); match != nil &&
		strings.HasSuffix(strings.ReplaceAll(r.key.Kind, "_", ""), match[1]) {
		return r.exported(match[2])
	}
	return value.NewUnknown(t.origin + " " + path)
}

var variable = regexp.MustCompile(`\$\{([^!}][^}]*)\}`)

func (t *template) substitute(text string, variables *value.Value) *value.Value {
	if text == "" {
		return nil
	}
	var pieces []*value.Value
	literal := func(text string) {
		if text != "" {
			pieces = append(pieces, value.NewString(strings.ReplaceAll(text, "${!", "${")))
		}
	}
	done := 0
	for _, match := range variable.FindAllStringSubmatchIndex(text, -1) {
		literal(text[done:match[0]])
		name := strings.TrimSpace(text[match[2]:match[3]])
		piece := variables.Get(name)
		if piece == nil && strings.Contains(name, ".") {
			piece = t.getAtt(name)
		} else if piece == nil {
			piece = t.ref(name)
		}
		pieces, done = append(pieces, piece), match[1]
	}
	literal(text[done:])
	return join(value.NewString(""), value.NewList(pieces...))
}

func join(separator, list *value.Value) *value.Value {
	if list.IsSecret() {
		return list
	}
	if list.Kind() != value.List || separator.IsUnknown() {
		return nil
	}
	if list.Len() == 1 {
		return item(list, 0)
	}
	return value.Concat(list.Items(), separator.Raw(), limits.TemplateTextBytes)
}

func split(separator, whole *value.Value) *value.Value {
	text, known := whole.Known()
	if !known || separator.Text() == "" {
		return nil
	}
	var items []*value.Value
	for part := range strings.SplitSeq(text, separator.Text()) {
		items = append(items, value.NewString(part))
	}
	return value.NewList(items...)
}
