package who

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// arnFields counts arn, partition, service, region, account and resource.
const arnFields = 6

// byCloudPath reads a name as an ARN, an Azure resource id, a Google resource name or a bucket's URL.
// All end in the resource's name, after words for its scope and kind. Of the resources with that name,
// it keeps those whose kind the words describe best and whose scope they do not contradict.
func byCloudPath(g *graph.Graph, name string) []*graph.Resource {
	lower := strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(name, ":*"), "/*"))
	if !strings.HasPrefix(lower, "arn:") && !strings.Contains(lower, "://") &&
		!strings.Contains("/"+lower, "/projects/") &&
		!strings.HasPrefix(lower, "/subscriptions/") {
		return nil
	}
	var found []*graph.Resource
	best := 0
	for _, r := range g.Resources() {
		for _, key := range literalKeys(r) {
			score := fit(lower, key)
			if score > best {
				found, best = nil, score
			}
			if score > 0 && score == best && !slices.Contains(found, r) {
				found = append(found, r)
			}
		}
	}
	return found
}

// fit is zero when the path cannot mean the key, and else greater the more of its kind the path names.
func fit(cloudPath string, key graph.Key) int {
	head, named := strings.CutSuffix(cloudPath, strings.ToLower(key.Name.Text))
	if !named || !strings.HasSuffix(head, "/") && !strings.HasSuffix(head, ":") || !key.Cluster.IsZero() ||
		contradicts(cloudPath, key.Scope) {
		return 0
	}
	words := strings.Split(key.Kind, "_")
	described := 0
	for _, word := range words[1:] {
		if strings.Contains(head, word) {
			described++
		}
	}
	if strings.HasPrefix(cloudPath, "arn:") && (words[0] != "aws" || !arnDescribes(head, words[1:], described)) {
		return 0
	}
	return 100 + 11*described - len(words)
}

// arnDescribes reports whether an ARN can be of a type. Its own word for the type, where it has one,
// must agree with the type's words: iam:role is no aws_iam_policy.
func arnDescribes(head string, words []string, described int) bool {
	fields := strings.SplitN(head, ":", arnFields)
	if len(fields) < arnFields || described == 0 {
		return false
	}
	typeWord, _, _ := strings.Cut(strings.ReplaceAll(fields[arnFields-1], ":", "/"), "/")
	return typeWord == "" || slices.ContainsFunc(words, func(word string) bool {
		return strings.Contains(typeWord, word)
	})
}

func contradicts(cloudPath string, scope graph.Scope) bool {
	after := func(word string) string {
		_, rest, _ := strings.Cut("/"+cloudPath, "/"+word+"/")
		value, _, _ := strings.Cut(rest, "/")
		return value
	}
	account, region := after("projects")+after("subscriptions"), after("regions")
	if fields := strings.SplitN(cloudPath, ":", arnFields); len(fields) == arnFields && fields[0] == "arn" {
		region, account = fields[3], fields[4]
		if strings.Trim(scope.Account.Text, "0123456789") != "" {
			account = "" // the configuration gives the account a label
		}
	}
	differs := func(term graph.Term, text string) bool {
		return text != "" && term.IsLiteral() && !strings.EqualFold(term.Text, text)
	}
	return differs(scope.Account, account) || differs(scope.Region, region) ||
		differs(scope.Namespace, after("resourcegroups"))
}

// CloudNames returns the names, in lower case, in which a cloud path to a resource may end.
func CloudNames(r *graph.Resource) []string {
	var names []string
	for _, key := range literalKeys(r) {
		if key.Cluster.IsZero() {
			names = lists.AppendNew(names, strings.ToLower(key.Name.Text))
		}
	}
	return names
}
