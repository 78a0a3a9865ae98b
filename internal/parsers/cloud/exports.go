package cloud

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// Exported returns the value of an attribute that the provider computes, such as id or arn. It is a
// reference to the resource with the given key, and unknown unless the identity implies it.
func Exported(r *Resource, key graph.Key, attribute string) *value.Value {
	return r.implied(key, attribute).Or(value.NewUnknown(key.ID() + " " + attribute)).Naming(key)
}

func (r *Resource) implied(key graph.Key, attribute string) *value.Value {
	t := r.Type
	form, listed := t.Exports[attribute]
	switch {
	case attribute == "id" && t.NamedByID() && r.isUniqueID(key.Name.Text) && key.Name.Text == r.ID.Text():
		return r.ID
	case attribute == t.AccountAttribute:
		return value.FromTerm(key.Account)
	case !listed && attribute == t.Name:
		form = catalog.Form("{" + attribute + "}")
	case !listed:
		return nil
	}
	text, ok := form.Fill(func(placeholder string) string { return r.filling(key, placeholder) })
	if ok {
		return value.NewString(text)
	}
	if name, bare := form.Bare(); bare && name == t.Name && key.Name.IsSymbol() && !t.NamedByID() {
		return value.FromTerm(key.Name)
	} else if bare && t.Parent != nil && name == t.Parent.Via {
		return r.stated(name)
	}
	return nil
}

// filling returns the text for one placeholder of a form, or "" when it is unknown.
func (r *Resource) filling(key graph.Key, placeholder string) string {
	t := r.Type
	known := func(term graph.Term) string {
		if !term.IsLiteral() {
			return ""
		}
		return term.Text
	}
	switch placeholder {
	case "account":
		if account := known(key.Account); t.Provider.IsAccount(account) {
			return account
		}
		return ""
	case "region":
		return known(key.Region)
	case "partition":
		return t.Provider.Partition(known(key.Region.Or(r.Region)))
	}
	keyedByID := key.Scope == graph.Scope{} && t.Scope != catalog.ScopeGlobal || r.hasIDPrefix(key.Name.Text)
	if placeholder == t.Name && !t.IgnoresCase && !t.NamedByID() && !keyedByID {
		return known(key.Name)
	}
	if r.Lookup {
		return r.stated(placeholder).Text() // what is found need not have the defaults
	}
	return r.attribute(placeholder).Text()
}
