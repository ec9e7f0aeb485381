package passes

import (
	"math"

	"vrrender/foveation"
	"vrrender/visibility"
)

// casterDetail is the share of a texel by which a shadow's caster may be off. The lift in shadow.glsl has that to spare.
const casterDetail = 0.5

// UseDetail lets the views that are declared after it draw the scene's levels of detail.
func (f *Frame) UseDetail(on bool) { f.usesDetail = on }

// detailAngle is that of a full-resolution pixel in the middle of the sharpest view, or zero for full meshes.
// It is rounded down a little, so that an eye alone gets the same as beside one that is nearly its mirror image.
func (f *Frame) detailAngle(views []visibility.View, layout foveation.Layout) float32 {
	const stepsPerOctave = 32
	if !f.usesDetail || !f.scene.HasLevels {
		return 0
	}
	angle := float32(math.MaxFloat32)
	for _, view := range views {
		left, right, up, down := view.FOV.Tangents()
		finest := layout.Place(view).Scale
		angle = min(angle, (right-left)/float32(layout.Picture.X)*min(finest.X(), 1), (up-down)/float32(layout.Picture.Y)*min(finest.Y(), 1))
	}
	return float32(math.Exp2(math.Floor(stepsPerOctave*math.Log2(float64(angle))) / stepsPerOctave))
}
