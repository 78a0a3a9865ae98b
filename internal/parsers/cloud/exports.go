package cloud

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// Exported returns the value of an attribute that the provider computes, such as id or arn. It is a
// reference to the resource with the given key, and unknown unless the identity implies it.
func Exported(r *Resource, key graph.Key, attribute string) *value.Value {
	v := r.implied(key, attribute).Or(nil)
	if v == nil {
		v = value.NewUnknown(key.ID() + " " + attribute)
	}
	return v.Naming(key)
}

func (r *Resource) implied(key graph.Key, attribute string) *value.Value {
	t := r.Type
	form, listed := t.Exports[attribute]
	switch {
	case attribute == "id" && t.NamedByID() && key.Name.Text == r.ID.Text() && r.isUniqueID(key.Name.Text):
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

// importID returns the id by which a provider imports the resource, or "" when a part of it is unknown.
func (r *Resource) importID(key graph.Key) string {
	t := r.Type
	if r.Native || !key.Name.IsLiteral() {
		return ""
	}
	for _, form := range t.ImportIDs {
		// A short form takes the rest from the provider, which is wrong for a resource with its own project or region.
		if r.leavesOut(form, t.AccountAttribute, "account") || r.leavesOut(form, t.RegionAttribute, "region") {
			continue
		}
		if id, ok := form.Fill(func(placeholder string) string { return r.importPart(key, placeholder) }); ok {
			return id
		}
	}
	return ""
}

func (r *Resource) leavesOut(form catalog.Form, attribute, part string) bool {
	return attribute != "" && r.stated(attribute) != nil && !strings.Contains(string(form), "{"+part+"}") &&
		!strings.Contains(string(form), "{"+attribute+"}") && !strings.HasPrefix(string(form), "/")
}

func (r *Resource) importPart(key graph.Key, placeholder string) string {
	switch {
	case placeholder == "domain":
		return r.Type.Provider.Domains[r.filling(key, "partition")]
	case placeholder == "account" && key.Account.IsZero(): // a global name, as of a storage account
		key.Account = r.Account
	}
	text := r.filling(key, placeholder)
	if placeholder != r.Type.Name && !strings.HasSuffix(placeholder, "_arn") && placeholder != "path" &&
		strings.Contains(text, "/") {
		return "" // a parent that is given by its whole path, where the form has its name
	}
	return text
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
