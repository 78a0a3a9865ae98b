package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"
)

//go:embed platform.txtar
var platformFiles []byte

var environments = []string{"dev", "staging", "prod"}

// generate writes a platform with a number of services. Its files lie in dir.
func generate(dir string, services int) error {
	for _, file := range txtar.Parse(platformFiles).Files {
		for service := range copies(file.Name, "SERVICE", services) {
			for env := range copies(file.Name, "ENV", len(environments)) {
				fill := strings.NewReplacer(
					"SERVICE", fmt.Sprintf("service-%04d", service), "ENV", environments[env], "ACCOUNT",
					strings.Repeat(fmt.Sprint(env+1), 12))
				if err := writeFile(filepath.Join(dir, fill.Replace(file.Name)),
					fill.Replace(string(file.Data))); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func copies(name, word string, count int) int {
	if strings.Contains(name, word) {
		return count
	}
	return 1
}

func writeFile(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o644)
}
