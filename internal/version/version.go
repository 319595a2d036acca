// Package version names the product and its build.
package version

import (
	"runtime/debug"
	"strings"
)

// Product is the name that users see.
const Product = "Swarmchess"

// release is set by the release build's linker flags.
var release string

// String returns the release's version, the module's under `go install`, or "dev".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "dev"
}
