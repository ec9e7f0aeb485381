package prepare

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// isClear says that a mesh of glass or a blend takes too little light for its shadow to be missed.
func isClear(mesh *scenes.Mesh, m *scenes.Material) bool {
	const leastLoss = 0.15
	k := materialKindOf(m)
	if mostOpacity(m, k) >= leastLoss {
		return false
	}
	crossed := m.BaseColour.Vec3()
	if k.Volume && m.Volume.AttenuationDistance > 0 {
		crossed = mgl32.Diag3(crossed).Mul3x1(m.Volume.AttenuationColour)
	}
	return !k.Transmits || m.BaseColourTexture.Image == nil && mesh.Colours == nil && slices.Min(crossed[:]) >= 1-leastLoss
}

// mayHave asks about each of the materials that a row may be given.
func (l *Layout) mayHave(row *instanceRow, wanted func(*scenes.Instance, *scenes.Material) bool) bool {
	instance := &l.source.Instances[row.source]
	for m := range materialsOf(instance) {
		if materialKindOf(m) == row.kind.MaterialKind && wanted(instance, m) {
			return true
		}
	}
	return false
}

func (l *Layout) findSunTints() {
	for n := range l.instances.rows {
		if row := &l.instances.rows[n]; row.kind.TintsSun() {
			l.AnimatesSunTint = l.AnimatesSunTint || l.mayHave(row, func(_ *scenes.Instance, m *scenes.Material) bool { return m.Animated })
			l.TintsSun = l.TintsSun || l.AnimatesSunTint || l.mayHave(row, func(i *scenes.Instance, m *scenes.Material) bool { return !isClear(i.Mesh, m) })
		}
	}
}

// isShade says that a row's surface lets through a part of some lamp's light, which the lamp's map must then hold.
// Panes that are far from any lamp, or clear, stay out of the trees, where every ray would pay for them.
func (l *Layout) isShade(instance *scenes.Instance, m *scenes.Material) bool {
	const widest = 2
	k := kindOf(instance, materialKindOf(m))
	if k.Solid() || k.Unlit || k.Topology != scenes.Triangles || m.Animated {
		return k.Translucent && k.StopsRays()
	}
	if k.Dense && mostOpacity(m, k.MaterialKind) < 1 {
		return true
	}
	if isClear(instance.Mesh, m) || k.Emissive { // what glows beside a lamp is its bulb
		return false
	}
	box := instance.Mesh.Bounds.Transformed(instance.Transform)
	centre, reach := box.Centre(), box.HalfSize().Len()+shaders.Bulb
	return box.Span() < widest && slices.ContainsFunc(l.source.Lights, func(lamp scenes.Light) bool {
		return lamp.Kind != scenes.Sun && lamp.Position.Sub(centre).LenSqr() < reach*reach
	})
}

// findShades comes before the trees are built.
func (l *Layout) findShades() {
	l.shades = map[int]bool{}
	for n := range l.instances.rows {
		row := &l.instances.rows[n]
		if (row.kind.SeeThrough() || row.kind.Translucent) && l.mayHave(row, l.isShade) {
			l.shades[n], l.HasShades = true, true
		}
		l.TracesSeeThrough = l.TracesSeeThrough || row.kind.SeeThrough() && (row.kind.StopsRays() || l.shades[n])
	}
}
