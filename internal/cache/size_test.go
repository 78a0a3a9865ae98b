package cache

import (
	"testing"

	"github.com/ownlint/ownlint/internal/limits"
)

func TestOneFileStaysWithinItsLimit(t *testing.T) {
	c := Open(t.TempDir(), roots)
	c.Add("huge", nil, make([]byte, limits.CacheFileBytes))
	kept, _ := c.worthKeeping()
	if size := len(format(kept, c.build)); size > limits.CacheFileBytes {
		t.Errorf("the file has %d bytes", size)
	}
}
