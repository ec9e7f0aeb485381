package renderer

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

func triangleMask(corners ...mgl32.Vec2) *visibility.Mask {
	mask := &visibility.Mask{Vertices: corners}
	for n := range corners {
		mask.Indices = append(mask.Indices, uint32(n))
	}
	return mask
}

var (
	topLeft              = triangleMask(mgl32.Vec2{-1.5, 1.1}, mgl32.Vec2{-1.5, 0.07}, mgl32.Vec2{0.31, 1.1})
	bottomRightClockwise = triangleMask(mgl32.Vec2{1.5, -1.5}, mgl32.Vec2{0.13, -1.5}, mgl32.Vec2{1.5, 0.41})
	largerThanTheView    = triangleMask(mgl32.Vec2{-90, -0.37}, mgl32.Vec2{3, -70}, mgl32.Vec2{80, -0.91})
)

func (s *stage) requireStencil(views []visibility.View) {
	s.t.Helper()
	size := s.output.Size
	layers, err := gpu.DownloadStencil(device, s.frame.Surfaces.Depth)
	must(s.t, err)
	for eye, view := range views {
		wrong := 0
		for n, hidden := range view.Mask.Coverage(view.FOV, size.X, size.Y) {
			if int(layers[eye][n]) != gpu.Flag(hidden) {
				wrong++
			}
		}
		// A device snaps corners to a fraction of a pixel, which can flip a centre that lies on an edge.
		if wrong > 8 {
			s.t.Errorf("eye %d: %d pixels of the stencil differ from its mesh", eye, wrong)
		}
	}
}

func TestEachLayersStencilFollowsItsOwnMesh(t *testing.T) {
	s := newStage(t, sceneOf(), showing(passes.Mask), image.Pt(200, 220))
	views := viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{1, 2, 3}, 1, 0.5))
	for _, masks := range [][2]*visibility.Mask{
		{topLeft, bottomRightClockwise},
		{bottomRightClockwise, topLeft},
		{nil, largerThanTheView},
		{largerThanTheView, {}},
		{nil, nil},
	} {
		// The mask before is still in flight when it is replaced.
		views[0].Mask, views[1].Mask = triangleMask(topLeft.Vertices...), nil
		s.draw(views)
		views[0].Mask, views[1].Mask = masks[0], masks[1]
		s.draw(views)
		s.requireStencil(views)
	}
}

func TestEveryHeadsetsMaskIsStamped(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		s, views := newStage(t, sceneOf(), showing(passes.Mask), image.Pt(200, 220)), viewsOf(headset, origin)
		_, hidden := centroid(s.picture(views)[1], black)
		s.requireStencil(views)
		if got, want := float64(hidden)/(200*220), views[1].Mask.HiddenFraction(views[1].FOV); math.Abs(got-want) > 0.005 {
			t.Errorf("the mask view is %.3f black, want %.3f", got, want)
		}
	})
}

func TestMaskKeepsVisiblePixelsAndSkipsTheRest(t *testing.T) {
	scene, size := atrium.New(), image.Pt(240, 256)
	views := viewsOf(headsettest.Load(t, "quest3"), visibility.LookAt(scene.Start.Position, scene.Start.LookAt))
	views[0].Mask, views[1].Mask = topLeft, bottomRightClockwise
	unmasked := direct()
	unmasked.Mask = false
	on, off := newStage(t, scene, direct(), size), newStage(t, scene, unmasked, size)
	got, want := on.picture(views), off.picture(views)

	stencil, err := gpu.DownloadStencil(device, on.frame.Surfaces.Depth)
	must(t, err)
	hidden := func(eye, x, y int) bool { return stencil[eye][y*size.X+x] == 1 }
	requireSame(t, got, want, func(eye, x, y int) bool { return !hidden(eye, x, y) })
	blank := image.NewNRGBA(got[0].Rect)
	copy(blank.Pix, slices.Repeat([]byte{0, 0, 0, 255}, size.X*size.Y))
	requireSame(t, got, []*image.NRGBA{blank, blank}, hidden)

	share := on.statistics().HiddenFraction
	if fall := 1 - float64(on.pass("lighting").Samples)/float64(off.pass("lighting").Samples); share < 0.1 || math.Abs(fall-share) > 0.003 {
		t.Errorf("lighting's samples fell by %.4f, want the hidden share, %.4f", fall, share)
	}
	if on.pass("gbuffer").Samples >= off.pass("gbuffer").Samples {
		t.Error("the mask saved the G-buffer nothing")
	}
}
