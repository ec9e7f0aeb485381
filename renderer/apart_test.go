package renderer

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

// The inset's pixels are not square, and about 3.4 and 2.7 times as fine as the wide view's.
var apartSizes = gpu.Apart{Wide: image.Pt(101, 107), Inset: image.Pt(130, 96)}

// takingApart has the target hold the regions side by side.
func (s *stage) takingApart() *stage {
	scope := device.NewScope()
	s.t.Cleanup(scope.Release)
	spec := s.target.Image.ImageSpec
	spec.Size, spec.Usage = foveation.Apart(apartSizes.Wide, apartSizes.Inset).LayOut(apartSizes.Wide).Layer, spec.Usage|gpu.CopySource
	s.target = gpu.Target{Image: scope.Image(spec), Apart: apartSizes}
	must(s.t, scope.Err())
	return s
}

// regions cuts the last frame's wide views and insets out of the target.
func (s *stage) regions() (regions [2][]*image.NRGBA) {
	layers, err := gpu.Download[[4]byte](device, s.target.Image)
	must(s.t, err)
	for n, part := range s.frame.Eyes.Layout().Regions() {
		for _, texels := range layers {
			regions[n] = append(regions[n], &image.NRGBA{Pix: gpu.BytesOf(texels[part.Min.X:]), Stride: 4 * s.target.Image.Size.X, Rect: image.Rectangle{Max: part.Size()}})
		}
	}
	return regions
}

// insetViews returns eyes whose insets have drifted and grown for some frames, and those insets as views of their own.
func insetViews(t *testing.T, head visibility.Pose, frames int) (eyes, insets []visibility.View) {
	eyes = viewsOf(headsettest.Load(t, "quest3"), head)
	insets = slices.Clone(eyes)
	for n := range eyes {
		shift := 0.013*float32(frames) - 0.2*float32(n)
		eyes[n].Inset.FOV = visibility.FOV{Left: shift - 0.3, Right: 1.2*shift + 0.52, Up: 0.3 + shift/2, Down: -0.5}
		insets[n].FOV, insets[n].Mask = eyes[n].Inset.FOV, nil
	}
	return eyes, insets
}

func TestRegionsThatAreApartAreEachThePictureOfTheirOwnView(t *testing.T) {
	scene := atrium.New()
	// Leaves are dithered by their place in the picture, which an inset by itself does not have.
	scene.Instances = slices.DeleteFunc(scene.Instances, func(i scenes.Instance) bool { return i.Material.Alpha == scenes.Masked })
	head := visibility.LookAt(scene.Start.Position, scene.Start.LookAt)
	lit := unfoveated(smoothed())
	lit.AmbientOcclusion, lit.Shadows = true, false // cascades are fitted to the wide view
	apart := newStage(t, scene, lit, apartSizes.Wide).takingApart()
	wide, inset := newStage(t, scene, lit, apartSizes.Wide), newStage(t, scene, lit, apartSizes.Inset)
	props := []scenes.Prop{{From: head.Apply(mgl32.Vec3{-0.6, -0.1, -0.5}), To: head.Apply(mgl32.Vec3{0.1, 0, -0.7}), FromRadius: 0.03, ToRadius: 0.03, Colour: mgl32.Vec3{1, 0, 1}}}
	for _, s := range []*stage{apart, wide, inset} {
		s.CarryProps()
		s.Overlay(props, 0)
	}
	var want [2][]*image.NRGBA
	for frame := range 5 {
		eyes, insets := insetViews(t, head, frame)
		apart.draw(eyes)
		want = [...][]*image.NRGBA{wide.picture(viewsOf(headsettest.Load(t, "quest3"), head)), inset.picture(insets)}
	}
	for n, got := range apart.regions() {
		// At its edge a region has no history, and an inset by itself no occlusion from beyond.
		inner := got[0].Rect.Inset(8)
		off := rmsError(got, want[n], func(_, x, y int) bool { return image.Pt(x, y).In(inner) })
		if !(off < [...]float64{0.2, 1.5}[n]) {
			t.Errorf("region %d is %.2f levels from its own picture; see %s", n, off, keep(t, append(got, want[n]...)))
		}
	}
}

func TestAScreenshotJoinsRegionsThatAreApart(t *testing.T) {
	eyes, _ := insetViews(t, origin, 0)
	settings := with(direct(), passes.Albedo)
	settings.Mask = false
	s := newStage(t, spokes(), settings, apartSizes.Wide).takingApart()
	got, size := s.picture(eyes), apartSizes.Wide.Mul(2)
	if got[0].Rect.Size() != size {
		t.Fatalf("it has %v", got[0].Rect)
	}
	regions := s.regions()
	for p := range bothEyes(size) {
		view := eyes[p.eye]
		ray := rayThrough(view, size, p.x, p.y)
		view.FOV = view.Inset.FOV
		at, want := project(view, apartSizes.Inset, view.Pose.Position.Add(ray)), regions[0][p.eye].NRGBAAt(p.x/2, p.y/2)
		pixel := func(nudge float64) image.Point {
			return image.Pt(int(math.Floor(float64(at.X())+nudge)), int(math.Floor(float64(at.Y())+nudge)))
		}
		if inset := regions[1][p.eye]; pixel(0).In(inset.Rect) {
			want = inset.NRGBAAt(pixel(0).X, pixel(0).Y)
		}
		if shown := got[p.eye].NRGBAAt(p.x, p.y); shown != want && pixel(-0.01) == pixel(0.01) {
			t.Fatalf("%+v is %v, want %v; see %s", p, shown, want, keep(t, got))
		}
	}
}

func TestLevelsOfDetailSuitAnInsetThatIsApart(t *testing.T) {
	s := detailedStage(t, sceneOf(instanceOf(ball(), matte(1, 0, 0), mgl32.Translate3D(0, 0, -8))), detailed(passes.Albedo))
	eyes, insets := insetViews(t, origin, 0)
	drawn := func(views []visibility.View) int {
		s.Restart()
		s.draw(views)
		return s.statistics().TrianglesDrawn
	}
	apart := s.takingApart().target
	both := drawn(eyes)
	s.target = gpu.Target{Image: apart.Image, Area: apartSizes.Inset}
	if alone := drawn(insets); 2*both < 3*alone { // the wide view's larger pixels miss some
		t.Errorf("it drew %d triangles in two regions, and %d for the insets alone", both, alone)
	}
}

func TestAnInsetThatIsApartMovesAndGrowsWithoutAllocating(t *testing.T) {
	s := newStage(t, spokes(), withInsets(smoothed()), apartSizes.Wide).takingApart()
	eyes, _ := insetViews(t, origin, 0)
	move := func() {
		eyes[0].Inset.FOV.Left, eyes[1].Inset.FOV.Up = eyes[0].Inset.FOV.Left-0.03, eyes[1].Inset.FOV.Up+0.02
		s.draw(eyes)
	}
	for range 4 {
		move()
	}
	frame := s.frame
	if allocations := testing.AllocsPerRun(8, move); allocations != 0 || s.frame != frame {
		t.Errorf("a frame makes %v allocations, or new targets", allocations)
	}
}
