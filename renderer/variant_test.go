package renderer

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/testenv"
	"vrrender/passes"
	"vrrender/scenes/gltf"
	"vrrender/visibility"
)

// The sofa has no tangents, and each variant turns its normal map another way.
func TestAVariantChosenLaterHasTheNormalsOfOneChosenAtFirst(t *testing.T) {
	size := image.Pt(128, 128)
	views := viewsOf(headsettest.Load(t, "quest3"), visibility.LookAt(mgl32.Vec3{0, 0.55, 0.25}, mgl32.Vec3{0, 0.4, 0.1}))
	show := func(choice gltf.Choice) *stage {
		scene, err := gltf.LoadChosen(testenv.Shared(t, "materials", "GlamVelvetSofa.glb"), choice, func(message string) { t.Error(message) })
		must(t, err)
		settings := showing(passes.Normal)
		settings.CompressTextures = false
		return newStage(t, scene, settings, size)
	}
	s := show(gltf.Choice{Variant: "Black", EveryVariant: true})
	before := s.picture(views)
	for _, instance := range s.source.ChooseVariant("Navy") {
		must(t, s.Scene().InstanceChanged(instance))
	}
	got, want := s.picture(views), show(gltf.Choice{Variant: "Navy"}).picture(views)
	for eye := range views {
		var wrong, changed float64
		for n, level := range want[eye].Pix {
			wrong, changed = wrong+math.Abs(float64(got[eye].Pix[n])-float64(level)), changed+math.Abs(float64(before[eye].Pix[n])-float64(level))
		}
		if !(wrong < changed/8) {
			t.Errorf("eye %d is out by %.0f levels, of the %.0f by which the variants differ; see %s", eye, wrong, changed, keep(t, append(got, want...)))
		}
	}
}
