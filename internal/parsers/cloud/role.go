package cloud

import (
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

var roleARN = regexp.MustCompile(`^arn:[\w-]+:iam::(?:(\d{12})|[^:]+):role/(?:.*/)?([^/]*)$`)

// Role returns the IAM role that an ARN names. Its name and account are zero when they are not known.
func Role(arn *value.Value) graph.Key {
	key := graph.Key{Kind: "aws_iam_role"}
	if parts := roleARN.FindStringSubmatch(arn.Raw()); parts != nil {
		key.Account, key.Name = Stated(parts[1]), Stated(strings.ToLower(value.NewString(parts[2]).Text()))
	}
	return key
}
