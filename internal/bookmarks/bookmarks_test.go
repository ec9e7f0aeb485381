package bookmarks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f Folder) holding(t *testing.T, name, content string) (unchanged func() bool) {
	t.Helper()
	path := filepath.Join(string(f), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return func() bool { return string(must(os.ReadFile(path))) == content }
}

var far, origin = mgl64.Vec3{6000000.3, 1.7, -0.001}, mgl64.Vec3{}

func TestEachSceneKeepsItsOwnViewpoints(t *testing.T) {
	f := Folder(filepath.Join(t.TempDir(), "not", "yet"))
	const house, chair = "/家/house\xff.glb", "/chair.glb"
	first := must(f.AddViewpoint(house, far, origin))[0]
	must(f.AddViewpoint(chair, origin, far))
	must(f.AddViewpoint(house, origin, far))
	must(f.RemoveViewpoint(house, first))
	must(f.AddViewpoint(house, far, origin))
	if got, want := must(f.Viewpoints(house)), []Viewpoint{{"Viewpoint 2", origin, far}, {"Viewpoint 3", far, origin}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := must(f.Viewpoints(chair)); len(got) != 1 || len(must(os.ReadDir(string(f)))) != 1 {
		t.Errorf("the other scene has %v, want one, and all in one file", got)
	}
}

func TestVersionOneKeepsOpening(t *testing.T) {
	f := Folder(t.TempDir())
	const content = `{"version": 1, "scenes": {"atrium": [{"name": "Tür", "position": [1, 2, 3], "look_at": [0, 0, 0]}]}}`
	for _, saved := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		f.holding(t, viewpointsFile, must(saved.NewEncoder().String(content)))
		if got := must(f.Viewpoints("atrium")); !slices.Equal(got, []Viewpoint{{"Tür", mgl64.Vec3{1, 2, 3}, origin}}) {
			t.Errorf("in %v it has %v", saved, got)
		}
	}
}

func TestViewpointsThatCannotBeReadAreNamedAndLeftAlone(t *testing.T) {
	f := Folder(t.TempDir())
	for content, want := range map[string]string{
		`{"version": 1, "scenes": {`:   "damaged",
		``:                             "damaged",
		`{"version": 2, "scenes": []}`: "version 1, not 2",
		`{}`:                           "version 1, not 0",
		`{"version": 1, "scenes": {"a": [{"name": "Door"}]}}`:                           `"Door" needs a position`,
		`{"version": 1, "scenes": {"a": [{"name": "Far", "position": [1e300, 0, 0]}]}}`: `"Far" needs a position`,
	} {
		unchanged := f.holding(t, viewpointsFile, content)
		if _, err := f.AddViewpoint("a", far, origin); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), viewpointsFile) || !unchanged() {
			t.Errorf("%s gives %v, want %q and the file as it was", content, err, want)
		}
	}
	if _, err := Folder("").AddViewpoint("a", far, origin); err == nil {
		t.Error("a viewpoint is said to be saved with no folder")
	}
}

func TestRecentFilesAreFewAndTheLatestComesFirst(t *testing.T) {
	f := Folder(t.TempDir())
	f.holding(t, recentFile, "damaged")
	for n := range 20 {
		must(f.Remember(fmt.Sprint(n)))
	}
	must(f.Remember("15", "\xff"))
	if got := must(f.Remember()); strings.Join(got, " ") != "15 19 18 17 16 14 13 12 11 10 9 8" {
		t.Errorf("got %v", got)
	}
	unchanged := f.holding(t, recentFile, `{"version": 2}`)
	if _, err := f.Remember("a"); err == nil || !unchanged() {
		t.Errorf("got %v, want a newer file refused and left alone", err)
	}
}
