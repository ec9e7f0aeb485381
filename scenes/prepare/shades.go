package prepare

import (
	"slices"

	"vrrender/scenes"
	"vrrender/shaders"
)

// isShade says that a row's surface lets through a part of some lamp's light, which the lamp's map must then hold.
// Panes that are far from any lamp, or clear, stay out of the trees, where every ray would pay for them.
func (l *Layout) isShade(instance *scenes.Instance, k Kind) bool {
	const widest, leastLoss = 2, 0.15
	m := instance.Material
	if k.Solid() || k.Unlit || k.Topology != scenes.Triangles || m.Animated {
		return k.Translucent && k.StopsRays()
	}
	opacity := mostOpacity(m, materialKindOf(m))
	if k.Dense && opacity < 1 {
		return true
	}
	tints := k.Transmits && (m.BaseColourTexture.Image != nil || slices.Min(m.BaseColour[:3]) < 1-leastLoss)
	if opacity < leastLoss && !tints || k.Emissive { // what glows beside a lamp is its bulb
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
		if l.isShade(&l.source.Instances[row.source], row.kind) {
			l.shades[n], l.HasShades = true, true
		}
		l.TracesSeeThrough = l.TracesSeeThrough || row.kind.SeeThrough() && (row.kind.StopsRays() || l.shades[n])
	}
}
