// Package headsettest runs a test against every headset that is known.
package headsettest

import (
	"path/filepath"
	"testing"

	"vrrender/assets"
	"vrrender/internal/testenv"
)

// Each runs a subtest for each built-in profile and each recorded one.
func Each(t *testing.T, test func(*testing.T, *assets.Headset)) {
	t.Helper()
	run := func(t *testing.T, nameOrPath string) {
		t.Run(filepath.Base(nameOrPath), func(t *testing.T) { test(t, Load(t, nameOrPath)) })
	}
	for _, name := range assets.HeadsetNames() {
		run(t, name)
	}
	t.Run("recorded", func(t *testing.T) {
		paths, err := filepath.Glob(testenv.Shared(t, "headsets", "*.json"))
		if len(paths) == 0 {
			t.Fatalf("no recorded headsets found (error: %v)", err)
		}
		for _, path := range paths {
			run(t, path)
		}
	})
}

// Load returns a headset, or fails the test.
func Load(t testing.TB, nameOrPath string) *assets.Headset {
	t.Helper()
	headset, err := assets.LoadHeadset(nameOrPath)
	if err != nil {
		t.Fatal(err)
	}
	return headset
}
