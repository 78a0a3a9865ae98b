//go:build unix

package source

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFolderIsSharedOnlyWhereEveryAnswerIsThatOfTheDisk(t *testing.T) {
	dir, _ := committed(t, map[string]string{
		"kept/file": "", "kept/edited/file": "one", "gains/file": "", "loses/file": "", "loses/gone": "",
		"typed/file": "", "linked/file": "", "becomes/link/file": "", "elsewhere/file": "other",
	})
	in := func(name string) string { return filepath.Join(dir, name) }
	if err := os.Symlink("../kept/edited/file", in("linked/link")); err != nil {
		t.Fatal(err)
	}
	git(t, dir, "add", "--all")
	git(t, dir, "commit", "--message", "link")
	commit := git(t, dir, "rev-parse", "HEAD")
	rewrite(t, in("kept/edited/file"), "two")
	if err := errors.Join(
		os.MkdirAll(in("gains/new/deep"), 0o755), os.Remove(in("loses/gone")), os.RemoveAll(in("becomes/link")),
		os.Symlink("../elsewhere", in("becomes/link")),
	); err != nil {
		t.Fatal(err)
	}
	disk, base := bothSides(t, dir, commit)
	over := disk.WithOverlay(map[string][]byte{in("typed/file"): []byte("text")})
	overOver := over.WithOverlay(map[string][]byte{in("gains/file"): nil})
	for folder, want := range map[string][3]bool{ // in base, over and overOver
		".":              {true, true, true},
		"kept":           {true, true, true},
		"kept/edited":    {false, true, true},
		"gains":          {false, true, false},
		"gains/new/deep": {false, true, true},
		"loses":          {false, true, true},
		"typed":          {true, false, false},
		"linked":         {false, false, false},
		"becomes/link":   {false, false, false},
		"kept/../loses":  {false, false, false},
	} {
		got := [3]bool{base.SharesFolder(folder), over.SharesFolder(folder), overOver.SharesFolder(folder)}
		if got != want {
			t.Errorf("%s: got %v, want %v", folder, got, want)
		}
	}
}

func TestRevisionDoesNotShareAttachedFiles(t *testing.T) {
	dir, commit := committed(t, map[string]string{"file": ""})
	disk, base := bothSides(t, dir, commit)
	disk.Attach("<stdin>", []byte("piped"))
	if !base.Differs(disk, "<stdin>") {
		t.Error("the base has what was piped in")
	}
}
