package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
)

var roots = []string{"platform"}

func versions(c *Cache, key string) (found []string) {
	c.Find(key, func(entry *Entry) bool {
		if body, whole := entry.Body(); whole {
			found = append(found, string(entry.head)+string(body))
		}
		return false
	})
	return found
}

func saved(t *testing.T) (dir, file string) {
	t.Helper()
	dir = t.TempDir()
	c := Open(dir, roots)
	c.Add("unit", []byte("fir"), []byte("st"))
	c.Add("unit", []byte("sec"), []byte("ond"))
	c.Save()
	return dir, c.main
}

func TestEntriesOutliveTheRun(t *testing.T) {
	dir, _ := saved(t)
	if got := versions(Open(dir, roots), "unit"); !slices.Equal(got, []string{"second", "first"}) {
		t.Errorf("got %q", got)
	}
	if got := versions(Open(dir, []string{"other"}), "unit"); got != nil {
		t.Errorf("other roots got %q", got)
	}
}

func TestDamagedFileCountsAsEmpty(t *testing.T) {
	dir, file := saved(t)
	whole, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			if err := os.WriteFile(file, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if got := versions(Open(dir, roots), "unit"); got != nil {
				t.Fatalf("damage at byte %d gave %q", i, got)
			}
			Open(dir, roots).Find("unit", func(*Entry) bool {
				t.Fatalf("damage at byte %d hinders the next run too", i)
				return true
			})
		}
	}
}

func TestBodiesOfAReplacedFileAreNotTakenForItsOwn(t *testing.T) {
	dir, file := saved(t)
	slow := Open(dir, roots)
	slow.Add("other", []byte("added"), nil) // which waits for the heads
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	quick := Open(dir, roots)
	quick.Add("unit", []byte("fir"), []byte("ST"))
	quick.Add("unit", []byte("sec"), []byte("OND"))
	quick.Save()
	if got := versions(slow, "unit"); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestUnwritableFolderOnlyLosesTheEntries(t *testing.T) {
	_, file := saved(t)
	dir := filepath.Join(file, "below-a-file")
	c := Open(dir, roots)
	c.Add("unit", []byte("kept for now"), nil)
	c.Save()
	if len(versions(c, "unit")) != 1 || versions(Open(dir, roots), "unit") != nil {
		t.Error("the entry should serve this run and no other")
	}
}

func TestOldEntriesAreDropped(t *testing.T) {
	dir := t.TempDir()
	for run := range 6 {
		c := Open(dir, roots)
		c.Add(strconv.Itoa(run), nil, make([]byte, 400<<10))
		c.Save()
	}
	c := Open(dir, roots)
	if len(versions(c, "5")) != 1 || len(versions(c, "4")) != 1 || versions(c, "0") != nil {
		t.Errorf("%d entries are left", c.read)
	}
}

func TestFolderIsTrimmedToItsLimit(t *testing.T) {
	dir := t.TempDir()
	old, killed := filepath.Join(dir, "old.units"), filepath.Join(dir, ".killed.units.123")
	for name, size := range map[string]int64{old: limits.CacheBytes, killed: 1} {
		long := time.Now().Add(-2 * abandonedAfter)
		if os.WriteFile(name, nil, 0o600) != nil || os.Truncate(name, size) != nil ||
			os.Chtimes(name, long, long) != nil {
			t.Fatal("could not make ", name)
		}
	}
	c := Open(dir, roots)
	c.Add("unit", []byte("new"), nil)
	c.Save()
	if left, _ := filepath.Glob(filepath.Join(dir, "*")); !slices.Equal(left, []string{c.main}) {
		t.Errorf("left: %q", left)
	}
}

func TestSmallAdditionLeavesTheMainFileAlone(t *testing.T) {
	dir := t.TempDir()
	c := Open(dir, roots)
	c.Add("large", nil, make([]byte, 10<<10))
	c.Save()
	before, _ := os.ReadFile(c.main)
	for _, key := range []string{"a", "b"} {
		c = Open(dir, roots)
		c.Add(key, []byte(key), nil)
		c.Save()
	}
	after, _ := os.ReadFile(c.main)
	c = Open(dir, roots)
	if !bytes.Equal(before, after) || len(versions(c, "a"))+len(versions(c, "b"))+len(versions(c, "large")) != 3 {
		t.Errorf("the main file went from %d to %d bytes, and %d entries are left", len(before), len(after), c.read)
	}
}

func TestManyRunsOfOneProcessKeepABoundedSize(t *testing.T) {
	c := Open("", roots)
	c.Add("stays", []byte("used by every run"), nil)
	for run := range 100 {
		c.Find("stays", func(*Entry) bool { return true })
		c.Add(strconv.Itoa(run), nil, make([]byte, 100<<10))
		c.EndRun()
	}
	if len(c.entries) > 12 || versions(c, "stays") == nil || versions(c, "99") == nil {
		t.Errorf("%d keys are left", len(c.entries))
	}
}

// FuzzParse starts behind the checksums, which random bytes would never pass.
func FuzzParse(f *testing.F) {
	f.Add([]byte("\x04unit\x03fir\x02\x04unit\x00\x00"), []byte("st"))
	f.Add([]byte("\x04unit\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"), []byte{})
	f.Fuzz(func(t *testing.T, heads, bodies []byte) {
		whole := lists.Filter(parse(heads, func() []byte { return bodies }), func(entry *Entry) bool {
			_, whole := entry.Body()
			return whole
		})
		saved, file := format(whole, nil), filepath.Join(t.TempDir(), "cache")
		if err := os.WriteFile(file, saved, 0o600); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(format(readFile(file, nil), nil), saved) {
			t.Errorf("what was read from %q does not survive a round trip", heads)
		}
	})
}
