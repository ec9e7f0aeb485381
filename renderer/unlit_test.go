package renderer

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

func clearGlass() *scenes.Material {
	glass := finished(neutral(1), 0, 0)
	glass.Transmission = &scenes.Transmission{Share: 1}
	return glass
}

// layered stands wide panels one behind another, the first nearest, in the dark.
func layered(materials ...*scenes.Material) *scenes.Scene {
	scene := under(blackSky, nil)
	for n, material := range materials {
		scene.Instances = append(scene.Instances, panel(ahead(0, 0, 1+float32(n)/4), 20, material))
	}
	return scene
}

// filmic is the tone curve, for a grey.
func filmic(x float64) float64 { return x * (x + 0.03) / (x*(x+0.42) + 0.1) }

func TestOnlyTheLitShareOfAPixelIsToneMapped(t *testing.T) {
	const alpha, glow, grey = 0.6, 2.0, 0.8
	size, views := image.Pt(32, 32), viewsOf(headsettest.Load(t, "quest3"), origin)
	lamp, paint := luminous(neutral(float32(glow/passes.ExposureScale(0)))), unlit(grey, grey, grey)
	for name, c := range map[string]struct {
		scene *scenes.Scene
		want  float64
	}{
		"unlit that covers all":  {layered(seeThrough(paint, 1), lamp), grey},
		"lit that covers all":    {layered(seeThrough(lamp, 1), paint), filmic(glow)},
		"unlit over lit":         {layered(seeThrough(paint, alpha), lamp), alpha*grey + (1-alpha)*filmic(glow)},
		"lit over unlit":         {layered(seeThrough(lamp, alpha), paint), alpha*filmic(glow) + (1-alpha)*grey},
		"unlit over unlit":       {layered(seeThrough(unlit(0, 0, 0), alpha), paint), (1 - alpha) * grey},
		"glass over unlit":       {layered(clearGlass(), paint), 0.96 * grey},
		"lit, glass, then unlit": {layered(seeThrough(lamp, alpha), clearGlass(), paint), (1-0.96*(1-alpha))*filmic(alpha*glow/(1-0.96*(1-alpha))) + 0.96*(1-alpha)*grey},
	} {
		settings := everyPixel()
		settings.AntiAliasing = TAA
		eyes := newStage(t, c.scene, settings, size).after(3, views)
		for eye := range eyes {
			got := pixelOf(views, eye, size, mgl32.Vec3{0, 0, -1}).codes(eyes)
			if want := float32(srgb(c.want)); largestOf(got.Sub(neutral(want))) > 1 {
				t.Errorf("%s: eye %d sees %v, want %v", name, eye, got, want)
			}
		}
	}
}

func TestGlassBeforeAnUnlitWallKeepsItsHighlight(t *testing.T) {
	size, views, glass := image.Pt(64, 64), viewsOf(headsettest.Load(t, "quest3"), origin), clearGlass()
	glass.Roughness = 0.3
	scene := layered(glass, unlit(0.05, 0.05, 0.05))
	scene.Lights = []scenes.Light{sunFrom(visibility.Forward.Mul(-1), 100)}
	eyes := newStage(t, scene, everyPixel(), size).picture(views)
	for eye, view := range views {
		if got := pixelOf(views, eye, size, view.Pose.Position.Add(visibility.Forward)).codes(eyes); got.Y() < 250 {
			t.Errorf("eye %d sees the sun's reflection as %v", eye, got)
		}
	}
}

// Every lit surface here gives back between a hundredth and all of an even sky, or glows as brightly.
func TestNoMixOfMaterialsMakesTheExposureDiverge(t *testing.T) {
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "quest3"), origin)
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 10))
		luminance := float32(math.Exp2(20*random.Float64() - 6))
		kinds := []*scenes.Material{unlit(1, 1, 1), unlit(0.01, 0.01, 0.01), clearGlass(), matte(0.5, 0.5, 0.5), luminous(neutral(luminance))}
		// The wall at the back is unlit, and fills the view.
		scene := under(evenSky(luminance), nil, panel(ahead(0, 0, 4), 40, kinds[seed%2]))
		for n := range 3 {
			material := kinds[random.IntN(len(kinds))]
			if random.IntN(2) == 0 {
				material = seeThrough(material, 0.1+0.9*random.Float32())
			}
			halfSide := []float32{0.04, 0.5, 20}[random.IntN(3)]
			scene.Instances = append(scene.Instances, panel(ahead(random.Float32()-0.5, 0, 1+float32(n)/2), halfSide, material))
		}
		settings := metered()
		if settings.Reflections = seed >= 16; settings.Reflections { // the last is polished, and reflects an unlit wall behind the head
			scene.Instances[3] = panel(ahead(0, 0, 2), 20, finished(neutral(0.9), []float32{0, 0.3}[seed%2], float32(seed/2%2)))
			scene.Instances = append(scene.Instances, panel(ahead(0, 0, -1), 40, kinds[seed/4%2]))
		}
		settings.AntiAliasing = TAA
		s := newStage(t, scene, settings, size)
		settle := func() float64 {
			for range 2 * passes.JitterPhases {
				must(t, s.Render(views, s.target, time.Second))
			}
			return s.statistics().Exposure
		}
		first, second := settle(), settle()
		ofSky := math.Log2(float64(luminance) / 0.23 / 1.2)
		if !(math.Abs(second-first) < 0.05 && second < ofSky+2 && second > ofSky-7) {
			t.Errorf("seed %d: EV %.2f became %.2f, under a sky that meters as %.2f", seed, first, second, ofSky)
		}
	}
}

func TestAnUnlitSurfaceOutOfSightChangesNothing(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	shot := func(behind *scenes.Material) []*image.NRGBA {
		scene := under(evenSky(0.1), nil, panel(ahead(0, 0, 2), 0.03, luminous(neutral(500))), panel(ahead(0, 0, -2), 1, behind))
		return newStage(t, scene, Defaults(), image.Pt(64, 64)).after(10, views)
	}
	requireClose(t, shot(unlit(1, 1, 1)), shot(matte(1, 1, 1)), 1)
}
