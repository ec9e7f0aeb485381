package assets_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/assets/headsettest"
)

func TestASavedHeadsetLoadsAsItWas(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		path := filepath.Join(t.TempDir(), "saved.json")
		check := func(variant string) {
			if err := assets.SaveHeadset(path, headset); err != nil {
				t.Fatal(err)
			}
			if loaded := headsettest.Load(t, path); !reflect.DeepEqual(loaded, headset) {
				t.Errorf("%s: saved %+v, loaded %+v", variant, headset, loaded)
			}
		}
		check("as it is")
		headset.ApproximateMask = false
		check("recorded")
		// Like a runtime's, this is of unit length only to within rounding.
		headset.Eyes[0].Pose.Orientation = mgl32.Quat{W: 0.9600002, V: mgl32.Vec3{0, 0.28, 0}}
		headset.Eyes[1].Mask = nil
		check("canted, with one mask")
	})
}

func TestAHeadsetThatCouldNotBeLoadedIsNotSaved(t *testing.T) {
	headset, path := headsettest.Load(t, "quest3"), filepath.Join(t.TempDir(), "saved.json")
	headset.RefreshRate = 0
	if err := assets.SaveHeadset(path, headset); err == nil || !strings.Contains(err.Error(), "refreshRateHz") {
		t.Errorf("got %v, want an error that names the field", err)
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("a file was left")
	}
}
