package e2e

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// plantedMark stands in the archive for a secret of one kind, as it is or in base64.
var plantedMark = regexp.MustCompile(`@(base64:)?([a-z-]+)@`)

func TestNoPlantedSecretIsShownOrKept(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		random, secrets := rand.New(rand.NewPCG(seed, 0)), map[string]string{}
		planted := readArchive(t, "secrets.txtar")
		for _, name := range slices.Sorted(maps.Keys(planted)) {
			planted[name] = plantedMark.ReplaceAllStringFunc(planted[name], func(mark string) string {
				parts := plantedMark.FindStringSubmatch(mark)
				if secrets[parts[2]] == "" {
					secrets[parts[2]] = fmt.Sprintf("s%017x", random.Uint64())
				}
				if parts[1] != "" {
					return base64.StdEncoding.EncodeToString([]byte(secrets[parts[2]]))
				}
				return secrets[parts[2]]
			})
		}
		r := layOut(t, planted)
		r.cache = t.TempDir()
		places := files{"the output": r.everything() + r.run("evidence") + r.run("baseline") + r.run("init")}
		for _, sign := range []string{
			"plaintext-secret", "multi-owner", "destructive-change", "YAML does not parse", "Secret/shop/from-chart",
		} {
			if !strings.Contains(places["the output"], sign) {
				t.Errorf("the output lacks %q, so the secrets beside it were not put to the test", sign)
			}
		}
		kept := readFolder(t, r.cache)
		if len(kept) == 0 {
			t.Error("nothing was cached")
		}
		maps.Copy(places, kept)
		for name, text := range readFolder(t, r.dir) {
			if _, ours := planted[name]; !ours {
				places[name] = text
			}
		}
		for kind, secret := range secrets {
			reportSecret(t, places, kind, secret)
		}
	}
}

func reportSecret(t *testing.T, places files, kind, secret string) {
	t.Helper()
	for name, text := range places {
		for _, form := range []string{
			secret, strings.ToUpper(secret), base64.StdEncoding.EncodeToString([]byte(secret)),
			hex.EncodeToString([]byte(secret)),
		} {
			if at := strings.Index(text, form); at >= 0 {
				t.Errorf("%s holds the %s: %q", name, kind, text[max(0, at-120):at+len(form)])
			}
		}
	}
}
