package gotemplate

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"

	"github.com/ownlint/ownlint/internal/limits"
)

var (
	// unknowable functions depend on chance, the clock or the network, or are slow by design.
	unknowable = strings.Fields(`
	randAlphaNum randAlpha randAscii randNumeric randBytes randInt uuidv4 shuffle now ago date dateInZone
	date_in_zone dateModify date_modify mustDateModify htmlDate htmlDateInZone unixEpoch durationRound bcrypt
	htpasswd derivePassword encryptAES genPrivateKey getHostByName`)
	certificates = strings.Fields(`
	genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey buildCustomCert`)
	counting = strings.Fields(`until untilStep seq`)

	word = regexp.MustCompile(`\w+`)
)

// functions returns those that the text may call, each within bounds.
func (r *run) functions(text string) template.FuncMap {
	all := sprig.TxtFuncMap()
	delete(all, "env")
	delete(all, "expandenv")
	maps.Copy(all, template.FuncMap{
		"include": r.include, "toYaml": toYAML, "fromYaml": fromYAML, "keys": sortedKeys, "values": sortedValues,
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	})
	for name, merge := range Merges {
		all[name] = merge
	}
	for _, name := range unknowable {
		all[name] = func(...any) string { return r.Unknown() }
	}
	for _, name := range certificates {
		all[name] = func(...any) map[string]any { return map[string]any{"Cert": r.Unknown(), "Key": r.Unknown()} }
	}
	used := template.FuncMap{stepFunction: r.step}
	if r.Tpl {
		all["tpl"] = r.tpl
	}
	if r.Unknowns != nil {
		maps.Copy(all, comparisons())
		maps.Copy(used, r.conditionFunctions())
	}
	maps.Copy(all, r.Funcs)
	for _, name := range word.FindAllString(text, -1) {
		if function := all[name]; function != nil && used[name] == nil {
			used[name] = r.bounded(name, reflect.ValueOf(function))
			if r.Unknowns != nil {
				used[name] = following(name, used[name])
			}
		}
	}
	return used
}

// bounded checks a function's arguments and result. The template engine turns its panics into errors.
func (r *run) bounded(name string, function reflect.Value) any {
	growth, counts := Multipliers[name].Growth, slices.Contains(counting, name)
	call := function.Call
	if function.Type().IsVariadic() {
		call = function.CallSlice
	}
	return reflect.MakeFunc(function.Type(), func(arguments []reflect.Value) []reflect.Value {
		if growth != nil || counts {
			given := spread(arguments, function.Type().IsVariadic())
			if counts && given.largestNumber() > limits.TemplateSteps ||
				growth != nil && growth(given, limits.TemplateBytes) > limits.TemplateBytes {
				panic(errSize)
			}
		}
		results := call(arguments)
		size, err := Size(results[0].Interface(), limits.TemplateBytes)
		r.work += size
		switch {
		case err != nil:
			panic(err)
		case size > limits.TemplateBytes:
			panic(errSize)
		case r.work > limits.TemplateWork:
			panic(errWork)
		}
		return results
	}).Interface()
}

func spread(arguments []reflect.Value, variadic bool) (all Arguments) {
	for i, argument := range arguments {
		if !variadic || i < len(arguments)-1 {
			all = append(all, argument.Interface())
			continue
		}
		for _, item := range argument.Seq2() {
			all = append(all, item.Interface())
		}
	}
	return all
}

func toYAML(v any) (string, error) {
	text, err := yaml.Marshal(v)
	return string(text), err
}

func fromYAML(text string) (any, error) {
	var v any
	err := yaml.Unmarshal([]byte(text), &v)
	return v, err
}

// sortedKeys and sortedValues fix an order that Sprig leaves to chance.
func sortedKeys(dicts ...map[string]any) []string {
	keys := []string{}
	for _, dict := range dicts {
		keys = slices.AppendSeq(keys, maps.Keys(dict))
	}
	slices.Sort(keys)
	return keys
}

func sortedValues(dict map[string]any) []any {
	values := make([]any, len(dict))
	for i, key := range sortedKeys(dict) {
		values[i] = dict[key]
	}
	return values
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slug joins the words of a text with hyphens, in lower case. Several engines offer it as slugify.
func Slug(text string) string {
	return strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(text), "-"), "-")
}
