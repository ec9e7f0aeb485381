package renderer

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/caps"
	"vrrender/shaders"
	"vrrender/visibility"
)

var overRoom = visibility.LookAt(mgl32.Vec3{0.9, 2.6, 2.4}, mgl32.Vec3{0, -0.8, 0})

func cutAt(t *testing.T, scene *scenes.Scene, height float32) *scenes.Scene {
	scene.Section = &scenes.Section{Height: height}
	must(t, new(caps.Follower).Follow(t.Context(), scene, caps.Forever))
	return scene
}

// sawn is a block as a section should leave it, built with no section.
func sawn(box visibility.Box, material *scenes.Material, height float32) []scenes.Instance {
	if box.Min.Y() > height {
		return nil
	}
	whole := box.Max.Y() <= height
	box.Max[1] = min(box.Max.Y(), height)
	faces := block(box, material)
	if !whole {
		faces[highSide].Material = matte(shaders.CapRed, shaders.CapGreen, shaders.CapBlue)
	}
	return faces
}

const uncut = 100

// showroom has a roof that glows, a mirror for a floor, and a sheet of each kind of material, all built up to a height.
func showroom(height float32) *scenes.Scene {
	plaster, glass, holed, coated := matte(0.7, 0.7, 0.7), matte(0.5, 1, 0.5), matte(0.8, 0.8, 0.2), matte(0.1, 0.1, 0.8)
	glass.Transmission, glass.Roughness = &scenes.Transmission{Share: 1}, 0
	holed.Alpha, holed.AlphaCutoff = scenes.Masked, 0.5
	coated.Clearcoat = &scenes.Clearcoat{Strength: 1, Roughness: 0.6}
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0.3, 2, -1}, Intensity: mgl32.Vec3{0, 4, 8}}
	scene := under(evenSky(0.3), []scenes.Light{sunFrom(mgl32.Vec3{1, 1.3, 0.4}, 2), lamp}, slices.Concat(
		sawn(between(-2, -1.3, -2, 2, -1.2, 2), plaster, height),
		sawn(between(-1.5, -1.2, 0.3, 1.5, -1.19, 1.2), finished(neutral(0.9), 0, 1), height),
		sawn(between(-2, -1.2, -2, 2, 1, -1.6), plaster, height),
		sawn(between(-2, -1.2, -1.5, -1.6, 1, 2), plaster, height),
		sawn(between(1.6, -1.2, -1.5, 2, 1, 2), plaster, height),
		sawn(between(-2, 1, -2, 2, 1.1, 2), luminous(mgl32.Vec3{3, 0, 3}), height),
	)...)
	for n, material := range []*scenes.Material{glass, holed, coated, seeThrough(matte(1, 0, 0), 0.5), unlit(0, 1, 1), luminous(mgl32.Vec3{0.5, 0.5, 0}), plaster} {
		x := -1.4 + 0.4*float32(n)
		scene.Instances = append(scene.Instances, sawn(between(x, -1.2, -0.1, x+0.3, 0.8, 0), material, height)[southSide])
	}
	setMoving(&scene.Instances[len(scene.Instances)-1])
	return scene
}

// requireAlike allows for the few pixels whose centres lie on an edge.
func requireAlike(t *testing.T, got, want []*image.NRGBA, codes float32, share float64) {
	t.Helper()
	size := got[0].Rect.Size()
	var unlike [2]int
	for p := range bothEyes(size) {
		if largestOf(p.codes(got).Sub(p.codes(want))) > codes {
			unlike[p.eye]++
		}
	}
	if float64(max(unlike[0], unlike[1])) > share*float64(size.X*size.Y) {
		t.Errorf("%v pixels of each eye differ; see %s", unlike, keep(t, append(got, want...)))
	}
}

func TestASectionLooksLikeTheSceneBuiltToThatHeight(t *testing.T) {
	const height = -0.2
	views, size := viewsOf(headsettest.Load(t, "quest3"), overRoom), image.Pt(128, 128)
	insets := shadowed()
	insets.Foveation, insets.Insets = foveation.High, true
	for name, c := range map[string]struct {
		settings Settings
		codes    float32
		share    float64
	}{
		"albedo": {showing(passes.Albedo), 1, 0.001},
		"insets": {insets, 6, 0.003},
		"traced": {traced(20), 12, 0.01},
	} {
		t.Run(name, func(t *testing.T) {
			picture := func(scene *scenes.Scene) []*image.NRGBA {
				s := newStage(t, scene, c.settings, size)
				must(t, s.Settle(t.Context()))
				return s.after(2, views)
			}
			requireAlike(t, picture(cutAt(t, showroom(uncut), height)), picture(showroom(height)), c.codes, c.share)
		})
	}
}

func TestASectionComesMovesAndGoesInTheNextFrame(t *testing.T) {
	scene, views, settings := showroom(uncut), viewsOf(headsettest.Load(t, "quest3"), overRoom), shadowed()
	settings.LampShadows = true
	s := newStage(t, scene, settings, livingTestSize)
	whole := s.after(2, views)
	settings.Culling = passes.CullNothing
	for _, height := range []float32{0.5, -0.7, 1.05} {
		cutAt(t, scene, height)
		s.Scene().SectionChanged()
		requireSame(t, s.picture(views), newStage(t, cutAt(t, showroom(uncut), height), settings, livingTestSize).picture(views), everywhere)
	}
	scene.Section = nil
	s.Scene().SectionChanged()
	requireSame(t, s.picture(views), whole, everywhere)
}
