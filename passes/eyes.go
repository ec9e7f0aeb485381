package passes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/shaders"
	"vrrender/visibility"
)

// JitterPhases is how many frames it takes to visit every place in the pixel.
const JitterPhases = 8

type trackKey struct {
	capacity foveation.Layout
	count    int
	jittered bool
}

// track is what the eyes remember of the frames before.
type track struct {
	trackKey
	frames       int
	layout       foveation.Layout
	rays         [shaders.MaxViews]mgl32.Mat3
	positions    [shaders.MaxViews]mgl32.Vec3
	insetCentres [shaders.MaxViews]mgl32.Vec2
	toInsets     [shaders.MaxViews]mgl32.Vec4
}

// Eyes follows the views of the frame's parameters. If jittered, their samples move
// within their pixels, highlights smaller than one are widened, and AntiAlias blends the frames.
func (f *Frame) Eyes(capacity image.Point, count int, inset foveation.Inset, jittered bool) *ViewSet {
	v := f.newViewSet("eyes", capacity, count)
	v.capacity = inset.LayOut(capacity)
	v.layout = v.capacity
	key := trackKey{v.capacity, count, jittered}
	v.track = f.lasting.track.get(f, key, func(*gpu.Scope) *track { return &track{trackKey: key} })
	f.eachFrame(func(p *Parameters) {
		if p.Size != v.layout.Picture {
			v.layout = inset.LayOut(p.Size)
			p.Sequence.Invalidate()
		}
		views := v.track.advance(p.Views, v.layout)
		views.DetailAngle = f.detailAngle(p.Views, v.layout)
		views.FirstOctave, views.StepsPerOctave = distanceSteps(f.scene.Bounds.All, views.Head)
		v.aim(&views)
	})
	return v
}

// jitter is a frame's offset from the pixel's centre, the same in both eyes. The eight places
// are a lattice with one in each row and column, taken in an order that keeps any few far apart.
func jitter(frame int) mgl32.Vec2 {
	column := [JitterPhases]int{3, 7, 1, 5, 4, 0, 6, 2}[frame%JitterPhases]
	row := (3*column + 3) % JitterPhases
	return mgl32.Vec2{(float32(column)+0.5)/JitterPhases - 0.5, (float32(row)+0.5)/JitterPhases - 0.5}
}

func (t *track) advance(views []visibility.View, layout foveation.Layout) shaders.Views {
	size := layout.Picture
	whole, inUse := tiles(t.capacity.Picture, reduction), tiles(size, reduction)
	u := shaders.Views{
		Head: views[0].Head, Near: visibility.Near, Age: uint32(t.frames), GlossyStep: int32(glossyStep(t.capacity.Picture)),
		PreviousSize: ivec2(t.layout.Layer), PreviousPictureSize: ivec2(t.layout.Picture), PreviousInverseInsetRadii: inverseInsetRadii(t.layout),
		PixelToReduced: mgl32.Vec2{1.0 / reduction / float32(whole.X), 1.0 / reduction / float32(whole.Y)},
		LastReduced:    mgl32.Vec2{(float32(inUse.X) - shaders.FilterInset) / float32(whole.X), (float32(inUse.Y) - shaders.FilterInset) / float32(whole.Y)},
	}
	if t.jittered {
		u.Jitter = jitter(t.frames)
	}
	for axis, offset := range u.Jitter {
		// The jitter itself would pick each pixel only while it samples that pixel's outer corner.
		u.PlaceInBlock[axis] = int32(4*(3*offset+2.5)) % 4
	}
	for n, view := range views {
		rays, position := pixelToRay(view, size), view.Pose.Position
		back := t.rays[n].Inv()
		turn := back.Mul3(rays)
		inset := layout.Place(view)
		fromInset, toInset := insetMaps(inset)
		u.At[n] = shaders.View{
			WorldToClip: view.WorldToClip(),
			Projection:  view.FOV.Projection(),
			PixelToRay:  [3]mgl32.Vec4{rays.Col(0).Vec4(0), rays.Col(1).Vec4(0), rays.Col(2).Vec4(0)},
			ToPrevious: [4]mgl32.Vec4{
				turn.Col(0).Vec4(0), turn.Col(1).Vec4(0), turn.Col(2).Vec4(0),
				back.Mul3x1(position.Sub(t.positions[n])).Mul(1 / visibility.Near).Vec4(0),
			},
			RayToPreviousPixel: [3]mgl32.Vec4{back.Col(0).Vec4(0), back.Col(1).Vec4(0), back.Col(2).Vec4(0)},
			Position:           position,
			FromInset:          fromInset, ToInset: toInset, PreviousToInset: t.toInsets[n],
			InsetCentre: inset.Centre, PreviousInsetCentre: t.insetCentres[n],
		}
		u.Ahead = u.Ahead.Add(view.Pose.Orientation.Rotate(visibility.Forward))
		t.rays[n], t.positions[n], t.insetCentres[n], t.toInsets[n] = rays, position, inset.Centre, toInset
	}
	u.Ahead = u.Ahead.Normalize()
	t.frames, t.layout = t.frames+1, layout
	return u
}

func pixelToRay(view visibility.View, size image.Point) mgl32.Mat3 {
	left, right, up, down := view.FOV.Tangents()
	inEye := mgl32.Mat3{(right - left) / float32(size.X), 0, 0, 0, (down - up) / float32(size.Y), 0, left, up, -1}
	return view.Pose.Orientation.Mat4().Mat3().Mul3(inEye)
}
