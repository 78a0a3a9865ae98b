// Package page writes the graph as one HTML file that works offline.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/ownlint/ownlint/internal/view"
)

//go:embed assets
var assets embed.FS

// scripts are joined in this order into one module.
var scripts = []string{
	"dom.js", "model.js", "address.js", "cloudpath.js", "search.js", "items.js", "details.js", "tree.js", "arrows.js",
	"map.js", "main.js",
}

func asset(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		data, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err)
		}
		text.Write(data)
	}
	// A browser hashes a script after it has normalised the line ends.
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

func hashSource(text string) string {
	digest := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}

// Write writes the page. Its content security policy lets it run nothing but its own script, and
// fetch nothing at all.
func Write(w io.Writer, s *view.Selection) error {
	data, err := json.Marshal(newData(s)) // which spells < as an escape, so no name can end the element
	if err != nil {
		return err
	}
	script, style := asset(scripts...), asset("page.css")
	_, err = strings.NewReplacer(
		"{{policy}}",
		fmt.Sprintf("default-src 'none'; script-src %s; style-src %s", hashSource(script), hashSource(style)),
		"{{title}}", html.EscapeString(s.Name), "{{style}}", style, "{{script}}", script, "{{data}}", string(data),
	).WriteString(w, asset("page.html"))
	return err
}
