package remote

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	goversion "github.com/hashicorp/go-version"
)

var (
	exactVersion = regexp.MustCompile(`^=?\s*v?\d+\.\d+\.\d+([-+][\w.+-]+)?$`)
	versionRange = regexp.MustCompile(`[*^~<>=|, ]|^(v?\d+\.)+[xX](\.[xX])?(-0)?$`)
	commitID     = regexp.MustCompile(`^[0-9a-f]{7,64}$`)
	releaseName  = regexp.MustCompile(`(^|[-_/])v?\d+(\.\d+)+(-[\w.]+)?$|^v\d+$|^refs/tags/`)
)

// IsExact reports whether a constraint allows one version only.
func IsExact(constraint string) bool { return exactVersion.MatchString(constraint) }

// IsRange reports whether a git revision or a tag is a range of versions, as Argo CD and Flux allow.
func IsRange(revision string) bool { return versionRange.MatchString(revision) }

// IsCommit reports whether a git revision looks like a commit's id, whole or shortened.
func IsCommit(revision string) bool { return commitID.MatchString(revision) }

// LooksPinned reports whether a revision that git does not know is more likely a release or commit than a branch.
func LooksPinned(revision string) bool {
	return IsCommit(revision) || IsRange(revision) || releaseName.MatchString(revision)
}

// NewestModule returns the version that Terraform installs. It takes a prerelease only when that is named exactly.
func NewestModule(constraint string, versions []string) (newest string, found bool) {
	allowed, err := goversion.NewConstraint(cmp.Or(constraint, ">= 0"))
	if err != nil {
		return "", false
	}
	var best *goversion.Version
	for _, text := range versions {
		v, err := goversion.NewVersion(text)
		if err == nil && allowed.Check(v) && (v.Prerelease() == "" || IsExact(constraint)) &&
			(best == nil || v.GreaterThan(best)) {
			best, newest = v, text
		}
	}
	return newest, best != nil
}

// Newest returns the version that Helm, Argo CD and Flux choose.
func Newest(constraint string, versions []string) (newest string, found bool) {
	if slices.Contains(versions, constraint) {
		return constraint, constraint != ""
	}
	allowed, err := semver.NewConstraint(cmp.Or(constraint, "*"))
	if err != nil {
		return "", false
	}
	var best *semver.Version
	for _, text := range versions {
		// A registry's tags cannot hold a plus sign, so Helm writes 1.2.3+a as 1.2.3_a.
		v, err := semver.NewVersion(strings.ReplaceAll(text, "_", "+"))
		if err == nil && strings.Contains(text, ".") && allowed.Check(v) && (best == nil || v.GreaterThan(best)) {
			best, newest = v, text
		}
	}
	return newest, best != nil
}

// Fits reports whether a chart's version is within a constraint.
func Fits(constraint, version string) bool {
	_, fits := Newest(constraint, []string{version})
	return fits || constraint == ""
}
