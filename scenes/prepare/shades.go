package prepare

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

// isClear says that an instance of glass or a blend takes too little light for its shadow to be missed.
func (l *Layout) isClear(instance *scenes.Instance, m *scenes.Material) bool {
	const leastLoss = 0.15
	k := materialKindOf(m)
	if opacity := mostOpacity(m, k); opacity >= leastLoss || !k.Transmits {
		return opacity < leastLoss
	}
	crossed := slices.Min(m.BaseColour[:3])
	if k.Volume {
		perMetre := absorption(m.Volume.AttenuationColour, m.Volume.AttenuationDistance*l.materials.enlargement)
		crossed *= float32(math.Exp(-float64(slices.Max(perMetre[:]) * m.Volume.Thickness * mgl32.ExtractMaxScale(instance.Transform))))
	}
	tints := func(colour mgl32.Vec4) bool { return crossed*min(colour[0], colour[1], colour[2]) < 1-leastLoss }
	return m.BaseColourTexture.Image == nil && crossed >= 1-leastLoss && !slices.ContainsFunc(instance.Mesh.Colours, tints)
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
			l.TintsSun = l.TintsSun || l.AnimatesSunTint || l.mayHave(row, func(i *scenes.Instance, m *scenes.Material) bool { return !l.isClear(i, m) })
		}
	}
}

// isShade says that an instance lets through a part of some lamp's light, which the lamp's map must then hold.
func (l *Layout) isShade(instance *scenes.Instance, m *scenes.Material) bool {
	const widest = 2
	k := kindOf(instance, materialKindOf(m))
	if k.Solid() || k.Unlit || k.Topology != scenes.Triangles || m.Animated {
		return k.Translucent && k.StopsRays()
	}
	if k.Dense && mostOpacity(m, k.MaterialKind) < 1 {
		return true
	}
	if l.isClear(instance, m) || k.Emissive { // what glows beside a lamp is its bulb
		return false
	}
	box := instance.Mesh.Bounds.Transformed(instance.Transform)
	centre, reach := box.Centre(), box.HalfSize().Len()+shaders.Bulb
	return box.Span() < widest && slices.ContainsFunc(l.source.Lights, func(lamp scenes.Light) bool {
		return lamp.Kind != scenes.Sun && lamp.Position.Sub(centre).LenSqr() < reach*reach
	})
}

// dimsDaylight says that a pane takes a part of the bounced light. One that glows is most often a lamp's own.
func (l *Layout) dimsDaylight(instance *scenes.Instance, m *scenes.Material) bool {
	return !m.Animated && m.Emissive == mgl32.Vec3{} && !l.isClear(instance, m)
}

func (l *Layout) hasLampInRange(box visibility.Box) bool {
	return slices.ContainsFunc(l.source.Lights, func(lamp scenes.Light) bool {
		return lamp.Kind != scenes.Sun && (lamp.Range == 0 || lamp.Position.Sub(box.Centre()).Len() < lamp.Range+box.HalfSize().Len())
	})
}

// findShades comes before the trees are built. Clear panes stay out of those, where every ray would pay for them.
func (l *Layout) findShades() {
	l.shades = map[int]bool{}
	for n := range l.instances.rows {
		row := &l.instances.rows[n]
		if (row.kind.SeeThrough() || row.kind.Translucent) && l.mayHave(row, l.isShade) {
			l.shades[n], l.HasShades = true, true
		} else if row.kind.TintsSun() && !row.kind.Moving && l.mayHave(row, l.dimsDaylight) {
			l.shades[n], l.HasShades = true, l.HasShades || l.hasLampInRange(l.source.Instances[row.source].Bounds())
		}
		l.TracesSeeThrough = l.TracesSeeThrough || row.kind.SeeThrough() && (row.kind.StopsRays() || l.shades[n])
	}
}
