package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"syscall"

	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"github.com/ownlint/ownlint/internal/limits"
)

// A failure is an error in this package's own words, which complete "it was not fetched, as". No other error's text
// is shown or kept, since it may quote a signed address, a token or a server's answer.
type failure string

func (f failure) Error() string { return string(f) }

const (
	errNotFound    failure = "it was not found"
	errLogin       failure = "it needs a login, or does not exist"
	errUnreachable failure = "its host could not be reached"
	errCertificate failure = "its host's certificate is not trusted"
	errDiskFull    failure = "the disk is full"
	errAnswer      failure = "the answer of its host is not understood"
	errDigest      failure = "it does not match its digest"
	errNotHTTPS    failure = "it leads to an address that is refused: only HTTPS, SSH and OCI are fetched"
	errLinkLocal   failure = "it leads to a link-local or metadata address, which is refused"
	errRedirects   failure = "it redirects too often"
)

var errTooLarge = failure(fmt.Sprintf("it is over the limit of %d MiB or %d files", limits.SourceBytes>>20,
	limits.SourceFiles))

func noVersion(version string) failure {
	if version == "" || version == "*" {
		return "no release of it was found"
	}
	return failure("version " + version + " was not found")
}

func statusFailure(status int) failure {
	switch status {
	case http.StatusNotFound, http.StatusGone:
		return errNotFound
	case http.StatusUnauthorized, http.StatusForbidden:
		return errLogin
	case http.StatusTooManyRequests:
		return "its host limits the rate of requests"
	default:
		return failure(fmt.Sprintf("its host answered with status %d", status))
	}
}

func isType[T error](err error) bool {
	_, is := errors.AsType[T](err)
	return is
}

// explain returns the cause of any error in words that are safe to show.
func explain(err error) string {
	if own, is := errors.AsType[failure](err); is {
		return string(own)
	}
	if answer, is := errors.AsType[*errcode.ErrorResponse](err); is {
		return string(statusFailure(answer.StatusCode))
	}
	cause := errAnswer
	switch {
	case errors.Is(err, errdef.ErrNotFound):
		cause = errNotFound
	case errors.Is(err, auth.ErrBasicCredentialNotFound):
		cause = errLogin
	case errors.Is(err, context.DeadlineExceeded), os.IsTimeout(err):
		cause = "it took too long"
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		cause = errDiskFull
	case isType[*tls.CertificateVerificationError](err):
		cause = errCertificate
	case isType[*fs.PathError](err), isType[*os.LinkError](err):
		cause = "it could not be written to the store"
	case isType[net.Error](err):
		cause = errUnreachable
	}
	return string(cause)
}
