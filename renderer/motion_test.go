package renderer

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

func setMoving(instance *scenes.Instance) *scenes.Motion {
	instance.Motion = &scenes.Motion{Transform: instance.Transform, Bounds: visibility.Box{Min: neutral(-6), Max: neutral(6)}}
	return instance.Motion
}

// ways are the three ways to shift an instance along X. Each returns the function that does it.
var ways = map[string]func(*scenes.Instance) func(x float32){
	"node": func(i *scenes.Instance) func(float32) {
		motion := setMoving(i)
		return func(x float32) { motion.Transform = mgl32.Translate3D(x, 0, 0).Mul4(i.Transform) }
	},
	"skin": func(i *scenes.Instance) func(float32) {
		motion, toMesh := setMoving(i), 1/i.Transform.At(0, 0)
		i.Mesh = new(*i.Mesh)
		i.Mesh.Influences = slices.Repeat([]scenes.Influences{{Joints: [8]uint16{0: 1, 7: 2}, Weights: [8]float32{0: 0.75, 7: 0.25}}}, 4)
		motion.Joints = []mgl32.Mat4{{}, mgl32.Ident4(), mgl32.Ident4()}
		return func(x float32) { motion.Joints[2] = mgl32.Translate3D(4*x*toMesh, 0, 0) }
	},
	"morph": func(i *scenes.Instance) func(float32) {
		motion, toMesh := setMoving(i), 1/i.Transform.At(0, 0)
		i.Mesh = new(*i.Mesh)
		i.Mesh.Targets = []scenes.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{0, 9, 0}}, 4)}, {Positions: slices.Repeat([]mgl32.Vec3{{2 * toMesh, 0, 0}}, 4)}}
		motion.Weights = []float32{0, 0}
		return func(x float32) { motion.Weights[1] = x / 2 }
	},
}

func eachWay(t *testing.T, instance func() scenes.Instance, test func(*testing.T, scenes.Instance, func(x float32))) {
	for name, way := range ways {
		t.Run(name, func(t *testing.T) {
			i := instance()
			shift := way(&i)
			test(t, i, shift)
		})
	}
}

func TestWhatMovesIsDrawnAndCulledWhereItNowIs(t *testing.T) {
	size, views := image.Pt(200, 200), viewsOf(headsettest.Load(t, "quest3"), origin)
	// It starts far out of sight.
	eachWay(t, func() scenes.Instance { return panel(ahead(-20, 0, 2), 0.1, matte(1, 0, 0)) }, func(t *testing.T, marker scenes.Instance, shift func(float32)) {
		s := newStage(t, sceneOf(marker, panel(ahead(0, 0, 3), 1, matte(1, 1, 1))), showing(passes.Albedo), size)
		s.draw(views)
		if drawn := s.statistics().InstancesDrawn; drawn != 1 {
			t.Errorf("%d instances are drawn while one is out of sight", drawn)
		}
		for _, x := range []float32{0.5, -0.3} {
			shift(20 + x)
			for eye, picture := range s.picture(views) {
				got, count := centroid(picture, red)
				if want := project(views[eye], size, mgl32.Vec3{x, 0, -2}); count < 50 || got.Sub(want).Len() > 0.75 {
					t.Errorf("eye %d: %d pixels around %v, want them around %v", eye, count, got, want)
				}
			}
		}
	})
}

func TestJointsTurnNormals(t *testing.T) {
	instance := panel(ahead(0, 0, 2), 0.5, matte(1, 1, 1))
	ways["skin"](&instance)
	turn := mgl32.HomogRotate3DY(math.Pi / 4)
	instance.Motion.Joints[1], instance.Motion.Joints[2] = turn, turn
	requireSeen(t, sceneOf(instance), passes.Normal, map[mgl32.Vec3]color.NRGBA{middle: asNormal(mgl32.Vec3{1, 0, 1})})
}

func TestShadowsFollowWhatMoves(t *testing.T) {
	size, views := image.Pt(100, 100), viewsOf(headsettest.Load(t, "quest3"), overGround)
	eachWay(t, func() scenes.Instance { return panel(groundAt(mgl32.Vec3{0, 5, 0}), 0.3, matte(1, 1, 1)) }, func(t *testing.T, caster scenes.Instance, shift func(float32)) {
		settings := everyPixel()
		settings.Shadows = true
		still := panel(groundAt(mgl32.Vec3{0, 5, -1}), 0.3, matte(1, 1, 1))
		s := newStage(t, under(blackSky, []scenes.Light{sunFrom(visibility.Up, 1)}, caster, still, panel(ground, 5, matte(1, 1, 1))), settings, size)
		for _, x := range []float32{-0.8, 0.8, 0} {
			shift(x)
			light := s.radiance(views)
			for eye := range views {
				for _, place := range []mgl32.Vec3{{-0.8, 0, 0}, {0.8, 0, 0}, {0, 0, 0}, {0, 0, -1}} {
					if dark := light(pixelOf(views, eye, size, place)).Len() < 0.01; dark != (place.X() == x || place.Z() == -1) {
						t.Errorf("with the caster at %v, eye %d finds %v dark: %v", x, eye, place, dark)
					}
				}
			}
		}
	})
}

func TestLightsFollowTheirMotion(t *testing.T) {
	size, views := image.Pt(64, 64), viewsOf(headsettest.Load(t, "quest3"), overGround)
	lamp := func(x float32) scenes.Light {
		return scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{x, 0.5, 0}, Intensity: neutral(1), Range: 1}
	}
	moving := lamp(9)
	moving.Motion = &scenes.Motion{Transform: mgl32.Translate3D(9, 0.5, 0)}
	lit := func(lights ...scenes.Light) *stage {
		return newStage(t, under(blackSky, lights, panel(ground, 5, matte(1, 1, 1))), everyPixel(), size)
	}
	s := lit(moving, lamp(-1))
	s.draw(views)
	moving.Motion.Transform = mgl32.Translate3D(1, 0.5, 0)
	requireSame(t, s.picture(views), lit(lamp(-1), lamp(1)).picture(views), everywhere)
}

// A card that slides past a still head must look as it does when the head slides past it, which needs no motion vectors.
func TestMotionVectorsKeepAMovingTextureSharp(t *testing.T) {
	const frames, step = 12, 0.013
	size, headset := image.Pt(128, 128), headsettest.Load(t, "quest3")
	card := func() scenes.Instance {
		material := matte(1, 1, 1)
		material.BaseColourTexture = painted(64, func(x, y int) color.NRGBA { return []color.NRGBA{black, white}[(x/3+y/5)%2] })
		return panel(ahead(0, 0, 1), 0.5, material)
	}
	reference := newStage(t, under(evenSky(1), nil, card()), smoothed(), size)
	for n := range frames {
		reference.draw(viewsOf(headset, ahead(step*float32(frames-1-n), 0, 0)))
	}
	want, err := reference.Screenshot()
	must(t, err)
	eachWay(t, card, func(t *testing.T, moving scenes.Instance, shift func(float32)) {
		s, views := newStage(t, under(evenSky(1), nil, moving), smoothed(), size), viewsOf(headset, origin)
		for n := range frames {
			shift(-step * float32(frames-1-n))
			s.draw(views)
		}
		got, err := s.Screenshot()
		must(t, err)
		var sum, count float32
		for p := range bothEyes(size) {
			if _, on := p.meets(views, size, ahead(0, 0, 1), 0.4); on {
				sum, count = sum+largestOf(p.codes(got).Sub(p.codes(want))), count+1
			}
		}
		if !(sum/count < 1.5) {
			t.Errorf("it differs by %.1f codes on average; see %s", sum/count, keep(t, append(got, want...)))
		}
	})
}

func TestWhatFlipsKeepsItsFront(t *testing.T) {
	front, back := panel(ahead(-0.3, 0, 2), 0.2, matte(1, 0, 0)), panel(visibility.Facing(mgl32.Vec3{0.3, 0, -2}, math.Pi, 0), 0.2, matte(0, 1, 0))
	setMoving(&front).Flips, setMoving(&back).Flips = true, true
	s, views := newStage(t, sceneOf(front, back), showing(passes.Albedo), image.Pt(100, 100)), viewsOf(headsettest.Load(t, "quest3"), origin)
	for _, scale := range []float32{1, -1, 1} {
		for _, i := range []scenes.Instance{front, back} {
			i.Motion.Transform = i.Transform.Mul4(mgl32.Scale3D(scale, 1, 1))
		}
		for eye, picture := range s.picture(views) {
			_, fronts := centroid(picture, red)
			if _, backs := centroid(picture, green); fronts < 30 || backs > 0 {
				t.Errorf("eye %d, at a scale of %v: %d pixels of a front and %d of a back", eye, scale, fronts, backs)
			}
		}
	}
}

func TestWhatMovesHasTheNormalsThatItWouldStandingStill(t *testing.T) {
	views, size := viewsOf(headsettest.Load(t, "quest3"), origin), image.Pt(64, 64)
	for _, scale := range []mgl32.Vec3{{1, 0.4, 0.7}, {-1, 0.4, 0.7}, {1, 1, 0}} {
		instance := instanceOf(ball(), matte(1, 1, 1), mgl32.Translate3D(0, 0, -2).Mul4(mgl32.HomogRotate3D(0.7, mgl32.Vec3{0.6, 0, 0.8})).Mul4(mgl32.Scale3D(scale.Elem())))
		want := newStage(t, sceneOf(instance), showing(passes.Normal), size).picture(views)
		setMoving(&instance)
		requireClose(t, newStage(t, sceneOf(instance), showing(passes.Normal), size).picture(views), want, 1)
	}
}
