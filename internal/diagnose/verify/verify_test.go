package verify

import (
	"context"
	"encoding/binary"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/testenv"
	"vrrender/passes"
	"vrrender/renderer"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/scenes/gltf"
)

var inEveryScene = []string{
	"mask", "gbuffer", "ambient occlusion", "lighting", "taa", "reduce", "bloom", "tonemap", "compose",
	"exposure", "frustum culling", "occlusion culling", "foveated centre",
}

func sponza(t *testing.T) *scenes.Scene {
	scene, err := gltf.Load(testenv.Shared(t, "scenes", "sponza", "Sponza.gltf"), func(warning string) { t.Log(warning) })
	must(t, err)
	scene.Start = &scenes.Viewpoint{Position: mgl32.Vec3{-9, scenes.EyeHeight, 0}, LookAt: mgl32.Vec3{0, 2.5, 0}}
	return scene
}

// hallOfMirrors is the atrium with enough that is glossy, and enough that is a mirror, to show in a small picture.
func hallOfMirrors() *scenes.Scene {
	scene := atrium.New()
	for n := range scene.Instances {
		if material := *scene.Instances[n].Material; n%3 < 2 {
			material.Roughness, material.Metallic = 0.1, 1-float32(n%3) // only as a metal is that a mirror
			material.MetallicRoughnessTexture, material.NormalTexture = scenes.Texture{}, scenes.Texture{}
			scene.Instances[n].Material = &material
		}
	}
	return scene
}

func (tr trial) full() outcome {
	tr.t.Helper()
	return tr.report(tr.checks()...)
}

func passesWithEveryHeadset(t *testing.T, scene *scenes.Scene, result Result, occasional ...string) {
	loaded := newTrial(t, scene).untraced()
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		tr := loaded.with(t, nil)
		tr.Headset = headset
		tr.full().passed().has(Passed, inEveryScene...).has(result, occasional...)
	})
}

func TestTheAtriumPassesWithEveryHeadset(t *testing.T) {
	passesWithEveryHeadset(t, atrium.New(), Passed, "light lists", "transparency")
}

func TestSponzaPassesWithEveryHeadset(t *testing.T) {
	passesWithEveryHeadset(t, sponza(t), NotExercised, "light lists", "emission", "forward", "transmission", "transparency", "motion")
}

func TestTracedLightPasses(t *testing.T) {
	tr := newTrial(t, hallOfMirrors())
	tr.Headset = headsettest.Load(t, "canted")
	tr.full().passed().has(Passed, inEveryScene...).has(Passed, "indirect light", tracedLight)
	tr.Size = image.Pt(24, 24)
	tr.report(tr.checkMask).passed().has(Passed, litImage).has(NotExercised, tracedLight)
}

func TestPackedLightMayDifferByOneStep(t *testing.T) {
	packed := func(r, g, b, exponent uint32) plane {
		return plane{formatOf(&gpu.Image{ImageSpec: gpu.ImageSpec{Name: "diffuse ambient light", Format: gpu.R32Uint}}), image.Pt(1, 1), binary.LittleEndian.AppendUint32(nil, r|g<<9|b<<18|(exponent+16)<<27)}
	}
	want := packed(256, 128, 2, 1)
	if got := [3]float32{want.channel(want.texels, 0), want.channel(want.texels, 1), want.channel(want.texels, 2)}; got != [3]float32{1, 0.5, 1.0 / 128} {
		t.Errorf("it holds %v", got)
	}
	for _, c := range []struct {
		got    plane
		within bool
	}{{packed(257, 127, 3, 1), true}, {packed(511, 256, 4, 0), true}, {packed(256, 128, 4, 1), false}, {packed(256, 128, 2, 2), false}} {
		if difference := want.difference(&c.got, 0); float64(difference) <= rounding.difference != c.within {
			t.Errorf("%x differs from %x by %v", c.got.texels, want.texels, difference)
		}
	}
}

func TestAnErodedRegionLosesASquareAroundEachPixelOutside(t *testing.T) {
	v := verifier{Subject: Subject{Size: image.Pt(9, 7)}}
	holds := v.erode(func(int) func(int) bool { return func(n int) bool { return n != 4*9+7 } }, 2)(0)
	for n := range 9 * 7 {
		if lost := n%9 >= 5 && n/9 >= 2; holds(n) == lost {
			t.Errorf("it holds %d,%d: %v", n%9, n/9, lost)
		}
	}
}

func TestEyesThatShareARateImagePass(t *testing.T) {
	defer func(layered bool) { device.LayeredRates = layered }(device.LayeredRates)
	device.LayeredRates = false
	tr := newTrial(t, atrium.New()).untraced()
	tr.Headset, tr.Size = headsettest.Load(t, "canted"), image.Pt(321, 250)
	tr.report(tr.checkStereo, tr.checkFoveation).passed().has(Passed, "lighting", "foveated centre")
}

func TestShadowMapsAreNotTakenForAnEyesImage(t *testing.T) {
	tr := newTrial(t, atrium.New()).untraced()
	tr.Settings.Shadows, tr.Settings.Exposure = true, renderer.Exposure{Fixed: true}
	if o := tr.report(tr.checkStereo).passed(); slices.ContainsFunc(o.Report, func(row Row) bool { return strings.HasSuffix(row.Pass, "shadows") }) {
		t.Errorf("the eyes share their shadows, so want no row for them\n%v", o)
	}
}

func TestWhatIsTurnedOffIsNotCalledAPass(t *testing.T) {
	tr := newTrial(t, atrium.New())
	tr.Settings = renderer.Settings{Culling: passes.CullNothing, Foveation: foveation.Off, Exposure: renderer.Exposure{Fixed: true}}
	tr.full().passed().has(Passed, "lighting").has(NotExercised, "exposure", "culling", "mask", "foveated centre")
}

func TestWhatHasNothingToDoIsNotCalledAPass(t *testing.T) {
	tr := newTrial(t, atrium.New()).untraced()
	tr.Size, tr.Settings.Insets = image.Pt(16, 16), false // one texel of rates
	tr.Headset.Eyes[0].Mask, tr.Headset.Eyes[1].Mask = nil, nil
	tr.Start = scenes.Viewpoint{Position: mgl32.Vec3{0, 0.1, 6}, LookAt: mgl32.Vec3{0, -1, 6}}
	tr.full().passed().has(NotExercised, "mask", "foveated centre", "emission", "transparency")
}

func TestAnEmptyViewFails(t *testing.T) {
	newTrial(t, &scenes.Scene{}).full().has(Failed, stereoCheck, "frustum culling", "occlusion culling", "mask", "foveated centre")
}

func TestAnInterruptEndsIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if report, err := Run(ctx, device, newTrial(t, &scenes.Scene{}).Subject); err == nil {
		t.Errorf("got %d rows and no error", len(report))
	}
}

func TestMovingAndForwardShadedMaterialsPass(t *testing.T) {
	scene, err := gltf.Load(testenv.Shared(t, "gltf", "InterpolationTest", "glTF-Binary", "InterpolationTest.glb"), func(warning string) { t.Log(warning) })
	must(t, err)
	for n := range scene.Instances {
		material := new(*scene.Instances[n].Material)
		switch scene.Instances[n].Material = material; n % 3 {
		case 0:
			material.Unlit = true
		case 1:
			material.Clearcoat = &scenes.Clearcoat{Strength: 1, Roughness: 0.2}
		case 2:
			material.Transmission = &scenes.Transmission{Share: 1}
		}
	}
	newTrial(t, scene).full().passed().has(Passed, "forward", "transmission", "motion")
}
