package verify

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/renderer"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
)

// showroom is the atrium with every extension's material, and with enough glass to lie many layers deep.
func showroom() *scenes.Scene {
	scene, colour := atrium.New(), mgl32.Vec3{0.9, 0.7, 0.5}
	glass := func(m *scenes.Material) {
		m.Alpha, m.Metallic, m.Roughness, m.DoubleSided, m.Transmission = scenes.Opaque, 0, 0.2, true, &scenes.Transmission{Share: 1}
	}
	finishes := []func(*scenes.Material){
		glass,
		func(m *scenes.Material) {
			glass(m)
			m.Volume = &scenes.Volume{Thickness: 0.3, IOR: 1.5, Dispersion: 1, AttenuationColour: colour, AttenuationDistance: 1}
		},
		func(m *scenes.Material) { m.Alpha, m.BaseColour[3] = scenes.Blended, 0.6 },
		func(m *scenes.Material) { m.Alpha, m.Unlit = scenes.Opaque, true },
		func(m *scenes.Material) {
			m.Alpha, m.Sheen, m.Anisotropy = scenes.Opaque, &scenes.Sheen{Colour: colour, Roughness: 0.5}, &scenes.Anisotropy{Strength: 0.7}
			m.Iridescence, m.DiffuseTransmission = &scenes.Iridescence{Strength: 1, IOR: 1.3, Thickest: 400}, &scenes.DiffuseTransmission{Share: 0.5, Colour: colour}
		},
	}
	for n := range scene.Instances {
		if instance := &scene.Instances[n]; n%7 < len(finishes) {
			instance.Material = new(*instance.Material)
			instance.Material.Emissive, instance.Material.DoubleSided = mgl32.Vec3{}, false
			finishes[n%7](instance.Material)
		}
	}
	return scene
}

// veiledAtrium has many blends that are too faint to give a pixel its motion.
func veiledAtrium() *scenes.Scene {
	scene := atrium.New()
	for n := 0; n < len(scene.Instances); n += 2 {
		material := *scene.Instances[n].Material
		material.Alpha, material.BaseColour[3] = scenes.Blended, 0.3
		scene.Instances[n].Material = &material
	}
	return scene
}

func TestFaintBlendsPass(t *testing.T) {
	tr := newTrial(t, veiledAtrium()).untraced()
	tr.report(tr.checkStereo).passed().has(Passed, "transparency", "taa")
}

func TestEveryMaterialIsChecked(t *testing.T) {
	loaded := newTrial(t, showroom()).untraced()
	loaded.full().passed().has(Passed, inEveryScene...).has(Passed, "forward", "separate unlit", "transmission", "transparency")

	all := loaded.readings()
	loaded.Settings.Exposure = renderer.Exposure{Fixed: true}
	if !slices.Contains(all, reading{"transmission", "glassLayer"}) {
		t.Fatalf("found too few images that passes read: %v", all)
	}
	for _, r := range all {
		if r.pass == "transmission" || r.pass == "forward" {
			t.Run(r.pass+" reads "+r.binding, func(t *testing.T) {
				tr := loaded.with(t, readingLeftEye(r.pass, r.binding))
				tr.report(tr.checkStereo).failed(stereoCheck, r.pass)
			})
		}
	}
}
