package fetch

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/bgentry/go-netrc/netrc"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
)

// logins reads the credentials that Terraform, Helm and Docker keep. Git finds its own. A file that is missing or
// broken gives none, and the source then "needs a login".
type logins struct {
	getenv           func(string) string
	tokens           func() map[string]string
	helmRepositories func() []helmRepository
}

type helmRepository struct{ Name, URL, Username, Password string }

func newLogins(getenv func(string) string) *logins {
	l := &logins{getenv: getenv}
	l.tokens, l.helmRepositories = sync.OnceValue(l.readTokens), sync.OnceValue(l.readHelmRepositories)
	return l
}

// under returns "" without a folder, so that no file of the repository being checked is taken for the user's.
func under(dir string, names ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(names...))
}

func (l *logins) home(names ...string) string {
	return under(cmp.Or(l.getenv("HOME"), l.getenv("USERPROFILE")), names...)
}

func basic(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// netrc leaves out the default entry, which would go to any host that a pull request names.
func (l *logins) netrc(address *url.URL) string {
	name := ".netrc"
	if runtime.GOOS == "windows" {
		name = "_netrc"
	}
	file, err := netrc.ParseFile(cmp.Or(l.getenv("NETRC"), l.home(name)))
	if err != nil {
		return ""
	}
	for _, host := range []string{address.Host, address.Hostname()} {
		if machine := file.FindMachine(host); machine != nil && !machine.IsDefault() {
			return basic(machine.Login, machine.Password)
		}
	}
	return ""
}

func (l *logins) terraform(address *url.URL) string {
	host := strings.TrimSuffix(strings.ToLower(address.Host), ":443")
	token := l.tokens()[host]
	// An underscore stands for a dot, so app_terraform.io must not get the token of app.terraform.io.
	if !strings.Contains(host, "_") && !strings.Contains(host, "..") {
		dotless := strings.ReplaceAll(host, ".", "_")
		token = cmp.Or(l.getenv("TF_TOKEN_"+strings.ReplaceAll(dotless, "-", "__")), l.getenv("TF_TOKEN_"+dotless),
			l.getenv("TF_TOKEN_"+host), token)
	}
	if token == "" {
		return ""
	}
	return "Bearer " + token
}

// readTokens reads what `terraform login` writes, and then the credentials blocks of the CLI configuration.
func (l *logins) readTokens() map[string]string {
	tokens := map[string]string{}
	appData, config := l.getenv("APPDATA"), cmp.Or(l.getenv("XDG_CONFIG_HOME"), l.home(".config"))
	for _, dir := range []string{under(config, "opentofu"), under(appData, "terraform.d"), l.home(".terraform.d")} {
		var file struct {
			Credentials map[string]struct{ Token string }
		}
		text, _ := os.ReadFile(under(dir, "credentials.tfrc.json"))
		_ = json.Unmarshal(text, &file)
		for host, entry := range file.Credentials {
			tokens[strings.ToLower(host)] = entry.Token
		}
	}
	for _, name := range []string{
		under(appData, "terraform.rc"), under(appData, "tofu.rc"), l.home(".terraformrc"),
		under(config, "opentofu", "tofurc"), l.home(".tofurc"), l.getenv("TF_CLI_CONFIG_FILE"),
	} {
		text, _ := os.ReadFile(name)
		file, _ := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			attribute := block.Body.Attributes["token"]
			if block.Type != "credentials" || len(block.Labels) != 1 || attribute == nil {
				continue
			}
			if token, errs := attribute.Expr.Value(nil); errs == nil && token.Type() == cty.String && !token.IsNull() {
				tokens[strings.ToLower(block.Labels[0])] = token.AsString()
			}
		}
	}
	return tokens
}

func (l *logins) helmConfig(names ...string) string {
	usual := l.home(".config")
	switch runtime.GOOS {
	case "darwin":
		usual = l.home("Library", "Preferences")
	case "windows":
		usual = l.getenv("APPDATA")
	}
	return under(cmp.Or(l.getenv("HELM_CONFIG_HOME"), under(cmp.Or(l.getenv("XDG_CONFIG_HOME"), usual), "helm")),
		names...)
}

func (l *logins) readHelmRepositories() []helmRepository {
	var file struct{ Repositories []helmRepository }
	text, _ := os.ReadFile(cmp.Or(l.getenv("HELM_REPOSITORY_CONFIG"), l.helmConfig("repositories.yaml")))
	_ = yaml.Unmarshal(text, &file)
	return file.Repositories
}

// helm prefers the repository that holds the address to others on its host, where archives may lie too.
func (l *logins) helm(address *url.URL) (header string) {
	for _, repository := range l.helmRepositories() {
		location, err := url.Parse(repository.URL)
		if err != nil || location.Host != address.Host || repository.Username+repository.Password == "" {
			continue
		}
		if header == "" || strings.HasPrefix(address.Path, strings.TrimRight(location.Path, "/")+"/") {
			header = basic(repository.Username, repository.Password)
		}
	}
	return cmp.Or(header, l.netrc(address))
}

// registry asks Helm's configuration and then Docker's, with their credential helpers.
func (l *logins) registry(ctx context.Context, host string) (auth.Credential, error) {
	for _, name := range []string{
		cmp.Or(l.getenv("HELM_REGISTRY_CONFIG"), l.helmConfig("registry", "config.json")),
		under(cmp.Or(l.getenv("DOCKER_CONFIG"), l.home(".docker")), "config.json"),
	} {
		store, err := credentials.NewStore(name, credentials.StoreOptions{})
		if name == "" || err != nil {
			continue
		}
		if found, err := credentials.Credential(store)(ctx, host); err == nil && found != auth.EmptyCredential {
			return found, nil
		}
	}
	return auth.EmptyCredential, nil
}
