package app

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/internal/settings"
	"vrrender/internal/testenv"
	"vrrender/internal/viewer/input"
	"vrrender/internal/viewer/motion"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

// wornStart is where a wearer begins in a scene, and whether they fly.
func wornStart(scene *loadedScene) (motion.Start, bool) {
	(&Config{Messages: io.Discard}).enlargeIfSmall(scene)
	scene.survey(true)
	fitted := settings.Defaults()
	scene.fitMotion(&fitted)
	return scene.wearersStart(scene.start()), fitted.Motion.Fly
}

func loadFile(t *testing.T, path string) *loadedScene {
	t.Helper()
	config := &Config{Settings: settings.NewLayers(), Messages: io.Discard}
	progress := config.newProgress(source{})
	defer progress.end()
	scene, err := config.loadScene(t.Context(), source{names: []string{path}}, progress)
	check(t, err)
	return scene
}

func TestABuildingStartsAWearerOnFoot(t *testing.T) {
	// The flat has a lawn 0.2 m below its floor, and a window toward -Z. Sponza has no ground around it.
	for path, floor := range map[string]visibility.Box{
		"truth/flat.gltf":           {Min: mgl32.Vec3{0, -0.21, -10}, Max: mgl32.Vec3{15, -0.19, -1}},
		"scenes/sponza/Sponza.gltf": {Min: mgl32.Vec3{-12, -0.1, -6}, Max: mgl32.Vec3{12, 0.1, 6}},
	} {
		at, flies := wornStart(loadFile(t, testenv.Shared(t, path)))
		if feet := at.Position.Sub(visibility.Up.Mul(scenes.EyeHeight)); flies || !at.Standing || !at.Place || floor.SquaredDistance(&feet) > 0 {
			t.Errorf("%s starts at %+v with flying %v, want the feet in %v", path, at, flies, floor)
		}
	}
}

func TestAProductOfFiveCentimetresStartsAtTrueSize(t *testing.T) {
	for side, trueSize := range map[float32]bool{0.02: false, 0.04: true, 0.4: true, 1.5: true} {
		scene := loadFile(t, sampleModel(t, "Box"))
		scene.Instances = scene.Instances[:1]
		scene.Instances[0].Transform = mgl32.Scale3D(side, side, side)
		at, _ := wornStart(scene)
		box := scene.subject.box
		looks, gap := (box.Max.X()-box.Min.X())/at.Metre, box.SquaredDistance(&at.Position)/at.Metre/at.Metre
		if (mgl32.Abs(looks/side-1) < 1e-4) != trueSize || trueSize && gap > 0.75*0.75 || at.Place {
			t.Errorf("a cube of %v m looks %v m wide, from the root of %v m: %+v", side, looks, gap, at)
		}
	}
	if at, flies := wornStart(loadFile(t, testenv.Shared(t, "gltf/Fox/glTF-Binary/Fox.glb"))); !flies || at.Standing {
		t.Errorf("a fox of 150 m starts at %+v with flying %v, want it flown over", at, flies)
	}
}

func TestAWearerIsWelcomedAndWarned(t *testing.T) {
	content, err := os.ReadFile(sampleModel(t, "BoxTextured"))
	check(t, err)
	buffer, err := os.ReadFile(filepath.Join(filepath.Dir(sampleModel(t, "BoxTextured")), "BoxTextured0.bin"))
	check(t, err)
	folder := t.TempDir() // which lacks the texture
	check(t, os.WriteFile(filepath.Join(folder, "box.gltf"), content, 0o644))
	check(t, os.WriteFile(filepath.Join(folder, "BoxTextured0.bin"), buffer, 0o644))

	script := xrtest.Start(t)
	script.Controllers = "/interaction_profiles/valve/index_controller"
	held := script.Head.Mul(visibility.Facing(mgl32.Vec3{0.2, -0.3, -0.3}, 0, 0))
	script.Poses["/user/hand/right/input/aim/pose"], script.Poses["/user/hand/right/input/grip/pose"] = held, held
	config := withOutputs(t, Headset, io.Discard)
	config.Scenes, config.Settings.Render.Show = []string{filepath.Join(folder, "box.gltf")}, passes.Final
	config.Settings.Render.GI, config.Settings.Render.Reflections, config.Settings.Render.LampShadows = false, false, false
	r, err := newRun(config)
	check(t, err)
	l, err := r.openHeadset(t.Context())
	check(t, err)
	defer l.close()
	l.loadFirst(t.Context())
	l.draw(t, 3)

	c := l.controller.(*headsetController)
	if alert := c.panel.model.Alert; !strings.HasPrefix(alert, "box.gltf: ") || !strings.Contains(alert, ".png") || script.LastFrame().Quad == nil {
		t.Errorf("the banner is %+v and says %q, want it to name the missing texture", script.LastFrame().Quad, alert)
	}
	if labels := c.effects.Labels; len(labels) < 4 {
		t.Errorf("the labels are %+v, want those of a controller", labels)
	}
	frame := display.Frame{Tracking: &input.Tracking{Head: script.Head}, Elapsed: time.Second / 90}
	frame.Tracking.Hands[input.Right] = input.Hand{Tracked: true, HasStick: true, Aim: held, Grip: held}
	if n := testing.AllocsPerRun(100, func() { c.move(&frame, input.Keys{}, input.NoCommand) }); n > 0 {
		t.Errorf("moving the wearer allocates %v times", n)
	}
}

func TestAnEditedProductKeepsItsEnlargementUnlessItsUnitsChange(t *testing.T) {
	var last source
	for _, c := range []struct {
		side        float32
		enlargement float64
	}{{0.1, 10 / math.Sqrt(3)}, {0.12, 10 / math.Sqrt(3)}, {0.3, 10 / math.Sqrt(3)}, {100, 1}, {0.3, 1}, {0.25, 1}, {0.01, 100 / math.Sqrt(3)}} {
		scene := loadFile(t, sampleModel(t, "Box"))
		scene.source.enlargement, scene.Instances[0].Transform = last.enlargement, mgl32.Scale3D(c.side, c.side, c.side)
		(&Config{Messages: io.Discard}).enlargeIfSmall(scene)
		if last = scene.source; math.Abs(float64(scene.Enlargement())/c.enlargement-1) > 1e-4 {
			t.Errorf("edited to %v m, it is enlarged %v times, want %v", c.side, scene.Enlargement(), c.enlargement)
		}
	}
}
