package fetch

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// A guard is the transport below every request, also those that follow a redirect or ask for a token.
type guard struct {
	transport *http.Transport
	dial      func(ctx context.Context, network, address string) (net.Conn, error)
	lookUp    func(ctx context.Context, network, host string) ([]netip.Addr, error)
	vetted    sync.Map // host → func() ([]netip.Addr, error)
}

const (
	connectTime = 20 * time.Second
	answerTime  = time.Minute
	// lookUpTime is short because, behind a proxy, names often do not resolve at all.
	lookUpTime = 3 * time.Second
)

func newGuard(options Options) *guard {
	g := &guard{dial: options.dial, lookUp: options.lookUp}
	if g.dial == nil {
		g.dial = (&net.Dialer{Timeout: connectTime}).DialContext
	}
	if g.lookUp == nil {
		g.lookUp = net.DefaultResolver.LookupNetIP
	}
	g.transport = &http.Transport{
		DialContext: g.connect, TLSClientConfig: options.tls, ForceAttemptHTTP2: true,
		TLSHandshakeTimeout: connectTime, ResponseHeaderTimeout: answerTime, MaxIdleConnsPerHost: parallelDownloads,
	}
	if options.dial == nil {
		g.transport.Proxy = http.ProxyFromEnvironment
	}
	return g
}

// RoundTrip implements http.RoundTripper.
func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != "https" {
		return nil, errNotHTTPS
	}
	// A proxy would connect for us, so the dialer's check is not enough.
	if _, err := g.vet(request.Context(), request.URL.Hostname()); err != nil {
		return nil, err
	}
	return g.transport.RoundTrip(request)
}

// metadataAddresses are the clouds' metadata services that are not link-local: AWS's, Google's, Alibaba's and Azure's.
var metadataAddresses = []string{"fd00:ec2::254", "fd20:ce::254", "100.100.100.200", "168.63.129.16"}

func isRefused(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return address.IsLinkLocalUnicast() || address.IsMulticast() || address.IsUnspecified() ||
		slices.Contains(metadataAddresses, address.String())
}

// numericHost matches what curl and ssh read as an address, and Go as a name: 2852039166, or 0xa9.0xfe.0xa9.0xfe.
var numericHost = regexp.MustCompile(`(?i)(^|\.)(\d+|0x[0-9a-f]*)\.?$`)

// vet returns the addresses of a host that may be asked. A name that does not resolve here has none, and passes:
// a proxy or the SSH configuration may know it.
func (g *guard) vet(ctx context.Context, host string) ([]netip.Addr, error) {
	kept, _ := g.vetted.LoadOrStore(strings.ToLower(host), sync.OnceValues(func() ([]netip.Addr, error) {
		ctx, cancel := context.WithTimeout(ctx, lookUpTime)
		defer cancel()
		addresses, err := g.resolve(ctx, host)
		if !errors.Is(err, errLinkLocal) {
			err = nil
		}
		return addresses, err
	}))
	return kept.(func() ([]netip.Addr, error))()
}

func (g *guard) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	literal, err := netip.ParseAddr(host)
	addresses := []netip.Addr{literal}
	if err != nil {
		if numericHost.MatchString(host) {
			return nil, errLinkLocal
		}
		addresses, err = g.lookUp(ctx, "ip", host)
	}
	if slices.ContainsFunc(addresses, isRefused) {
		return nil, errLinkLocal
	}
	return addresses, err
}

// fallbackDelay is how long one address has before the next is tried too, as when IPv6 leads nowhere.
const fallbackDelay = 300 * time.Millisecond

// connect dials the very addresses that it has checked, so that a name cannot change its answer in between.
func (g *guard) connect(ctx context.Context, network, target string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(target)
	if err != nil {
		return nil, err
	}
	addresses, err := g.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	connections := make(chan net.Conn)
	for i, address := range addresses {
		go func() {
			var connection net.Conn
			select {
			case <-time.After(time.Duration(i) * fallbackDelay):
				connection, _ = g.dial(ctx, network, net.JoinHostPort(address.Unmap().String(), port))
			case <-ctx.Done():
			}
			select {
			case connections <- connection:
			case <-ctx.Done():
				if connection != nil {
					_ = connection.Close() // another was quicker
				}
			}
		}()
	}
	for range addresses {
		select {
		case connection := <-connections:
			if connection != nil {
				return connection, nil
			}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, errUnreachable
}
