package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func bicepSample(t testing.TB) files { return readArchive(t, "bicep.txtar") }

// checkOwns compares the ids of the graph's owned resources with a list, in which the subscription is left out.
func checkOwns(t *testing.T, r *repo, want string) {
	t.Helper()
	var graph struct {
		Edges []struct{ Resource, Verb string }
	}
	check(t, json.Unmarshal([]byte(r.run("graph", "--format", "json")), &graph))
	var owned []string
	for _, edge := range graph.Edges {
		if edge.Verb == "owns" {
			owned = append(owned, strings.ReplaceAll(edge.Resource, "=00000000-0000-0000-0000-000000000001", "")+"\n")
		}
	}
	slices.Sort(owned)
	if got := strings.Join(owned, ""); got != want {
		t.Errorf("the graph owns\n%swant\n%s", got, want)
	}
}

func TestBicepNames(t *testing.T) {
	sample := bicepSample(t)
	checkOwns(t, layOut(t, sample), sample["owns.txt"])
}

func FuzzBicep(f *testing.F) {
	sample := bicepSample(f)
	f.Add(sample["azure/main.bicep"], sample["azure/main.bicepparam"], sample["azure/store.bicep"])
	f.Fuzz(func(t *testing.T, main, parameters, module string) {
		survives(t, files{
			"main.bicep": main, "main.bicepparam": parameters, "store.bicep": module,
			"names.bicep": sample["azure/names.bicep"], "identities.bicep": sample["azure/identities.bicep"],
		})
	})
}

// Every function must take any arguments, since a branch that Azure never takes can have wrong ones.
func TestARMFunctionsTakeAnyArguments(t *testing.T) {
	functions := strings.Fields(`add div min less int bool range equals any concat format join split string toLower
		base64ToString replace substring padLeft json uri startsWith indexOf lastIndexOf createObject array length empty
		contains first last take skip union shallowMerge intersection flatten items distinct if and not coalesce map
		reduce sort toObject parameters variables copyIndex tryGet indexFromEnd resourceGroup subscription resourceId
		managementGroup subscriptionResourceId managementGroupResourceId extensionResourceId reference loadJsonContent`)
	arguments := []string{"", "null", "-1", "''", "'A.B/c/d'", "[]", "{}", "p", "x => x"}
	var template strings.Builder
	template.WriteString("param p string\nresource r 'A.B/c@2020-01-01' = {\n  name: string([\n")
	for _, function := range functions {
		for _, a := range arguments {
			for _, b := range arguments {
				given := slices.DeleteFunc([]string{a, b, b}, func(text string) bool { return text == "" })
				template.WriteString("length(" + function + "(" + strings.Join(given, ", ") + "))\n")
			}
		}
	}
	template.WriteString("])\n}\n")
	said, _ := layOut(t, files{"main.bicep": template.String()}).try("check", "--gaps")
	if panicked.MatchString(said) || !strings.Contains(said, "1 resource") {
		t.Error(said)
	}
}
