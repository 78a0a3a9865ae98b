package graph

import "slices"

// A Selection stands for the clusters of one fleet that have some labels.
type Selection struct {
	// Fleet is equal for selections from one list of clusters, such as those of one Argo CD.
	Fleet    string
	Requires []LabelTest
}

// A LabelTest asks for a label with one of some values, or with any value when none is listed.
type LabelTest struct {
	Key     string
	Values  []string
	Negated bool
}

// excludes reports whether no label can pass both tests.
func (t LabelTest) excludes(other LabelTest) bool {
	listed := func(value string) bool { return slices.Contains(other.Values, value) }
	switch {
	case t.Key != other.Key || t.Negated && other.Negated:
		return false
	case t.Negated:
		return other.excludes(t)
	case other.Negated:
		return len(other.Values) == 0 ||
			len(t.Values) > 0 && len(slices.DeleteFunc(slices.Clone(t.Values), listed)) == 0
	default:
		return len(t.Values) > 0 && len(other.Values) > 0 && !slices.ContainsFunc(t.Values, listed)
	}
}

// MaySelectOneCluster reports whether a cluster could match the selectors of two units. The generators of one
// deployer are taken to divide the clusters between them.
func MaySelectOneCluster(a, b *Unit) bool {
	if a.Selection == nil || b.Selection == nil || a.Selection.Fleet != b.Selection.Fleet || a.Parent == b.Parent {
		return false
	}
	return !slices.ContainsFunc(a.Selection.Requires, func(test LabelTest) bool {
		return slices.ContainsFunc(b.Selection.Requires, test.excludes)
	})
}
