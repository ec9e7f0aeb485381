package cli

import "runtime/debug"

// release is set by the linker, to what git describe says.
var release string

// version names the release, or else the commit that Go recorded.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}
