package renderer

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

// convergence is enough frames for a history to fill.
const convergence = 3 * passes.JitterPhases

var antialiasTestSize = image.Pt(160, 176)

func smoothed() Settings {
	settings := shadowed()
	settings.AntiAliasing = TAA
	return settings
}

// spokes are thin bars at every angle, at three depths, right across the view.
func spokes() *scenes.Scene {
	scene := under(evenSky(0.05), nil)
	scene.Start = &scenes.Viewpoint{LookAt: visibility.Forward}
	for n := range 18 {
		bar := panel(ahead(0, 0, 2+float32(n%3)/2), 1, matte(0.9, 0.8, 0.3*float32(n%4)))
		bar.Transform = bar.Transform.Mul4(mgl32.HomogRotate3DZ(0.05 + float32(n)*math.Pi/18)).Mul4(mgl32.Scale3D(6, 0.012+0.012*float32(n%4), 1))
		scene.Instances = append(scene.Instances, bar)
	}
	scene.Lights = []scenes.Light{sunFrom(mgl32.Vec3{0, 0, 1}, 3)}
	return scene
}

// supersampled averages the displayed light of 4x4 samples in each pixel.
func supersampled(t testing.TB, scene *scenes.Scene, views []visibility.View, size image.Point) (eyes []*image.NRGBA) {
	var linear [256]float64
	for code := range linear {
		if linear[code] = float64(code) / 255 / 12.92; code > 10 {
			linear[code] = math.Pow((float64(code)/255+0.055)/1.055, 2.4)
		}
	}
	for _, large := range newStage(t, scene, shadowed(), size.Mul(4)).picture(views) {
		small := image.NewNRGBA(image.Rectangle{Max: size})
		for n := range small.Pix {
			var sum float64
			for sample := range 16 {
				sum += linear[large.Pix[large.PixOffset(n/4%size.X*4+sample%4, n/4/size.X*4+sample/4)+n%4]]
			}
			small.Pix[n] = srgb(sum / 16)
		}
		eyes = append(eyes, small)
	}
	return eyes
}

// rmsError is in sRGB codes, and is that of the worse eye.
func rmsError(got, want []*image.NRGBA, chosen func(eye, x, y int) bool) float64 {
	var sums, counts [2]float64
	for p := range bothEyes(got[0].Rect.Size()) {
		if chosen(p.eye, p.x, p.y) {
			sums[p.eye] += float64(p.codes(got).Sub(p.codes(want)).LenSqr())
			counts[p.eye] += 3
		}
	}
	return math.Sqrt(max(sums[0]/counts[0], sums[1]/counts[1]))
}

// errorShares are TAA's errors, and its change from frame to frame, as shares of the error with no anti-aliasing or foveation.
type errorShares struct{ still, moving, flicker float64 }

// compareAntiAliasing holds each scene's errors to its limits, which are about a tenth above what lavapipe gives.
func compareAntiAliasing(t *testing.T, foveate func(*Settings), limits map[string]errorShares, chosen func(eye, x, y int) bool) {
	headset := headsettest.Load(t, "quest3")
	for name, scene := range map[string]*scenes.Scene{"spokes": spokes(), "atrium": atrium.New()} {
		t.Run(name, func(t *testing.T) {
			views := viewsOf(headset, strolling(scene, 0))
			truth, settings := supersampled(t, scene, views, antialiasTestSize), shadowed()
			s := newStage(t, scene, settings, antialiasTestSize)
			aliased := s.picture(views)

			settings.AntiAliasing = TAA
			foveate(&settings)
			s.restart(settings)
			still := s.after(convergence, views)
			change := rmsError(s.picture(views), still, chosen)

			s.restart(settings)
			for frame := range convergence {
				s.draw(viewsOf(headset, strolling(scene, frame-convergence)))
			}
			moving := s.picture(views)

			none := rmsError(aliased, truth, chosen)
			got, most := errorShares{rmsError(still, truth, chosen) / none, rmsError(moving, truth, chosen) / none, change / none}, limits[name]
			t.Logf("with none, the error against 16 samples is %.2f; TAA's shares of that are %.3f", none, got)
			if !(got.still <= most.still && got.moving <= most.moving && got.flicker <= most.flicker) {
				t.Errorf("want at most %+v; see %s", most, keep(t, []*image.NRGBA{truth[0], aliased[0], still[0], moving[0]}))
			}
		})
	}
}

func TestTAAIsCloserToSupersamplingThanNone(t *testing.T) {
	compareAntiAliasing(t, func(*Settings) {}, map[string]errorShares{"spokes": {0.37, 0.69, 0.115}, "atrium": {0.48, 0.65, 0.13}}, everywhere)
}

func TestTAAHoldsUpInThePeriphery(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	outside := func(eye, x, y int) bool { return degreesFromAhead(origin, views[eye], antialiasTestSize, x, y) > 25 }
	limits := map[string]errorShares{"spokes": {1.33, 1.75, 0.28}, "atrium": {1.3, 1.58, 0.23}}
	if device.HasShadingRate() { // which shades the farthest ring more coarsely still
		limits = map[string]errorShares{"spokes": {1.47, 1.85, 0.32}, "atrium": {1.35, 1.62, 0.23}}
	}
	compareAntiAliasing(t, func(s *Settings) { s.Foveation, s.Insets = foveation.High, true }, limits, outside)
}

// cardBeforeChequers is a white card, at a place along X, before a wall whose contrast could hide a ghost from a colour clamp.
func cardBeforeChequers(x, distance float32) *scenes.Scene {
	wall := matte(1, 1, 1)
	wall.BaseColourTexture = painted(256, func(x, y int) color.NRGBA { return []color.NRGBA{{60, 60, 60, 255}, white}[(x/2+y/2)%2] })
	return under(evenSky(0.5), nil, panel(ahead(x, 0, distance), 0.2*distance, matte(1, 1, 1)), panel(ahead(0, 0, 3), 6, wall))
}

// requireNoGhost fails if the wall is brighter than it should be, in any patch that is clear of the card.
func requireNoGhost(t *testing.T, got, want []*image.NRGBA, views []visibility.View, card visibility.Pose) {
	t.Helper()
	const patch = 6
	excess := map[eyePixel]float32{}
	for p := range bothEyes(antialiasTestSize) {
		if _, on := p.meets(views, antialiasTestSize, card, -0.23*card.Position.Z()); !on {
			excess[eyePixel{p.eye, p.x / patch, p.y / patch}] += (p.codes(got).Y() - p.codes(want).Y()) / (patch * patch)
		}
	}
	for p, codes := range excess {
		if codes > 10 {
			t.Fatalf("patch %+v is %.1f codes too bright; see %s", p, codes, keep(t, append(got, want...)))
		}
	}
}

func TestHeadMotionLeavesNoGhost(t *testing.T) {
	headset := headsettest.Load(t, "quest3")
	s, views := newStage(t, cardBeforeChequers(0, 1), smoothed(), antialiasTestSize), viewsOf(headset, origin)
	want := s.after(convergence, views)
	for _, path := range [][]visibility.Pose{
		{ahead(0.24, 0, 0), ahead(0.18, 0, 0), ahead(0.12, 0, 0), ahead(0.06, 0, 0)},
		{visibility.Facing(mgl32.Vec3{0.7, 0.1, -0.3}, 0.5, 0)}, // a teleport
	} {
		s.after(passes.JitterPhases, viewsOf(headset, path[0]))
		for _, head := range path {
			s.draw(viewsOf(headset, head))
		}
		requireNoGhost(t, s.picture(views), want, views, ahead(0, 0, 1))
	}
}

func TestMovingObjectLeavesNoGhost(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	for _, distance := range []float32{1, 2.7} {
		scene := cardBeforeChequers(0, distance)
		motion := setMoving(&scene.Instances[0])
		s := newStage(t, scene, smoothed(), antialiasTestSize)
		want := s.after(convergence, views)
		for step := 8; step >= 0; step-- {
			motion.Transform.Set(0, 3, 0.06*distance*float32(step))
			s.draw(views)
		}
		got, err := s.Screenshot()
		must(t, err)
		requireNoGhost(t, got, want, views, ahead(0, 0, distance))
	}
}

func TestSpecularAntiAliasingLowersSparkle(t *testing.T) {
	// Ripples a few pixels wide, whose highlights are far narrower than one.
	ripples := finished(neutral(1), 0.12, 1)
	ripples.NormalTexture = painted(256, func(x, y int) color.NRGBA {
		return asNormal(mgl32.Vec3{0.4 * float32(math.Sin(float64(x)/5)), 0.4 * float32(math.Sin(float64(y)/5)), 1}.Normalize())
	})
	scene, size := under(blackSky, []scenes.Light{sunFrom(mgl32.Vec3{0, 0, 1}, 1)}, panel(ahead(0, 0, 2), 1, ripples)), image.Pt(128, 128)
	s, headset := newStage(t, scene, everyPixel(), size), headsettest.Load(t, "quest3")
	// Sparkle is how much each eye's whole light varies as the head creeps, before any blending.
	sparkle := func(settings Settings) (spread [2]float64) {
		s.restart(settings)
		const frames = 16
		var sums, squares [2]float64
		for frame := range frames {
			light := s.radiance(viewsOf(headset, ahead(0.0031*float32(frame), 0.0017*float32(frame), 0)))
			var totals [2]float64
			for p := range bothEyes(size) {
				totals[p.eye] += float64(light(p).Y())
			}
			for eye, total := range totals {
				sums[eye], squares[eye] = sums[eye]+total, squares[eye]+total*total
			}
		}
		for eye := range spread {
			spread[eye] = math.Sqrt(frames*squares[eye]/(sums[eye]*sums[eye]) - 1)
		}
		return spread
	}
	off, on := sparkle(shadowed()), sparkle(smoothed())
	t.Logf("the light varies by %.3f of its mean without, and %.3f with", off, on)
	if !(on[0] < off[0]/3 && on[1] < off[1]/3) {
		t.Error("want a third of the sparkle at most")
	}
}
