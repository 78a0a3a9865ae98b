package main

import (
	_ "embed"
	"encoding/base64"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

//go:embed offline.yaml
var offlineFile []byte

// A setup is what one provider needs in order to plan with no cloud. offline.yaml explains the keys.
type setup struct {
	Settings    map[string]string            `yaml:"settings"`
	Environment []string                     `yaml:"environment"`
	Answers     map[string]string            `yaml:"answers"`
	Arguments   map[string]map[string]string `yaml:"arguments"`
}

func readSetups() (map[string]setup, error) {
	var setups map[string]setup
	err := value.Decode("offline.yaml", offlineFile, &setups)
	return setups, err
}

// A mock stands in for a cloud on the loopback interface. It refuses all that it has no answer to.
type mock struct {
	plain, secure *httptest.Server
	fill          *strings.Replacer
}

func startMock(answers map[string]string, folder string) (*mock, error) {
	m := &mock{}
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for ending, answer := range answers {
			if strings.HasSuffix(r.URL.Path+r.Header.Get("X-Amz-Target"), ending) {
				w.Header().Set("Content-Type", "application/json")
				_, _ = io.WriteString(w, m.fill.Replace(answer)) // the provider reports a broken answer
				return
			}
		}
		w.WriteHeader(http.StatusForbidden)
	})
	m.plain, m.secure = httptest.NewServer(handler), httptest.NewUnstartedServer(handler)
	m.secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	m.secure.StartTLS()
	certificate := filepath.Join(folder, "mock.pem")
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	const id = "00000000-0000-0000-0000-000000000001"
	m.fill = strings.NewReplacer(
		"{http}", m.plain.Listener.Addr().String(), "{https}", m.secure.Listener.Addr().String(),
		"{certificate}", certificate,
		"{token}", encode(`{"alg":"none"}`)+"."+encode(`{"oid":"`+id+`","tid":"`+id+`","appid":"`+id+`"}`)+".x",
	)
	encoded := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: m.secure.Certificate().Raw})
	return m, os.WriteFile(certificate, encoded, 0o600)
}

func (m *mock) stop() {
	m.plain.Close()
	m.secure.Close()
}

// environment holds nothing of the caller's, so that no real credential reaches the provider.
func (m *mock) environment(s setup, home string) []string {
	variables := []string{"HOME=" + home, "TMPDIR=" + home, "HTTPS_PROXY=" + m.plain.URL, "HTTP_PROXY=" + m.plain.URL}
	for _, variable := range s.Environment {
		variables = append(variables, m.fill.Replace(variable))
	}
	return variables
}
