package renderer

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

func TestWhiteFurnaceKeepsItsEnergy(t *testing.T) {
	var instances []scenes.Instance
	for row := range 9 {
		for column := range 12 { // three metalnesses, each from head on to grazing
			at := visibility.Facing(mgl32.Vec3{float32(column)/4 - 1.4, float32(row)/4 - 1, -2}, float32(column%4)*0.45, 0)
			instances = append(instances, panel(at, 0.11, finished(neutral(1), float32(row)/8, float32(column/4)/2)))
		}
	}
	size, views := image.Pt(128, 128), viewsOf(headsettest.Load(t, "quest3"), origin)
	s := newStage(t, under(evenSky(1), nil, instances...), everyPixel(), size)
	light := s.radiance(views)
	for p := range bothEyes(size) {
		requireLight(t, p, light(p), neutral(1), 0.01)
	}
	if drawn := s.statistics().InstancesDrawn; drawn < len(instances)/2 {
		t.Errorf("only %d tiles were drawn", drawn)
	}
}

// compass is a sky's colour that tells its direction.
func compass(direction mgl32.Vec3) mgl32.Vec3 { return neutral(1).Add(direction.Mul(0.9)) }

func TestSkyIsTheRightWayRound(t *testing.T) {
	size, headset := image.Pt(48, 48), headsettest.Load(t, "canted")
	var heads []visibility.Pose
	var instances []scenes.Instance
	mirror, chalk := ahead(-0.35, 0, 1), ahead(0.35, 0, 1)
	for n, pitch := range []float32{0, 0.3, -0.3, 0.1, 1.4, -1.4} { // far apart, so that none sees another's panels
		head := visibility.Facing(mgl32.Vec3{300 * float32(n), 0, 0}, float32(n)*math.Pi/2+0.2, pitch)
		heads = append(heads, head)
		instances = append(instances, panel(head.Mul(mirror), 0.3, finished(neutral(1), 0, 1)), panel(head.Mul(chalk), 0.3, matte(1, 1, 1)))
	}
	s := newStage(t, under(skyOf(compass), nil, instances...), everyPixel(), size)
	for _, head := range heads {
		views, normal := viewsOf(headset, head), head.Orientation.Rotate(mgl32.Vec3{0, 0, 1})
		light := s.radiance(views)
		var reflecting, diffusing [2]int
		for p := range bothEyes(size) {
			ray := rayThrough(views[p.eye], size, p.x, p.y)
			on := func(at visibility.Pose, halfSide float32) bool {
				_, within := p.meets(views, size, head.Mul(at), halfSide)
				return within
			}
			switch {
			case on(mirror, 0.29):
				requireLight(t, p, light(p), compass(ray.Sub(normal.Mul(2*ray.Dot(normal)))), 0.02)
				reflecting[p.eye]++
			case on(chalk, 0.29): // the mean direction under a cosine is two thirds of the normal
				requireLight(t, p, light(p), compass(normal.Mul(2.0/3)), 0.02)
				diffusing[p.eye]++
			case !on(mirror, 0.31) && !on(chalk, 0.31):
				requireLight(t, p, light(p), compass(ray), 0.02)
			}
		}
		requireEnough(t, "on the mirror", reflecting)
		requireEnough(t, "on the chalk", diffusing)
	}
}

func TestSmallSunInASkyLightsByItsIlluminance(t *testing.T) {
	size, views := image.Pt(16, 16), viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{0, 1, 0}, 0, -math.Pi/2))
	for _, at := range []image.Point{{5, 3}, {70, 13}, {127, 22}} {
		const luminance = 1000
		surround := evenSky(0)
		surround.At = func(x, y int) mgl32.Vec3 {
			if image.Pt(x, y) == at {
				return neutral(luminance)
			}
			return neutral(0)
		}
		up, texel := float64(surround.Direction(at.X, at.Y).Y()), math.Pi/float64(surround.Height)
		illuminance := luminance * texel * texel * math.Sqrt(1-up*up) * up
		p := eyePixel{1, 8, 8}
		light := newStage(t, under(surround, nil, panel(ground, 5, matte(1, 1, 1))), everyPixel(), size).radiance(views)
		requireLight(t, p, light(p), neutral(float32(illuminance/math.Pi)), 0.15)
	}
}

// The scene's own sun, which is under the floor, keeps the picture's in the sky.
func TestAHighSunInASkyHasARoundHighlight(t *testing.T) {
	size, views := image.Pt(256, 256), viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{0, 1, 0}, 0, -math.Pi/2))
	at, surround := image.Pt(300, 28), evenSky(0)
	surround.Width, surround.Height = 1024, 512
	surround.At = func(x, y int) mgl32.Vec3 { return neutral(1000 * float32(gpu.Flag(image.Pt(x, y) == at))) }
	scene := under(surround, []scenes.Light{sunFrom(visibility.Up.Mul(-1), 1)}, panel(ground, 5, finished(neutral(1), 0.2, 1)))
	light, toSun := newStage(t, scene, everyPixel(), size).radiance(views), surround.Direction(at.X, at.Y)
	toImage := mgl32.Vec3{toSun.X(), -toSun.Y(), toSun.Z()}
	aside := toImage.Add(toImage.Cross(visibility.Up).Normalize().Mul(0.12))
	for eye, view := range views {
		var ring []float32
		for turn := float32(0); turn < 2*math.Pi; turn += 0.1 {
			ring = append(ring, light(pixelOf(views, eye, size, view.Pose.Position.Add(mgl32.QuatRotate(turn, toImage).Rotate(aside)))).Y())
		}
		if least, most := slices.Min(ring), slices.Max(ring); !(most < 1.8*least) {
			t.Errorf("in eye %d, a ring around the highlight runs from %v to %v", eye, least, most)
		}
	}
}

func TestScenesSunReplacesTheDefault(t *testing.T) {
	size, toSun := image.Pt(401, 401), mgl32.Vec3{0.3, 0.2, -1}.Normalize()
	views := viewsOf(headsettest.Load(t, "canted"), origin)
	// The default sun would light this wall, and the scene's is behind it.
	wall := ahead(0, -0.5, 2)
	scene := under(nil, []scenes.Light{sunFrom(toSun, 3)}, panel(wall, 0.3, matte(1, 1, 1)))
	own := newStage(t, scene, everyPixel(), size).radiance(views)
	scene.Lights = nil
	byDefault := newStage(t, scene, everyPixel(), size).radiance(views)
	for eye := range views {
		if disc := pixelOf(views, eye, size, toSun.Mul(1e4)); own(disc).Len() < 20*byDefault(disc).Len() {
			t.Errorf("%+v has %v, want the sun's disc", disc, own(disc))
		}
		if p := pixelOf(views, eye, size, wall.Position); own(p).X() > 0.7*byDefault(p).X() {
			t.Errorf("%+v has %v with the sun behind it, and %v by default", p, own(p), byDefault(p))
		}
	}
}

func TestASkyTurnsAndBrightensWhileItIsShown(t *testing.T) {
	size, views := image.Pt(32, 32), viewsOf(headsettest.Load(t, "canted"), origin)
	mirror := ahead(0, 0, 1)
	scene := under(skyOf(compass), nil, panel(mirror, 0.4, finished(neutral(1), 0, 1)))
	scene.SkyTurn = 1
	s := newStage(t, scene, everyPixel(), size)
	for step, c := range []struct{ turn, strength float32 }{{1, 1}, {math.Pi / 2, 3}, {5, 0.25}} {
		if step > 0 {
			scene.SkyTurn, scene.SkyStrength = c.turn, &c.strength
			must(t, s.Scene().LightsChanged())
		}
		light := s.radiance(views)
		for p := range bothEyes(size) {
			ray := rayThrough(views[p.eye], size, p.x, p.y)
			if _, reflected := p.meets(views, size, mirror, 0.38); reflected {
				ray[2] *= -1
			} else if _, onEdge := p.meets(views, size, mirror, 0.42); onEdge {
				continue
			}
			requireLight(t, p, light(p).Mul(1/c.strength), compass(mgl32.QuatRotate(-c.turn, visibility.Up).Rotate(ray)), 0.03)
		}
	}
}
