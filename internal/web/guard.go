package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps other sites from using the server through the user's browser.
func guard(hosts []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-cache")
		switch {
		case !knownHost(r, hosts):
			writeError(w, refusef(http.StatusForbidden, "this server does not answer to the host %.100q: start it with --allow-host NAME", r.Host))
		case fromAnotherSite(r):
			writeError(w, refusef(http.StatusForbidden, "this server answers only its own page, not one of another origin"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knownHost defeats DNS rebinding. It ignores the port, which a tunnel changes.
func knownHost(r *http.Request, hosts []string) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	isName := func(host string) bool { return strings.EqualFold(host, name) }
	if isName("localhost") || name != "" && slices.ContainsFunc(hosts, isName) {
		return true
	}
	address, err := netip.ParseAddr(name)
	if err != nil {
		return false
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return address.IsLoopback() || ok && local.IP.Equal(address.AsSlice())
}

// fromAnotherSite lets a link lead to the page, and nothing else of another site's through.
func fromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.URL.Path != "/"
}
