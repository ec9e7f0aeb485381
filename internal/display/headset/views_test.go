package headset

import (
	"image"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/passes"
	"vrrender/renderer"
	"vrrender/scenes"
	"vrrender/visibility"
)

func allViews(frame xrtest.Frame) []xrtest.View {
	return slices.Concat(frame.Views[:], frame.Insets[:])
}

// card is a square that faces +Z, in STAGE.
type card struct {
	centre mgl32.Vec3
	half   float32
	colour [4]byte
}

// The nearest is first, and the last fills every view.
var cards = []card{
	{mgl32.Vec3{0.15, 1.6, -1.5}, 0.2, [4]byte{255, 0, 0, 255}},
	{mgl32.Vec3{-0.4, 1.2, -2.5}, 0.9, [4]byte{0, 255, 0, 255}},
	{mgl32.Vec3{0, 0, -4}, 1000, [4]byte{0, 0, 255, 255}},
}

func sceneOfCards() *scenes.Scene {
	square := &scenes.Mesh{
		Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, Normals: slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 4),
		Indices: []uint32{0, 1, 2, 0, 2, 3}, Bounds: visibility.Box{Min: mgl32.Vec3{-1, -1, 0}, Max: mgl32.Vec3{1, 1, 0}},
	}
	scene := &scenes.Scene{}
	for _, c := range cards {
		colour := mgl32.Vec4{float32(c.colour[0] / 255), float32(c.colour[1] / 255), float32(c.colour[2] / 255), 1}
		scene.Instances = append(scene.Instances, scenes.Instance{
			Mesh: square, Material: &scenes.Material{BaseColour: colour, Roughness: 1},
			Transform: mgl32.Translate3D(c.centre.Elem()).Mul4(mgl32.Scale3D(c.half, c.half, 1)),
		})
	}
	return scene
}

// leftOf hides all of a view up to a tangent.
func leftOf(edge float32) *visibility.Mask {
	return &visibility.Mask{Vertices: []mgl32.Vec2{{edge, -20}, {edge, 20}, {-20, 0}}, Indices: []uint32{0, 1, 2}}
}

// sight is what a view should show at a point: a card's colour, or black where it is masked.
type sight struct {
	colour [4]byte
	point  mgl32.Vec3
}

var masked = [4]byte{3: 255}

// seenAt goes by what was submitted alone. It is unsure within a margin of an edge. Both are in pixels of a part.
func seenAt(view xrtest.View, mask *visibility.Mask, part xrtest.Part, pixel image.Point, margin mgl32.Vec2) (s sight, sure bool) {
	left, right, up, down := view.FOV.Tangents()
	at := func(dx, dy float32) sight {
		x := left + (right-left)*(float32(pixel.X)+0.5+dx*margin.X())/float32(part.Rect.Dx())
		y := up + (down-up)*(float32(pixel.Y)+0.5+dy*margin.Y())/float32(part.Rect.Dy())
		ray := view.Pose.Orientation.Rotate(mgl32.Vec3{x, y, -1})
		for _, c := range cards {
			point := view.Pose.Position.Add(ray.Mul((c.centre.Z() - view.Pose.Position.Z()) / ray.Z()))
			if off := point.Sub(c.centre); (mask == nil || x > mask.Vertices[0].X()) && max(mgl32.Abs(off.X()), mgl32.Abs(off.Y())) < c.half {
				return sight{c.colour, point}
			}
		}
		return sight{colour: masked}
	}
	s = at(0, 0)
	return s, at(-1, -1).colour == s.colour && at(-1, 1).colour == s.colour && at(1, -1).colour == s.colour && at(1, 1).colour == s.colour
}

// inDevice is a point's normalised device coordinates in a view, with Y up.
func inDevice(view xrtest.View, point mgl32.Vec3) mgl32.Vec3 {
	p := view.Pose.Inverse().Apply(point)
	left, right, up, down := view.FOV.Tangents()
	return mgl32.Vec3{2*(p.X()/-p.Z()-left)/(right-left) - 1, 2*(p.Y()/-p.Z()-down)/(up-down) - 1, visibility.Near / -p.Z()}
}

// readParts downloads an image, and returns a way to its texels by their place in a part.
func readParts[Texel any](w *wearer, from *gpu.Image) func(xrtest.Part, image.Point) Texel {
	layers, err := gpu.Download[Texel](w.Device(), from)
	check(w.t, err)
	return func(part xrtest.Part, pixel image.Point) Texel {
		pixel = pixel.Add(part.Rect.Min)
		return layers[part.Layer][pixel.Y*from.Size.X+pixel.X]
	}
}

func pixelsOf(part xrtest.Part) (pixels []image.Point) {
	for n := range part.Rect.Dx() * part.Rect.Dy() {
		pixels = append(pixels, image.Pt(n%part.Rect.Dx(), n/part.Rect.Dx()))
	}
	return pixels
}

func TestEachOfFourViewsHasItsComputedColourDepthAndMotion(t *testing.T) {
	script := xrtest.Start(t).OfferFourViews()
	script.Spaces = script.Spaces[:3] // so the room is STAGE
	insets := &script.FourViews.Insets
	// The left eye's wide mask reaches under its inset, which must not heed it.
	masks := []*visibility.Mask{leftOf(-0.2), nil, nil, leftOf(-0.3)}
	script.Headset.Eyes[0].Mask, script.Headset.Eyes[1].Mask, insets[1].Mask = masks[0], masks[1], masks[3]
	w := wear(t, script)
	check(t, w.configure(wantVectors))
	settings := renderer.Defaults()
	settings.Show = passes.Albedo
	r, err := renderer.New(t.Context(), w.Device(), sceneOfCards(), settings, nil)
	check(t, err)
	defer r.Close()

	var before []xrtest.View
	for step, scale := range []float64{1, 1, 0.65} {
		script.Head = visibility.Facing(mgl32.Vec3{0.03 * float32(step), 1.5, 0}, 0.02*float32(step), -0.01*float32(step))
		insets[0].FOV.Left, insets[0].FOV.Up, insets[1].FOV.Right = insets[0].FOV.Left-0.031, insets[0].FOV.Up-0.043, insets[1].FOV.Right+0.057
		frame, target := w.begin(), w.target()
		target.Area = display.Scaled(target.Capacity(), scale)
		check(t, r.Render(frame.Views, *target, frame.Elapsed))
		colours, depths := readParts[[4]byte](w, target.Image), readParts[float32](w, target.Depth)
		vectors, vectorDepths := readParts[[4]gpu.Half](w, target.Motion.Vectors), readParts[float32](w, target.Motion.Depth)
		check(t, w.End())

		now := allViews(script.LastFrame())
		for n, view := range now {
			eye := script.Headset.Eyes[n%eyes]
			size, fov, motionSize := script.FourViews.Wide, eye.FOV, image.Pt(xrtest.MotionWidth, xrtest.MotionHeight)
			if n >= eyes {
				size, fov, motionSize = script.FourViews.Inset, insets[n-eyes].FOV, script.FourViews.InsetMotion
			}
			if off := view.Rect.Size().Sub(display.Scaled(size, scale)); max(off.X, -off.X, off.Y, -off.Y) > int(math.Ceil(1-scale)) ||
				view.FOV != fov || !samePose(view.Pose, script.Head.Mul(eye.Pose)) || view.Layer != n%eyes || view.Swapchain != now[0].Swapchain {
				t.Fatalf("step %d: view %d is %+v", step, n, view)
			}
			seen := map[[4]byte]bool{}
			for _, pixel := range pixelsOf(view.Part) {
				want, sure := seenAt(view, masks[n], view.Part, pixel, mgl32.Vec2{0.02, 0.02})
				var wantDepth float32
				if want.colour != masked {
					wantDepth = inDevice(view, want.point).Z()
				}
				if got, depth := colours(view.Part, pixel), depths(view.Depth.Part, pixel); sure && (got != want.colour || !(mgl32.Abs(depth-wantDepth) < 1e-5)) {
					t.Fatalf("step %d: view %d at %v has %v at depth %v, want %v at %v", step, n, pixel, got, depth, want.colour, wantDepth)
				}
				seen[want.colour] = true
			}
			if !seen[cards[0].colour] || !seen[cards[1].colour] || !seen[cards[2].colour] || seen[masked] != (masks[n] != nil) {
				t.Errorf("step %d: view %d shows only %v", step, n, seen)
			}
			if edge := image.Pt(0, 9); n >= eyes && colours(view.Part, edge.Sub(image.Pt(2, 0))) != colours(view.Part, edge) {
				t.Errorf("step %d: a filter would find something else beside view %d", step, n)
			}
			if step == 0 {
				continue
			}
			motion, checked := view.Motion, 0
			for _, pixel := range pixelsOf(motion.Vectors) {
				// A vector takes its depth from the nearest pixel.
				want, sure := seenAt(view, masks[n], motion.Vectors, pixel, mgl32.Vec2{0.3, 0.3})
				if !sure || want.colour == masked {
					continue
				}
				texel, is := vectors(motion.Vectors, pixel), inDevice(view, want.point)
				got, moved := mgl32.Vec3{texel[0].Float(), texel[1].Float(), texel[2].Float()}, is.Sub(inDevice(before[n], want.point))
				if depth := vectorDepths(motion.Depth.Part, pixel); !(got.Sub(moved).Len() < 1e-3) || !(mgl32.Abs(depth-is.Z()) < 1e-4) {
					t.Fatalf("step %d: view %d at %v moves by %v at depth %v, want %v at %v", step, n, pixel, got, depth, moved, is.Z())
				}
				checked++
			}
			if motion.Vectors.Rect.Size() != motionSize || checked < 50 {
				t.Errorf("step %d: view %d has %d good vectors in %v", step, n, checked, motion.Vectors.Rect)
			}
		}
		before = now
	}
}

func TestARepeatedPictureKeepsItsInsets(t *testing.T) {
	script := xrtest.Start(t).OfferFourViews()
	w := wear(t, script)
	drawn := w.submit(w.picture)
	script.FourViews.Insets[0].FOV.Left += 0.1
	if again := w.submit(); *again.Insets != *drawn.Insets {
		t.Errorf("submitted %+v, want %+v again", again.Insets, drawn.Insets)
	}
}

func TestFourViewsScaleTogetherAndFitTheRuntimesLimit(t *testing.T) {
	w := wear(t, xrtest.Start(t).OfferFourViews())
	check(t, w.scale(2))
	if got := w.submit(w.picture); sizeOf(got) != image.Pt(142, 128) || got.Insets[1].Rect.Size() != image.Pt(116, 150) {
		t.Errorf("at twice the size, submitted %+v", allViews(got))
	}
	check(t, w.scale(20)) // each would fit by itself
	got := w.submit(w.picture)
	if wide, inset := got.Views[0].Rect, got.Insets[0].Rect; inset.Max.X < xrtest.MaxSide-32 || inset.Dx() != wide.Dx()*58/71 || wide.Dy() != wide.Dx()*64/71 {
		t.Errorf("too large, submitted %v and %v", wide, inset)
	}
	w.mustHaveSaid("the headset cannot take 1420x1280 an eye")
}

func TestWithoutFourViewsThereIsStereoAndAReason(t *testing.T) {
	for why, spoil := range map[string]func(*xrtest.Runtime, *display.Options){
		"the runtime has no XR_VARJO_quad_views":      func(r *xrtest.Runtime, _ *display.Options) { r.Without(xr.VARJOQuadViewsExtensionName) },
		"the runtime offers this headset only stereo": func(r *xrtest.Runtime, _ *display.Options) { r.FourViews = nil },
		"foveation or insets were off at the start":   func(_ *xrtest.Runtime, o *display.Options) { o.Stereo = true },
	} {
		t.Run(why, func(t *testing.T) {
			w := &wearer{t: t, script: xrtest.Start(t).OfferFourViews()}
			options := w.options(everything)
			spoil(w.script, &options)
			got := w.open(options).submit(w.picture)
			if feature := w.Describe().FourViews; got.Insets != nil || sizeOf(got) != image.Pt(48, 40) || feature.WhyNot != why {
				t.Errorf("submitted %+v, and described as %+v", got, feature)
			}
		})
	}
}

func TestAHeadsetWithFourViewsIsRecordedInStereo(t *testing.T) {
	script := xrtest.Start(t).OfferFourViews()
	got, err := Record(t.Context(), display.Options{Say: func(string) {}})
	check(t, err)
	if want := script.Headset; got.Width != want.Width || got.Eyes[1].FOV != want.Eyes[1].FOV || !reflect.DeepEqual(got.Eyes[1].Mask, want.Eyes[1].Mask) {
		t.Errorf("recorded %+v", got)
	}
}
