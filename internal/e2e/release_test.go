//go:build release

package e2e

import (
	"bytes"
	"image"
	"path/filepath"
	"slices"
	"testing"
)

// These tests need the packages in dist/. Run them as: ./task test:release

func repository(t *testing.T, path ...string) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	check(t, err)
	return filepath.Join(root, filepath.Join(path...))
}

// only returns the one file that matches a pattern.
func only(t *testing.T, pattern string) string {
	t.Helper()
	matches, err := filepath.Glob(pattern)
	check(t, err)
	if len(matches) != 1 {
		t.Fatalf("want one file like %s, got %q", pattern, matches)
	}
	return matches[0]
}

// launcher starts one build of the program.
type launcher func(arguments ...string) *process

func (m machine) launcher(name string, first ...string) launcher {
	return func(arguments ...string) *process { return m.launch(name, slices.Concat(first, arguments)) }
}

// drawsLikeTheCheckout compares a build's picture with that of the program built here.
func (m machine) drawsLikeTheCheckout(start launcher, scene ...string) {
	m.t.Helper()
	draw := func(start launcher, name string) image.Image {
		start(slices.Concat(scene, []string{"--offscreen", "--eye-size", "96x80", "--frames", "2", "--screenshot", name})...).wait().succeeded()
		return m.picture(name)
	}
	const name = "снимок 画像.png"
	m.write(name, []byte("an older file, to be replaced"))
	want, got := draw(m.start, "checkout.png"), draw(start, name)
	if m.pixelsUnlikeTheCorner(name) == 0 {
		m.t.Errorf("%s is blank", scene)
	}
	if apart := meanLevelsApart(want, got); got.Bounds() != want.Bounds() || apart > 0.1 {
		m.t.Errorf("%s: its picture of %v is %.2f levels from the checkout's of %v", scene, got.Bounds(), apart, want.Bounds())
	}
}

func (m machine) namesTheRelease(start launcher) {
	m.t.Helper()
	described := m.tool("git", "-C", repository(m.t), "describe", "--tags", "--always", "--dirty")
	start("--version").wait().succeeded().printed("vrrender version " + described)
}

func TestReleaseChecksumsCoverBothPackages(t *testing.T) {
	m := bare(t)
	m.folder = repository(t, "dist")
	m.launch("sha256sum", []string{"--check", "SHA256SUMS"}).wait().succeeded().printed(".tar.gz: OK", ".zip: OK")
}

func TestReleaseTarballRunsOutsideTheCheckout(t *testing.T) {
	m := bare(t)
	m.tool("tar", "-xf", only(t, repository(t, "dist", "*.tar.gz")))
	unpacked := m.launcher(only(t, m.path("*/vrrender")))
	m.namesTheRelease(unpacked)
	m.drawsLikeTheCheckout(unpacked, "--scene", "atrium")
}

func TestReleasePackagesCarryTheLicencesAndTheGLSL(t *testing.T) {
	for pattern, unpack := range map[string][]string{"*.tar.gz": {"tar", "-xf"}, "*.zip": {"unzip", "-q"}} {
		m := machine{t: t, folder: t.TempDir()}
		m.tool(unpack[0], unpack[1], only(t, repository(t, "dist", pattern)))
		for name, want := range map[string]string{
			"LICENSE":                               "The vrrender authors",
			"shaders/post/compose.frag":             "void main",
			"shaders/include/shared.glsl":           "MAX_VIEWS",
			"licences/Go/LICENSE":                   "The Go Authors",
			"licences/*/*/typesetting/harfbuzz/*":   "Behdad Esfahbod",
			"licences/decoders/Apache-2.0.txt":      "Version 2.0, January 2004",
			"licences/decoders/Emscripten.txt":      "Emscripten",
			"licences/decoders/LLVM-exceptions.txt": "LLVM Exceptions",
			"licences/decoders/meshoptimizer.txt":   "Arseny Kapoulkine",
			"licences/decoders/musl.txt":            "Rich Felker",
			"licences/decoders/wasi-libc.txt":       "Dan Gohman",
			"licences/decoders/zstandard.txt":       "Facebook",
		} {
			if !bytes.Contains(m.read(only(t, m.path("*/"+name))), []byte(want)) {
				t.Errorf("%s of %s lacks %q", name, pattern, want)
			}
		}
	}
}

func TestReleaseInstallsFromAClone(t *testing.T) {
	m := bare(t)
	m.tool("git", "clone", "file://"+repository(t), "clone")
	// Go's build cache would move with the machine's cache folder.
	m.with("XDG_CACHE_HOME=", "GOBIN="+m.path("bin")).tool("go", "-C", "clone", "install", ".")
	m.tool("rm", "-rf", "clone")
	installed := m.launcher(m.path("bin/vrrender"))
	installed("--version").wait().succeeded().printed("vrrender version v")
	m.drawsLikeTheCheckout(installed, "--scene", "atrium")
}
