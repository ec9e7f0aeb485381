// Package visibility describes what an eye can see: its pose and field of view,
// the frusta that cull for it, and the part of its picture that the lens hides.
//
// Spaces follow OpenXR and glTF: metres, +Y up, and an eye looks down -Z.
// Pictures have their origin at the top left.
package visibility

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/shaders"
)

// Near is the distance of every eye's near plane. There is no far plane.
const Near = 0.02

// View is one eye, or the window's camera, for one frame.
type View struct {
	Pose Pose
	FOV  FOV
	// Mask is nil when the lens hides nothing.
	Mask *Mask
	// Ahead is the head's forward direction in the eye's own space, which for a canted eye is not -Z.
	// Gaze is the direction of sharpest detail there: the same, unless the eyes are tracked.
	Ahead, Gaze mgl32.Vec3
	// Head is the point between the eyes. What both eyes share is arranged around it.
	Head mgl32.Vec3
	// Inset is zero unless the display takes a second, sharper picture of a part of the view.
	Inset Inset
}

// Inset is a narrower view from the same pose. It may move and change its size in every frame.
type Inset struct {
	FOV  FOV
	Mask *Mask
}

// Mask is a hidden-area mesh: triangles of either winding on an eye's z = -1
// plane. It is never edited, so a new pointer means a new mask.
type Mask struct {
	Vertices []mgl32.Vec2
	Indices  []uint32
}

// FOV holds the signed angles from an eye's axis to the edges of its picture,
// in radians. Left and Down are usually negative.
type FOV struct {
	Left, Right, Up, Down float32
}

// Tangents returns the picture's edges on the z = -1 plane.
func (f FOV) Tangents() (left, right, up, down float32) {
	tan := func(angle float32) float32 { return float32(math.Tan(float64(angle))) }
	return tan(f.Left), tan(f.Right), tan(f.Up), tan(f.Down)
}

// Projection maps eye space to Vulkan's clip space: Y points down, and depth
// falls from 1 at the near plane to 0 at infinity.
func (f FOV) Projection() mgl32.Mat4 {
	left, right, up, down := f.Tangents()
	width, height := right-left, down-up
	return mgl32.Mat4FromRows(
		mgl32.Vec4{2 / width, 0, (right + left) / width, 0},
		mgl32.Vec4{0, 2 / height, (down + up) / height, 0},
		mgl32.Vec4{0, 0, 0, Near},
		mgl32.Vec4{0, 0, -1, 0},
	)
}

// WorldToClip is the view's whole transform.
func (v View) WorldToClip() mgl32.Mat4 {
	return v.FOV.Projection().Mul4(v.Pose.Inverse().Matrix())
}

// Through is the unit vector in the world toward a point of the picture, which runs from 0 to 1 across and down.
func (v View) Through(across, down float32) mgl32.Vec3 {
	left, right, top, bottom := v.FOV.Tangents()
	return v.Pose.Orientation.Rotate(mgl32.Vec3{left + across*(right-left), top + down*(bottom-top), -1}.Normalize())
}

// HeadInEye turns directions from the head's space into the eye's.
func (v View) HeadInEye() mgl32.Quat { return mgl32.QuatBetweenVectors(Forward, v.Ahead) }

// Eyes is how many views a headset has.
const Eyes = shaders.MaxViews

// Eye is the part of a view that is fixed to the head.
type Eye struct {
	Pose Pose // in the head's space
	FOV  FOV
	Mask *Mask
}

// View places the eye in the world.
func (e Eye) View(head Pose) View {
	ahead := e.Pose.Orientation.Conjugate().Rotate(Forward)
	return View{Pose: head.Mul(e.Pose), FOV: e.FOV, Mask: e.Mask, Ahead: ahead, Gaze: ahead, Head: head.Position}
}
