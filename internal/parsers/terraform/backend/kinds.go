package backend

// A kind says where one type of backend keeps a state. In its templates, {NAME} stands for a setting
// and {workspace} for the workspace.
type kind struct {
	// scheme begins the address. Types that reach one service share it.
	scheme string
	// store names the bucket or server, and object the default workspace's state in it. named is that
	// of any other workspace, or "" when the backend has none.
	store, object, named string
	// defaults makes settings optional. Still, a root that gives none of its object's settings may
	// leave them to init, and its address is unknown.
	defaults map[string]string
	// elsewhere lists optional settings that lead to another store of the same name.
	elsewhere []string
	// provenBy is set when the store depends on the machine, unless the setting of that name is given.
	provenBy string

	// lockedBy lists the settings of which one must be given to turn locking on.
	lockedBy    []string
	lockSetting string
	// lockSwitch and encryptSwitch name the settings that switch those off when false.
	lockSwitch, encryptSwitch string
}

const (
	workspaceField = "workspace"
	// managedScheme is HCP Terraform and its like, where a workspace's name is the whole object.
	managedScheme = "tfe"
	localType     = "local"
)

var managed = kind{
	scheme: managedScheme, store: "{hostname}/{organization}", named: "{workspace}",
	defaults: map[string]string{"hostname": "app.terraform.io"},
}

var kinds = map[string]kind{
	"s3": {
		scheme: "s3", store: "{bucket}", object: "{key}", named: "{workspace_key_prefix}/{workspace}/{key}",
		defaults: map[string]string{"workspace_key_prefix": "env:"}, elsewhere: []string{"endpoints.s3", "endpoint"},
		lockedBy: []string{"use_lockfile", "dynamodb_table", "lock_table"}, lockSetting: "use_lockfile = true",
		encryptSwitch: "encrypt",
	},
	"gcs": {
		scheme: "gs", store: "{bucket}", object: "{prefix}/default.tfstate", named: "{prefix}/{workspace}.tfstate",
		defaults: map[string]string{"prefix": ""},
	},
	"azurerm": {
		scheme: "azurerm", store: "{storage_account_name}/{container_name}", object: "{key}",
		named: "{key}env:{workspace}",
	},
	"consul": {
		scheme: "consul", store: "{address}", object: "{path}", named: "{path}-env:{workspace}", lockSwitch: "lock",
	},
	"oss": {
		scheme: "oss", store: "{bucket}", object: "{prefix}/{key}", named: "{prefix}/{workspace}/{key}",
		defaults: map[string]string{"prefix": "env:", "key": "terraform.tfstate"},
		lockedBy: []string{"tablestore_table"}, lockSetting: "tablestore_endpoint, tablestore_table",
		encryptSwitch: "encrypt",
	},
	"cos": {
		scheme: "cos", store: "{bucket}", object: "{prefix}/{key}", named: "{prefix}/{workspace}/{key}",
		defaults: map[string]string{"prefix": "", "key": "terraform.tfstate"}, encryptSwitch: "encrypt",
	},
	"kubernetes": {
		scheme: "kubernetes", store: "{namespace}", object: "tfstate-default-{secret_suffix}",
		named:     "tfstate-{workspace}-{secret_suffix}",
		defaults:  map[string]string{"namespace": "default"},
		elsewhere: []string{"host", "config_context", "config_path"}, provenBy: "host",
	},
	"pg": {
		scheme: "pg", store: "{conn_str}", object: "{schema_name}/{table_name}",
		named:    "{schema_name}/{table_name}/{workspace}",
		defaults: map[string]string{"schema_name": "terraform_remote_state", "table_name": "states"},
	},
	"http": {
		scheme: "http", store: "{address}",
		lockedBy: []string{"lock_address"}, lockSetting: "lock_address, unlock_address",
	},
	"cloud":  managed,
	"remote": managed,
	localType: {
		scheme: "file", object: "{path}", named: "{workspace_dir}/{workspace}/terraform.tfstate",
		defaults: map[string]string{"path": "terraform.tfstate", "workspace_dir": "terraform.tfstate.d"},
	},
}

// serverSettings hold URLs or connection strings, and so perhaps credentials.
var serverSettings = []string{"address", "conn_str", "endpoint", "endpoints.s3", "host"}

// pathSettings are relative to the working folder.
var pathSettings = []string{"path", "workspace_dir"}
