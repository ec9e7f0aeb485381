package renderer

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

// readable gives the stage a target that can be looked at.
func (s *stage) readable() *stage {
	scope := device.NewScope()
	s.t.Cleanup(scope.Release)
	spec := s.target.Image.ImageSpec
	spec.Usage |= gpu.CopySource
	s.target = gpu.Target{Image: scope.Image(spec)}
	return s
}

// displayed draws a frame, and returns what a display would get.
func (s *stage) displayed(views []visibility.View) (eyes []*image.NRGBA) {
	s.draw(views)
	layers, err := gpu.Download[[4]byte](device, s.target.Image)
	must(s.t, err)
	for _, texels := range layers {
		eyes = append(eyes, &image.NRGBA{Pix: gpu.BytesOf(texels), Stride: 4 * s.target.Size().X, Rect: image.Rectangle{Max: s.target.Size()}})
	}
	return eyes
}

// inkOf is the middle of the box around the pixels that have far more of one channel than of the next, and their number.
func inkOf(picture *image.NRGBA, channel int) (middle mgl32.Vec2, count int) {
	var box image.Rectangle
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if pixel := picture.Pix[picture.PixOffset(x, y):]; int(pixel[channel]) > int(pixel[(channel+1)%3])+60 {
				box, count = box.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return mgl32.Vec2{float32(box.Min.X+box.Max.X) / 2, float32(box.Min.Y+box.Max.Y) / 2}, count
}

func TestLabelsAndLinesLieOverTheSceneInEachEyeAndInNoScreenshot(t *testing.T) {
	size, views := image.Pt(600, 640), viewsOf(headsettest.Load(t, "canted"), origin)
	s := newStage(t, sceneOf(panel(ahead(0, 0, 0.3), 3, matte(0, 0, 0))), showing(passes.Albedo), size).readable()
	s.CarryProps()
	bare := s.displayed(views)
	label := scenes.Label{Text: "HOH", At: mgl32.Vec3{0.1, 0.05, -0.5}, Colour: mgl32.Vec3{1, 0, 0}}
	line := scenes.Line{From: mgl32.Vec3{-0.5, -0.4, -2}, To: mgl32.Vec3{0.2, -0.3, -1}, Colour: mgl32.Vec3{0, 1, 0}}
	s.Annotate([]scenes.Label{label}, []scenes.Line{line})
	shown := s.displayed(views)
	for eye, picture := range shown {
		wants := []mgl32.Vec2{project(views[eye], size, label.At), project(views[eye], size, line.From).Add(project(views[eye], size, line.To)).Mul(0.5)}
		for channel, want := range wants {
			if got, count := inkOf(picture, channel); count < 20 || got.Sub(want).Len() > 1.5 {
				t.Errorf("eye %d: %d pixels of ink %d around %v, want them around %v; see %s", eye, count, channel, got, want, keep(t, shown))
			}
		}
	}
	requireSame(t, s.picture(views), bare, everywhere)
	s.Annotate(nil, nil)
	requireSame(t, s.displayed(views), bare, everywhere)
}

func TestALabelIsInBothRegionsThatAreApart(t *testing.T) {
	eyes, insets := insetViews(t, origin, 0)
	s := newStage(t, sceneOf(panel(ahead(0, 0, 2), 9, matte(0, 0, 0))), with(direct(), passes.Albedo), apartSizes.Wide).takingApart()
	s.CarryProps()
	line := scenes.Line{From: mgl32.Vec3{0.1, -0.1, -1}, To: mgl32.Vec3{0.1, -0.1, -1}, Colour: mgl32.Vec3{1, 0, 0}}
	s.Annotate(nil, []scenes.Line{line})
	s.draw(eyes)
	for region, pictures := range s.regions() {
		for eye, picture := range pictures {
			want := project([][]visibility.View{eyes, insets}[region][eye], picture.Rect.Size(), line.From)
			if got, count := inkOf(picture, 0); count == 0 || got.Sub(want).Len() > 1 {
				t.Errorf("region %d of eye %d has %d pixels around %v, want them around %v", region, eye, count, got, want)
			}
		}
	}
}

func TestAlphaIsLeftOnlyOnPropsInFrontOfThePanel(t *testing.T) {
	size, views := image.Pt(150, 160), viewsOf(headsettest.Load(t, "canted"), origin)
	s := newStage(t, sceneOf(panel(ahead(0, 0, 2), 9, matte(0.2, 0.2, 0.2))), showing(passes.Albedo), size).readable()
	s.CarryProps()
	ball := func(x float32, colour mgl32.Vec3) scenes.Prop {
		return scenes.Prop{From: mgl32.Vec3{x, 0, -0.5}, To: mgl32.Vec3{x, 0, -0.5}, FromRadius: 0.05, ToRadius: 0.05, Colour: colour}
	}
	props := []scenes.Prop{ball(-0.1, mgl32.Vec3{1, 0, 0}), ball(0.1, mgl32.Vec3{0, 1, 0})}
	s.Overlay(props, 0)
	s.Annotate(nil, []scenes.Line{{From: mgl32.Vec3{-1, 0.5, -1}, To: mgl32.Vec3{1, 0.5, -1}, Colour: mgl32.Vec3{0, 1, 0}}})
	want := s.displayed(views)
	for _, picture := range want {
		for n := 0; n < len(picture.Pix); n += 4 {
			if picture.Pix[n+3] = 0; int(picture.Pix[n]) > int(picture.Pix[n+1])+60 {
				picture.Pix[n+3] = 255
			}
		}
	}
	props[0].InFront = true
	requireSame(t, s.displayed(views), want, everywhere)
}

func TestPropsOverTheSceneShowThroughAWallAndStillHideEachOther(t *testing.T) {
	size, views := image.Pt(150, 160), viewsOf(headsettest.Load(t, "canted"), origin)
	ball := func(x, z float32, colour mgl32.Vec3) scenes.Prop {
		return scenes.Prop{From: mgl32.Vec3{x, 0, z}, To: mgl32.Vec3{x, 0, z}, FromRadius: 0.1, ToRadius: 0.1, Colour: colour, OverScene: true}
	}
	props := []scenes.Prop{ball(0, -0.6, mgl32.Vec3{1, 0, 0}), ball(0.1, -0.7, mgl32.Vec3{0, 1, 0}), ball(-0.4, -0.7, mgl32.Vec3{0, 0, 1})}
	before := func(wall float32, props []scenes.Prop) []*image.NRGBA {
		s := newStage(t, sceneOf(panel(ahead(0, 0, wall), 9, matte(0, 0, 0))), showing(passes.Albedo), size)
		s.CarryProps()
		s.Overlay(props, 0)
		return s.picture(views)
	}
	props[2].OverScene = false
	got := before(0.3, props)
	props[0].OverScene, props[1].OverScene = false, false
	requireSame(t, got, before(1, props[:2]), everywhere)
}

func TestAFadeDarkensTheSceneAndNotTheProps(t *testing.T) {
	size, views := image.Pt(60, 64), viewsOf(headsettest.Load(t, "canted"), origin)
	s := newStage(t, sceneOf(), direct(), size)
	s.CarryProps()
	s.Overlay([]scenes.Prop{{From: visibility.Forward, To: visibility.Forward, FromRadius: 0.2, ToRadius: 0.2, Colour: mgl32.Vec3{1, 0, 0}}}, 0)
	s.Fade(1)
	for eye, picture := range s.picture(views) {
		_, lit := inkOf(picture, 0)
		if _, dark := centroid(picture, black); lit < 20 || lit+dark != size.X*size.Y {
			t.Errorf("eye %d has %d pixels of the prop and %d black ones, of %d", eye, lit, dark, size.X*size.Y)
		}
	}
}

func TestALabelIsInTheSubmittedDepthUntilItFades(t *testing.T) {
	size, views := image.Pt(150, 160), viewsOf(headsettest.Load(t, "quest3"), origin)
	s := newStage(t, sceneOf(panel(ahead(0, 0, 2), 9, matte(0, 0, 0))), showing(passes.Albedo), size)
	s.CarryProps()
	scope := device.NewScope()
	defer scope.Release()
	s.target.Depth = scope.Image(gpu.ImageSpec{Name: "submitted depth", Size: size, Layers: 2, Format: gpu.D32F, Usage: gpu.DepthAttachment | gpu.CopySource})
	at := mgl32.Vec3{0, 0, -0.5}
	for faded, want := range map[float32]float32{0: 0.5, 0.8: 2} {
		s.Annotate([]scenes.Label{{Text: "Two\nrows", At: at, Faded: faded}}, nil)
		s.draw(views)
		depths, err := gpu.Download[float32](device, s.target.Depth)
		must(t, err)
		for eye, view := range views {
			pixel := project(view, size, at)
			if got := visibility.Near / depths[eye][int(pixel.Y())*size.X+int(pixel.X())]; mgl32.Abs(got-want) > 0.01 {
				t.Errorf("faded by %v, eye %d has %v m there, want %v", faded, eye, got, want)
			}
		}
	}
}
