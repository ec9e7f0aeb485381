package prepare

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

func TestPanesThatShadeNoLampCostTheLampsMapsNothing(t *testing.T) {
	l, c, err := Scene(t.Context(), atrium.New(), roomy, true)
	if err == nil {
		_, err = c.Tracing()
	}
	if err != nil {
		t.Fatal(err)
	}
	if !l.Has(Kind.SeeThrough) || l.HasShades {
		t.Errorf("the atrium has panes: %v, and shades: %v", l.Has(Kind.SeeThrough), l.HasShades)
	}
}

func TestOnlyWhatTakesLightIsAShadeOrTintsTheSun(t *testing.T) {
	glass := func(colour mgl32.Vec4) *scenes.Material {
		return &scenes.Material{BaseColour: colour, Transmission: &scenes.Transmission{Share: 1}}
	}
	blend := func(alpha float32) *scenes.Material {
		return &scenes.Material{BaseColour: mgl32.Vec4{3: alpha}, Alpha: scenes.Blended}
	}
	white := mgl32.Vec4{0.9, 1, 1, 1}
	bottle, thin, flame := glass(white), glass(white), blend(0.5)
	thin.Volume = &scenes.Volume{Thickness: 0.006, AttenuationColour: mgl32.Vec3{0.5, 0.9, 0.7}, AttenuationDistance: 1}
	bottle.Volume, flame.Unlit = &scenes.Volume{Thickness: 1, AttenuationColour: mgl32.Vec3{0, 1, 0}, AttenuationDistance: 1}, true
	for name, c := range map[string]struct {
		variants []*scenes.Material
		takes    bool
	}{
		"a clear window":    {[]*scenes.Material{glass(white)}, false},
		"thin float glass":  {[]*scenes.Material{thin}, false},
		"a faint blend":     {[]*scenes.Material{blend(0.1)}, false},
		"a flame":           {[]*scenes.Material{flame}, false},
		"a curtain":         {[]*scenes.Material{blend(0.3)}, true},
		"a bottle":          {[]*scenes.Material{bottle}, true},
		"a stained variant": {[]*scenes.Material{glass(white), glass(mgl32.Vec4{1, 0, 0, 1})}, true},
	} {
		corners := []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}}
		mesh := &scenes.Mesh{Positions: corners, Normals: corners, Indices: []uint32{0, 1, 2}, Bounds: visibility.BoxAround(corners...)}
		l, content, err := Scene(t.Context(), &scenes.Scene{
			Instances: []scenes.Instance{{Mesh: mesh, Material: c.variants[0], Variants: c.variants, Transform: mgl32.Ident4()}},
			Lights:    []scenes.Light{{Kind: scenes.Point, Intensity: mgl32.Vec3{1, 1, 1}}},
		}, roomy, true)
		if err == nil {
			_, err = content.Tracing()
		}
		if err != nil {
			t.Fatal(err)
		}
		if l.TintsSun != c.takes || l.HasShades != c.takes || l.TracesSeeThrough != c.takes {
			t.Errorf("%s tints the sun: %v, is a shade: %v, and is traced: %v, want %v", name, l.TintsSun, l.HasShades, l.TracesSeeThrough, c.takes)
		}
	}
}
