package convention

import "testing"

func TestEnvironmentIn(t *testing.T) {
	for name, want := range map[string]string{
		"envs/Production/db": "prod", "shop-pre-prod": "preprod", "prod/tools/dev": "dev", "products/devices": "",
		"values-stg.yaml": "staging",
	} {
		if got := EnvironmentIn(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
