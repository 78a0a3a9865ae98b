package backend

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// config reads "TYPE {SETTINGS} [WORKSPACE]", where the workspace ? is unknown.
func config(t *testing.T, dir, text string) Config {
	t.Helper()
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")+1
	documents, errs := value.ParseYAML([]byte(text[start:end]))
	if len(errs) > 0 {
		t.Fatal(errs[0])
	}
	c := Config{Type: strings.TrimSpace(text[:start]), Settings: documents[0], Unit: dir, Dir: dir}
	if workspace := strings.TrimSpace(text[end:]); workspace == "?" {
		c.Workspace = graph.Symbol(dir)
	} else if workspace != "" {
		c.Workspace = graph.Literal(workspace)
	}
	return c
}

func TestState(t *testing.T) {
	const unknown = "<infra/a state> default"
	for _, c := range [][2]string{
		{`s3 {bucket: b, key: k, secret_key: hunter2}`, "s3://b/k default"},
		{`s3 {bucket: b, key: k} prod`, "s3://b/k prod"},
		{`s3 {bucket: b, key: k, workspace_key_prefix: app}`, "s3://b/k (workspace_key_prefix app) default"},
		{`s3 {bucket: b, key: k, workspace_key_prefix: app} default`, "s3://b/k default"},
		{
			`s3 {bucket: b, key: k, endpoints: {s3: "https://u:hunter2@minio.example.com"}}`,
			"<state at s3://minio.example.com/b/k> default",
		},
		{`s3 {key: k}`, unknown},
		{`s3 {bucket: "${BUCKET}", key: k}`, unknown},
		{`gcs {bucket: b, prefix: /p/}`, "gs://b/p/default.tfstate default"},
		{`gcs {bucket: b}`, unknown},
		{`azurerm {storage_account_name: a, container_name: c, key: k}`, "azurerm://a/c/k default"},
		{`consul {address: "consul.example.com:8500", path: p}`, "consul://consul.example.com:8500/p default"},
		{`oss {bucket: b, prefix: p}`, "oss://b/p/terraform.tfstate default"},
		{`cos {bucket: b, key: k}`, "cos://b/k default"},
		{`kubernetes {secret_suffix: s}`, "<state at kubernetes://default/tfstate-default-s> default"},
		{
			`kubernetes {secret_suffix: s, host: "https://k.example.com"}`,
			"kubernetes://k.example.com/default/tfstate-default-s default",
		},
		{
			`pg {conn_str: "postgres://u:hunter2@db/tf?sslmode=require"}`,
			"pg://db/tf/terraform_remote_state/states default",
		},
		{`pg {conn_str: "host=db password='hunter2 host=x' dbname=tf", schema_name: s}`, "pg://db/tf/s/states default"},
		{`pg {conn_str: "postgres://u:hunter?2@db/tf"}`, unknown},
		{`http {address: "https://u:hunter2@state.example.com/a"}`, "http://state.example.com/a default"},
		{`http {address: "https://state.example.com/a?token=hunter2"}`, unknown},
		{`cloud {organization: o, workspaces: [{name: w}]}`, "tfe://app.terraform.io/o w"},
		{`remote {organization: o, workspaces: {prefix: app-}} prod`, "tfe://app.terraform.io/o app-prod"},
		{`cloud {organization: o, workspaces: {tags: [a]}}`, "<infra/a state> <infra/a workspace>"},
		{`local {path: ../all.tfstate}`, "file://infra/all.tfstate default"},
		{`{}`, unknown},
		{`unheard-of {bucket: b}`, unknown},
	} {
		state := config(t, "infra/a", c[0]).State()
		if got := state.Address.String() + " " + state.Workspace.String(); got != c[1] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestViolations(t *testing.T) {
	for backend, want := range map[string][]graph.ViolationCode{
		`{}`: {graph.LocalBackend},
		`s3 {bucket: b, key: k, use_lockfile: false, encrypt: false}`: {graph.NoStateLock, graph.NoStateEncryption},
		`s3 {bucket: b, key: k, dynamodb_table: "${TABLE}"}`:          nil,
		`s3 {key: k}`:          nil,
		`consul {lock: false}`: {graph.NoStateLock},
		`http {address: "https://state.example.com/a"}`: {graph.NoStateLock},
		`gcs {bucket: b, prefix: p}`:                    nil,
	} {
		var got []graph.ViolationCode
		for _, violation := range config(t, "a", backend).Violations() {
			got = append(got, violation.Code)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", backend, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	var roots []Root
	for _, r := range [][3]string{
		{"network", "", `s3 {bucket: b, key: net.tfstate}`},
		{"db", "dev", `s3 {bucket: b, key: db} ?`},
		{"db", "prod", `s3 {bucket: b, key: db} ?`},
		{"queue", "blue", `gcs {bucket: b, prefix: q} blue`},
		{"queue", "green", `gcs {bucket: b, prefix: q} green`},
		{"dns/prod", "", `s3 {}`},
		{"dns/dev", "", `s3 {}`},
		{"keys", "", `s3 {key: kms.tfstate}`},
		{"cluster", "", `cloud {organization: o, workspaces: {tags: [a]}}`},
		{"cluster-services", "", `cloud {organization: o, workspaces: {tags: [b]}}`},
		{"edge", "", `remote {organization: o, workspaces: {name: cdn}}`},
		{"scratch", "", `{}`},
		{"app", "prod", `s3 {}`},
	} {
		root := Root{Config: config(t, r[0], r[2]), Variant: r[1], Outputs: []string{"id"}}
		root.Unit = strings.TrimSuffix(r[0]+"#"+r[1], "#")
		roots = append(roots, root)
	}
	index := NewIndex(roots)
	for _, c := range []struct{ read, output, want string }{
		{read: `s3 {bucket: b, key: net.tfstate}`, want: "network"},
		{read: `s3 {bucket: b, key: "env:/prod/net.tfstate"}`, want: "network?"},
		{read: `s3 {bucket: other, key: net.tfstate}`},
		{read: `s3 {bucket: b, key: network.tfstate}`},
		{read: `s3 {bucket: "${BUCKET}", key: net.tfstate}`, want: "network?"},
		{read: `s3 {bucket: b, key: db} dev`, want: "db#dev?"},
		{read: `s3 {bucket: b, key: db} ?`, want: "db#prod?"},
		{read: `gcs {bucket: b, prefix: q} green`, want: "queue#green"},
		{read: `gcs {bucket: b, prefix: q} ?`},
		{read: `s3 {bucket: b, key: production/dns.tfstate}`, want: "dns/prod?"},
		{read: `s3 {bucket: b, key: prod/dns.tfstate}`, output: "undeclared"},
		{read: `s3 {bucket: b, key: prod/mail.tfstate}`},
		{read: `s3 {bucket: b, key: dns.tfstate}`},
		{read: `s3 {bucket: b, key: kms.tfstate}`, want: "keys?"},
		{read: `remote {organization: o, workspaces: {name: cluster-services-prod}}`, want: "cluster-services?"},
		{read: `local {path: ../scratch/terraform.tfstate}`, want: "scratch"},
	} {
		read := config(t, "app", c.read)
		read.Unit = "app#prod"
		got, assumed, _ := index.Find(read, cmp.Or(c.output, "id"))
		if assumed {
			got += "?"
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.read, got, c.want)
		}
	}
	read := TFEOutputs("app#prod", config(t, "app", `{organization: o, workspace: cdn}`).Settings)
	if got, assumed, _ := index.Find(read, "id"); got != "edge" || assumed {
		t.Errorf("tfe_outputs: got %q, assumed %v", got, assumed)
	}
}

func FuzzServerHoldsNoCredentials(f *testing.F) {
	f.Add("postgres://user:pass@db/state?sslmode=require")
	f.Add("https://user:pa/ss@state.example.com/a")
	f.Fuzz(func(t *testing.T, text string) {
		if server, ok := serverIn(text); ok && strings.Contains(text, "://") && strings.ContainsAny(server, "@?") {
			t.Errorf("%q keeps credentials or a query: %q", text, server)
		}
	})
}
