package renderer

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

var vectorsSize = image.Pt(50, 44)

// withVectors gives the target images for them.
func (s *stage) withVectors(yUp bool) *stage {
	scope := device.NewScope()
	s.t.Cleanup(scope.Release)
	spec := gpu.ImageSpec{Name: "vectors", Size: vectorsSize, Layers: 2, Format: gpu.RGBA16F, Usage: gpu.ColourAttachment | gpu.CopySource}
	s.target.Motion = gpu.MotionTarget{Vectors: scope.Image(spec), YUp: yUp}
	spec.Format, spec.Usage = gpu.D32F, gpu.DepthAttachment|gpu.CopySource
	s.target.Motion.Depth = scope.Image(spec)
	must(s.t, scope.Err())
	return s
}

// inDevice is a point's normalised device coordinates, from the angles alone.
func inDevice(view visibility.View, point mgl32.Vec3) mgl32.Vec3 {
	return project(view, image.Pt(2, 2), point).Sub(mgl32.Vec2{1, 1}).Vec3(visibility.Near / -view.Pose.Inverse().Apply(point).Z())
}

// A card 2 m ahead goes right before a wall at 4 m, under the sky, while the head moves and turns.
func TestMotionVectorsAreTheComputedMotion(t *testing.T) { checkMotionVectors(t) }

// heap is over 100,000 triangles, all in the place of one square.
func heap(of scenes.Instance) []scenes.Instance {
	of.Mesh = new(*of.Mesh)
	of.Mesh.Indices = slices.Repeat(of.Mesh.Indices, 128)
	return slices.Repeat([]scenes.Instance{of}, 400)
}

func unseenCrowd() []scenes.Instance {
	far := panel(ahead(50, 0, -2), 0.1, matte(1, 1, 1))
	setMoving(&far)
	return heap(far)
}

func TestACrowdHasTheSameMotionVectors(t *testing.T) { checkMotionVectors(t, unseenCrowd()...) }

func TestACapOverACrowdStandsStill(t *testing.T) {
	views, under := viewsOf(headsettest.Load(t, "quest3"), overGround), panel(groundAt(mgl32.Vec3{0, 0.2, 0}), 0.3, matte(1, 1, 1))
	shift := ways["node"](&under)
	scene := sceneOf(slices.Concat(block(between(-0.5, 0, -0.5, 0.5, 1, 0.5), matte(1, 1, 1)), unseenCrowd(), []scenes.Instance{under})...)
	s := newStage(t, cutAt(t, scene, 0.3), direct(), image.Pt(100, 88)).withVectors(false)
	s.draw(views)
	shift(0.1)
	s.draw(views)
	vectors, err := gpu.Download[[4]gpu.Half](device, s.target.Motion.Vectors)
	must(t, err)
	for eye := range views {
		p := pixelOf(views, eye, vectorsSize, mgl32.Vec3{0, 0.3, 0})
		if moved := vectors[eye][p.y*vectorsSize.X+p.x][0].Float(); mgl32.Abs(moved) > 1e-4 {
			t.Errorf("eye %d sees the cap move by %v", eye, moved)
		}
	}
}

func checkMotionVectors(t *testing.T, unseen ...scenes.Instance) {
	const card, wall, step = 0.5, 2.5, 0.12
	headset := headsettest.Load(t, "canted")
	before, now := viewsOf(headset, origin), viewsOf(headset, visibility.Facing(mgl32.Vec3{0.05, 0.08, -0.1}, 0.03, -0.02))
	// meet finds what a ray sees and where that was, unless it is near an edge.
	meet := func(from, ray mgl32.Vec3) (kind string, point, was mgl32.Vec3) {
		for _, s := range []struct {
			kind                  string
			distance, half, moved float32
		}{{"card", 2, card, step}, {"wall", 4, wall, 0}} {
			point = from.Add(ray.Mul((-s.distance - from.Z()) / ray.Z()))
			outside := max(mgl32.Abs(point.X()-s.moved), mgl32.Abs(point.Y())) - s.half
			if mgl32.Abs(outside) < 0.06*s.distance {
				return "", point, point
			} else if outside < 0 {
				return s.kind, point, point.Sub(mgl32.Vec3{s.moved, 0, 0})
			}
		}
		return "sky", from.Add(ray.Mul(1e6)), from.Add(ray.Mul(1e6))
	}
	taa, insets := direct(), showing(passes.Albedo)
	taa.AntiAliasing, insets.Insets, insets.Foveation = TAA, true, Defaults().Foveation
	eachWay(t, func() scenes.Instance { return panel(ahead(0, 0, 2), card, matte(1, 0, 0)) }, func(t *testing.T, mover scenes.Instance, shift func(float32)) {
		s := newStage(t, sceneOf(append(unseen, mover, panel(ahead(0, 0, 4), wall, matte(1, 1, 1)))...), taa, image.Pt(400, 360))
		for name, c := range map[string]struct {
			settings Settings
			yUp      bool
			area     image.Point
		}{"TAA": {settings: taa}, "insets, Y up, and a smaller picture": {insets, true, image.Pt(340, 300)}} {
			s.restart(c.settings)
			s.withVectors(c.yUp).target.Area = image.Point{}
			shift(0)
			s.draw(before)
			shift(step)
			s.target.Area = c.area
			s.draw(now)
			vectors, err := gpu.Download[[4]gpu.Half](device, s.target.Motion.Vectors)
			must(t, err)
			depths, err := gpu.Download[float32](device, s.target.Motion.Depth)
			must(t, err)
			for eye, view := range now {
				checked := map[string]int{}
				for n, texel := range vectors[eye] {
					x, y := n%vectorsSize.X, n/vectorsSize.X
					kind, point, was := meet(view.Pose.Position, rayThrough(view, vectorsSize, x, y))
					is := inDevice(view, point)
					if kind == "" || kind != "sky" && max(mgl32.Abs(is.X()), mgl32.Abs(is.Y())) > 0.7 { // the mask's corners go out as sky
						continue
					}
					got, want := mgl32.Vec3{texel[0].Float(), texel[1].Float(), texel[2].Float()}, is.Sub(inDevice(before[eye], was))
					if c.yUp {
						want[1] = -want[1]
					}
					// A tenth of a pixel across, and for depth a slope over the pixel that was sampled.
					if off := got.Sub(want); !(off.Vec2().Len() < 0.2/400) || math.Abs(float64(off.Z())) > 2e-5 || mgl32.Abs(depths[eye][n]-is.Z()) > 1e-4 {
						t.Fatalf("%s: eye %d sees the %s at %d,%d move by %v at depth %v, want %v at %v", name, eye, kind, x, y, got, depths[eye][n], want, is.Z())
					}
					checked[kind]++
				}
				if min(checked["card"], checked["wall"], checked["sky"]) < 20 {
					t.Errorf("%s: eye %d has only %v", name, eye, checked)
				}
			}
		}
	})
}

func TestASeeThroughSurfaceHasMotionIfTheEyeWouldFollowIt(t *testing.T) {
	const step = 0.12
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	wall, frosted, thick := mgl32.Vec3{0, 0, -4}, clearGlass(), clearGlass()
	frosted.Roughness, thick.Volume = 0.5, &scenes.Volume{Thickness: 0.5, IOR: 1.5}
	lens := new(*square)
	lens.Normals = []mgl32.Vec3{{-0.48, -0.6, 0.64}, {0.48, -0.6, 0.64}, {0.48, 0.6, 0.64}, {-0.48, 0.6, 0.64}}
	for name, c := range map[string]struct {
		material *scenes.Material
		mesh     *scenes.Mesh
		seen     mgl32.Vec3
	}{
		"half opaque": {seeThrough(matte(1, 0, 0), 0.5), square, middle}, "a veil": {seeThrough(matte(1, 0, 0), 0.3), square, wall},
		"a window": {clearGlass(), square, wall}, "frosted": {frosted, square, middle}, "thick": {thick, square, middle}, "curved": {clearGlass(), lens, middle},
	} {
		card, seen := panel(ahead(-step, 0, 2), 0.5, c.material), c.seen
		card.Mesh = c.mesh
		shift := ways["node"](&card)
		s := newStage(t, sceneOf(card, panel(ahead(0, 0, 4), 3, matte(1, 1, 1))), direct(), image.Pt(100, 88)).withVectors(false)
		s.draw(views)
		shift(step)
		s.draw(views)
		vectors, err := gpu.Download[[4]gpu.Half](device, s.target.Motion.Vectors)
		must(t, err)
		depths, err := gpu.Download[float32](device, s.target.Motion.Depth)
		must(t, err)
		for eye, view := range views {
			p, is := pixelOf(views, eye, vectorsSize, middle), inDevice(view, seen)
			want := is.X() - inDevice(view, seen.Sub(mgl32.Vec3{step * float32(gpu.Flag(seen == middle)), 0, 0})).X()
			if n := p.y*vectorsSize.X + p.x; mgl32.Abs(vectors[eye][n][0].Float()-want) > 1e-3 || mgl32.Abs(depths[eye][n]-is.Z()) > 1e-4 {
				t.Errorf("%s: eye %d sees a move of %v at depth %v, want %v at %v", name, eye, vectors[eye][n][0].Float(), depths[eye][n], want, is.Z())
			}
		}
	}
}
