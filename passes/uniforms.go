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
	eyes                        [MaxViews]eyeUniforms
	worldToCascade              [visibility.MaxCascades]mgl32.Mat4
	cascadeTexel                [visibility.MaxCascades]float32
	toSun                       mgl32.Vec3
	near                        float32
	sunIlluminance              mgl32.Vec3
	skyScale                    float32
	shelterCorner               mgl32.Vec3
	shelterCell                 float32
	ahead                       mgl32.Vec3
	vignette                    float32
	head                        mgl32.Vec3
	elapsed                     float32
	size, previousSize          [2]int32
	pixelToReduced, lastReduced mgl32.Vec2
	jitter                      mgl32.Vec2
	sceneSpan                   float32
	age                         uint32
	slice, slices               uint32
	propCount                   int32
	_                           uint32
}

type eyeUniforms struct {
	worldToClip        mgl32.Mat4
	projection         mgl32.Mat4
	pixelToRay         [3]mgl32.Vec4
	toPrevious         [4]mgl32.Vec4
	rayToPreviousPixel [3]mgl32.Vec4
	position           mgl32.Vec4
}

// previous is what a frame remembers of those before it.
type previous struct {
	count     int
	size      [2]int32
	rays      [MaxViews]mgl32.Mat3
	positions [MaxViews]mgl32.Vec3
}

func (f *Frame) describe(m *Moment) {
	was, u := &f.previous, &m.uniforms
	*u = uniforms{
		toSun: f.scene.Sun.Toward, sunIlluminance: f.scene.Sun.Illuminance, skyScale: f.scene.Sky.Scale,
		shelterCorner: f.scene.Shelter.Corner, shelterCell: f.scene.Shelter.Cell,
		near: visibility.Near, sceneSpan: f.scene.Bounds.Span(),
		head: m.Views[0].Head, vignette: m.Vignette, elapsed: float32(m.Elapsed.Seconds()),
		size: [2]int32{int32(f.size.X), int32(f.size.Y)}, previousSize: was.size, age: uint32(was.count),
	}
	whole, inUse := tiles(f.capacity, 4), tiles(f.size, 4)
	u.pixelToReduced = mgl32.Vec2{0.25 / float32(whole.X), 0.25 / float32(whole.Y)}
	const inset = 0.51 // as in sampleEye
	u.lastReduced = mgl32.Vec2{(float32(inUse.X) - inset) / float32(whole.X), (float32(inUse.Y) - inset) / float32(whole.Y)}
	if f.jittered {
		u.jitter = jitter(was.count)
	}
	// Moving the picture one way moves its samples the other.
	shift := mgl32.Translate3D(-2*u.jitter.X()/float32(f.size.X), -2*u.jitter.Y()/float32(f.size.Y), 0)
	for n, view := range m.Views {
		rays, position := pixelToRay(view, f.size), view.Pose.Position
		back := was.rays[n].Inv()
		turn := back.Mul3(rays)
		u.eyes[n] = eyeUniforms{
			worldToClip: shift.Mul4(view.WorldToClip()),
			projection:  view.FOV.Projection(),
			pixelToRay:  [3]mgl32.Vec4{rays.Col(0).Vec4(0), rays.Col(1).Vec4(0), rays.Mul3x1(u.jitter.Vec3(1)).Vec4(0)},
			toPrevious: [4]mgl32.Vec4{
				turn.Col(0).Vec4(0), turn.Col(1).Vec4(0), turn.Col(2).Vec4(0),
				back.Mul3x1(position.Sub(was.positions[n])).Mul(1 / visibility.Near).Vec4(0),
			},
			rayToPreviousPixel: [3]mgl32.Vec4{back.Col(0).Vec4(0), back.Col(1).Vec4(0), back.Col(2).Vec4(0)},
			position:           position.Vec4(1),
		}
		u.ahead = u.ahead.Add(view.Pose.Orientation.Rotate(visibility.Forward))
		was.rays[n], was.positions[n] = rays, position
	}
	u.ahead = u.ahead.Normalize()
	was.count, was.size = was.count+1, u.size
}

func pixelToRay(view visibility.View, size image.Point) mgl32.Mat3 {
	left, right, up, down := view.FOV.Tangents()
	inEye := mgl32.Mat3{(right - left) / float32(size.X), 0, 0, 0, (down - up) / float32(size.Y), 0, left, up, -1}
	return view.Pose.Orientation.Mat4().Mat3().Mul3(inEye)
}
