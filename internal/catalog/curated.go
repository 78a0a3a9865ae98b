package catalog

import (
	"bytes"
	"io/fs"
	"sync"
)

// curatedFacts indexes the files under data/types.
var curatedFacts = sync.OnceValue(func() *factSet {
	set := &factSet{}
	for _, name := range curatedFiles() {
		for key, facts := range lazyEntries[TypeFacts](name) {
			set.add(key, facts)
		}
	}
	return set
})

func curatedFiles() []string {
	names, _ := fs.Glob(catalogFiles, "data/types/*.yaml") // the pattern is valid
	return names
}

var curatedClasses = sync.OnceValue(func() (classes []string) {
	for _, name := range curatedFiles() {
		if bytes.Contains(mustRead(name), []byte("classes:")) {
			for _, facts := range mustDecode[map[string]TypeFacts](name) {
				classes = append(classes, facts.Classes...)
			}
		}
	}
	return classes
})
