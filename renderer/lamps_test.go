package renderer

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

func TestALampsShadowHasTheComputedEdgeAndGlassCastsNone(t *testing.T) {
	const halfSide, margin = 0.3, 0.04
	size, views := image.Pt(160, 160), viewsOf(headsettest.Load(t, "canted"), overGround)
	red := mgl32.Vec3{8, 0, 0}
	point := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0.2, 2.5, -0.9}, Intensity: red}
	spot, sun := point, sunFrom(mgl32.Vec3{0.2, 1, -0.5}, 0)
	spot.Kind, spot.Direction, spot.InnerCone, spot.OuterCone = scenes.Spot, mgl32.Vec3{0, -0.96, 0.28}, 0.9, 1.2
	sun.Intensity = red
	mainSun := sunFrom(mgl32.Vec3{-1, 1, 0}, 0)
	mainSun.Intensity[2] = 1000
	cards := []struct {
		at       visibility.Pose
		material *scenes.Material
	}{
		{groundAt(mgl32.Vec3{0, 0.9, -0.3}), matte(1, 1, 1)},
		{groundAt(mgl32.Vec3{-0.8, 0.9, -0.3}), clearGlass()},
		{groundAt(mgl32.Vec3{0.8, 0.9, -0.3}), seeThrough(matte(1, 1, 1), 0.1)},
	}
	instances := []scenes.Instance{panel(ground, 3, matte(1, 1, 1))}
	for _, card := range cards {
		instances = append(instances, panel(card.at, halfSide, card.material))
	}
	settings := everyPixel()
	settings.LampShadows = true
	for name, lamp := range map[string]scenes.Light{"point": point, "spot": spot, "further sun": sun, "moved card": point} {
		t.Run(name, func(t *testing.T) {
			scene, arrive := under(blackSky, []scenes.Light{mainSun, lamp}, slices.Clone(instances)...), func() {}
			if name == "moved card" {
				arrive = arriving(&scene.Instances[1])
			}
			s := newStage(t, scene, settings, size)
			s.draw(views)
			arrive()
			light := s.radiance(views)
			s.restart(everyPixel())
			open := s.radiance(views)
			var behind [3][2]int
			for p := range bothEyes(size) {
				at, seen := p.meets(views, size, ground, 2.9)
				for _, card := range cards {
					_, hides := p.meets(views, size, card.at, halfSide+margin)
					seen = seen && !hides
				}
				if !seen || open(p).X() < 0.02 {
					continue
				}
				toLight, _ := incident(lamp, at)
				crossing := at.Add(toLight.Mul(cards[0].at.Position.Y() / toLight.Y()))
				for n, card := range cards {
					behind[n][p.eye] += gpu.Flag(largestOf(crossing.Sub(card.at.Position)) < halfSide-margin)
				}
				outside, share := largestOf(crossing.Sub(cards[0].at.Position))-halfSide, light(p).X()/open(p).X()
				if outside < -margin && !(share < 0.01) || outside > margin && !(mgl32.Abs(share-1) < 0.01) {
					t.Fatalf("%+v, whose ray to the lamp passes %.3f m outside the card, has %.3f of its light", p, outside, share)
				}
			}
			for _, counts := range behind {
				requireEnough(t, "behind a card", counts)
			}
		})
	}
}

func TestNoneOfHundredsOfLampsShinesThroughAWall(t *testing.T) {
	random, lamps := rand.New(rand.NewPCG(3, 4)), make([]scenes.Light, 256)
	for n := range lamps { // from 5 cm off the wall, and with no range, as Blender exports them
		at := mgl32.Vec3{chamber.Max.X() + wallThickness + 0.05 + 2.8*random.Float32(), 2.4*random.Float32() - 1.15, 3.9*random.Float32() - 1.95}
		lamps[n] = scenes.Light{Kind: []scenes.LightKind{scenes.Point, scenes.Spot}[n%2], Position: at, Direction: mgl32.Vec3{-1, 0, 0}, OuterCone: 1.2, Intensity: neutral(1)}
	}
	scene := neighbours(true, 0, lamps...)
	// Its back is nearer the wall than the maps can tell, and would light the room.
	scene.Instances = append(scene.Instances, block(between(0.9, -1.2, -1, chamber.Max.X()-0.1, 0.6, 1), matte(0.7, 0.7, 0.7))...)
	requireSealed(t, settledStage(t, placed(askew, scene), traced(2)), askew, func(s *Settings) { s.GI, s.LampShadows = false, false })
}

func TestALampDoesNotShineThroughWhatIsOnItsWall(t *testing.T) {
	east := chamber.Max.X() + wallThickness
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{east + 0.15, 0, 0}, Intensity: neutral(10)}
	onWall := visibility.Facing(mgl32.Vec3{east, 0, 0}, math.Pi/2, 0)
	hole := matte(1, 1, 1)
	hole.Alpha, hole.AlphaCutoff, hole.BaseColour[3] = scenes.Masked, 0.5, 0
	for name, c := range map[string]struct{ wall, decal *scenes.Material }{
		"a glow":  {wall: glowing(neutral(0.7))},
		"a decal": {matte(0.7, 0.7, 0.7), hole},
	} {
		t.Run(name, func(t *testing.T) {
			// The wall is one sheet, which faces the lamp.
			scene := under(blackSky, []scenes.Light{lamp}, room(chamber, matte(0.7, 0.7, 0.7), eastSide)...)
			if scene.Instances = append(scene.Instances, panel(onWall, 2.2, c.wall)); c.decal != nil {
				scene.Instances = append(scene.Instances, panel(onWall.Mul(ahead(0, 0, -2e-5)), 0.5, c.decal))
			}
			settings := traced(0)
			settings.GI, settings.Reflections = false, false
			s, west := settledStage(t, scene, settings), allRound(t, origin)[1]
			shadowed := s.radiance(west)
			s.restart(everyPixel())
			open := s.radiance(west)
			for eye := range west {
				if p := pixelOf(west, eye, roomTestSize, mgl32.Vec3{-1.5, 0, 0}); !(shadowed(p).Y() < 1e-3*open(p).Y()) {
					t.Errorf("%+v has %v of %v", p, shadowed(p), open(p))
				}
			}
		})
	}
}

func TestALampShinesOutOfItsBulb(t *testing.T) {
	lamp, views := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0, 0.5, 1}, Intensity: neutral(10)}, allRound(t, origin)[:1]
	lit := func(bulb ...scenes.Instance) []mgl32.Vec3 {
		settings := everyPixel()
		settings.LampShadows = true
		return newStage(t, under(blackSky, []scenes.Light{lamp}, append(bulb, room(chamber, matte(0.7, 0.7, 0.7))...)...), settings, roomTestSize).patches(views)
	}
	around, bare := between(-0.1, 0.4, 0.9, 0.1, 0.6, 1.1), lit()
	if bulb, box := mostApart(lit(block(around, glowing(neutral(0)))...), bare), mostApart(lit(block(around, matte(0, 0, 0))...), bare); !(bulb < 0.01) || box < 0.99 {
		t.Errorf("a bulb changes the light by a share of %.3f, and a box by %.3f", bulb, box)
	}
}

func TestAFurtherSunStaysOutOfAHouseHoweverFarTheNextOneIs(t *testing.T) {
	fill := sunFrom(mgl32.Vec3{0.7, 1, 0.3}, 300)
	lamps := slices.Repeat([]scenes.Light{{Kind: scenes.Point, Position: mgl32.Vec3{3, 0, 0}, Range: 0.01}}, 5)
	scene := neighbours(false, 0, append(lamps, sunFrom(mgl32.Vec3{-1, 0.1, 0}, 301), fill)...)
	scene.Instances = append(scene.Instances, room(between(200, -1.2, 200, 203, 1.3, 204), matte(1, 1, 1))...)
	settings := traced(0)
	settings.GI, settings.Reflections = false, false
	requireSealed(t, settledStage(t, scene, settings), origin, func(s *Settings) { s.LampShadows = false })
}

func TestALampShinesOutOfATranslucentShadeButNotThroughTheWallBehind(t *testing.T) {
	lamp, views := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0, 0.5, 1}, Intensity: neutral(10)}, allRound(t, origin)[:1]
	lit := func(shade ...scenes.Instance) []mgl32.Vec3 {
		settings := everyPixel()
		settings.LampShadows = true
		return newStage(t, under(blackSky, []scenes.Light{lamp}, append(shade, room(chamber, matte(0.7, 0.7, 0.7))...)...), settings, roomTestSize).patches(views)
	}
	shades := func(count int, share float32) (all []scenes.Instance) {
		paper := matte(1, 1, 1)
		paper.DiffuseTransmission = &scenes.DiffuseTransmission{Share: share, Colour: neutral(1)}
		for n := range count {
			r := 0.1 + 0.008*float32(n)
			all = append(all, block(between(-r, 0.5-r, 1-r, r, 0.5+r, 1+r), paper)...)
		}
		return all
	}
	bare, box := lit(), block(between(-0.3, 0.2, 0.7, 0.3, 0.8, 1.3), matte(0, 0, 0))
	for name, c := range map[string]struct {
		around []scenes.Instance
		lost   float64
	}{
		"a lined shade":     {shades(2, 0.5), 0.75},
		"nearly opaque":     {shades(1, 0.05), 0.95},
		"a shade in a box":  {append(shades(1, 0.8), box...), 1},
		"twenty in the box": {append(shades(20, 1), box...), 1},
	} {
		if lost := float64(mostApart(lit(c.around...), bare)); !(math.Abs(lost-c.lost) < 0.01) {
			t.Errorf("%s: the room loses %.3f of its light", name, lost)
		}
	}
}

func TestALargeScenesLampsFollowAChangeSliceBySlice(t *testing.T) {
	size, views, settings := image.Pt(96, 96), viewsOf(headsettest.Load(t, "quest3"), overGround), everyPixel()
	settings.LampShadows = true
	var lamps []scenes.Light
	for _, x := range []float32{-1, 0.2, 1} {
		lamps = append(lamps, scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{x, 1.5, 0}, Intensity: neutral(1)})
	}
	card := func(x float32) scenes.Instance { return panel(groundAt(mgl32.Vec3{x, 0.9, 0}), 0.3, matte(1, 1, 1)) }
	unseen := heap(panel(groundAt(mgl32.Vec3{0, -1, 0}), 0.1, matte(1, 1, 1)))
	scene := under(blackSky, lamps, append([]scenes.Instance{card(-0.5), card(0.5), panel(ground, 3, matte(1, 1, 1))}, unseen...)...)
	s := newStage(t, scene, settings, size)
	s.draw(views)
	scene.Instances[0].Hidden = true
	must(t, s.Scene().InstanceChanged(0))
	first, last := s.picture(views), s.after(shaders.LampSlices-1, views)
	requireSame(t, last, newStage(t, scene, settings, size).picture(views), everywhere)
	if slices.Equal(first[0].Pix, last[0].Pix) {
		t.Error("the maps were whole after one frame")
	}
}
