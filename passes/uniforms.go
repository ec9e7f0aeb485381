package passes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// MaxViews is the most layers that a frame can have.
const MaxViews = 2

// uniforms is Frame in frame.glsl, laid out as std140.
type uniforms struct {
	eyes           [MaxViews]eyeUniforms
	toSun          mgl32.Vec3
	exposure       float32
	sunIlluminance mgl32.Vec3
	near           float32
	size           [2]int32
	_              [2]int32
}

type eyeUniforms struct {
	worldToClip mgl32.Mat4
	projection  mgl32.Mat4
	pixelToRay  [3]mgl32.Vec4
	position    mgl32.Vec4
}

func (f *Frame) describe(m *Moment) {
	sun := f.scene.Sun
	m.uniforms = uniforms{
		toSun: sun.Toward, sunIlluminance: sun.Illuminance,
		exposure: 5 / max(sun.Illuminance.Len(), 1e-3),
		near:     visibility.Near,
		size:     [2]int32{int32(f.size.X), int32(f.size.Y)},
	}
	for n, view := range m.Views {
		m.uniforms.eyes[n] = describeEye(view, f.size)
	}
}

func describeEye(view visibility.View, size image.Point) eyeUniforms {
	left, right, up, down := view.FOV.Tangents()
	toWorld := func(x, y, z float32) mgl32.Vec4 { return view.Pose.Orientation.Rotate(mgl32.Vec3{x, y, z}).Vec4(0) }
	return eyeUniforms{
		worldToClip: view.WorldToClip(),
		projection:  view.FOV.Projection(),
		pixelToRay: [3]mgl32.Vec4{
			toWorld((right-left)/float32(size.X), 0, 0),
			toWorld(0, (down-up)/float32(size.Y), 0),
			toWorld(left, up, -1),
		},
		position: view.Pose.Position.Vec4(1),
	}
}
