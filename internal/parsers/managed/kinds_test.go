package managed

import (
	"slices"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/catalog"
)

func TestListedKindsAgreeWithTheCatalogue(t *testing.T) {
	types := catalog.New(nil)
	for name, facts := range catalog.ManagedKinds() {
		group, kind, _ := strings.Cut(name, "/")
		dialect := catalog.Crossplane
		if strings.HasSuffix(group, ".k8s.aws") {
			dialect = catalog.ACK
		}
		described := KindOf(types, dialect, group, kind)
		switch {
		case described == nil || len(described.Type.Spelling(catalog.Pulumi).Names) == 0:
			t.Errorf("%s has no type in the schema tables", name)
		case facts.Name != "" && !described.Type.Assigned && !slices.Contains(described.Type.Identity, facts.Name):
			t.Errorf("%s is named by %s, which is not among %v", name, facts.Name, described.Type.Identity)
		}
	}
}
