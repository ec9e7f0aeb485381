package passes

import (
	"image"
	"math/bits"

	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
	"vrrender/shaders"
)

// The lamps share an image of at most this side, so the more there are the softer their shadows.
const lampAtlasSide, softwareLampAtlasSide = 2048, 1024

// Lamps are all the lights but the main sun, as lamps.glsl reads them.
type Lamps struct {
	reads     gpu.Bindings
	constants gpu.Constants
	// still is the shadow maps without what moves, and reaches has the farthest texel of each of its workgroups.
	still, reaches *gpu.Image
}

func (l Lamps) castShadows() bool { return l.constants["LAMP_SHADOWS"] != 0 }

type lampMaps struct {
	// still is traced, eroded, and lacks what moves. With nothing that does, it is the same image as all.
	still, all, reaches *gpu.Image
	// seen is the state of the scene that they are for. slice goes round, and slicesLeft of them are out of date.
	seen              prepare.Revisions
	drawn             bool
	slice, slicesLeft int
}

// Lamps traces a shadow map for each, if shadows are on: when the scene changes, and in every frame for a lamp that moves.
// What moves is added to them in every frame.
func (f *Frame) Lamps(shadows bool) Lamps {
	scene := f.scene
	shadows = shadows && scene.Lights > 0
	lamps := Lamps{
		reads: gpu.Bindings{"lights": scene.LightBuffer},
		constants: gpu.Constants{
			"HAS_LIGHTS": gpu.Flag(scene.Lights > 0), "HAS_SPOTS": gpu.Flag(scene.HasSpots),
			"HAS_SUNS": gpu.Flag(scene.HasSuns), "LAMP_SHADOWS": gpu.Flag(shadows), "HAS_SHADES": gpu.Flag(shadows && scene.HasShades),
		},
	}
	spec := gpu.ImageSpec{Name: "lamps' shadow maps", Size: image.Pt(1, 1), Format: gpu.R32F, Usage: gpu.Sampled | gpu.Storage}
	if !shadows {
		lamps.reaches = f.scope.Image(spec)
		lamps.reads["lampMaps"], lamps.still = lamps.reaches, lamps.reaches
		return lamps
	}
	atlas := lampAtlasSide
	if f.scope.Device.IsSoftware() {
		atlas = softwareLampAtlasSide
	}
	shift := (bits.Len(uint(scene.Lights-1)) + 1) / 2
	side := max(atlas>>max(shift, 1), 2*shaders.GroupSide)
	spec.Size = image.Pt(side<<shift, side<<shift)
	maps := f.lasting.lamps.get(f, struct{}{}, func(s *gpu.Scope) *lampMaps { return newLampMaps(s, spec, scene.Rays.MoverRoot != 0, scene.HasShades) })
	lamps.reads["lampMaps"], lamps.still, lamps.reaches = maps.all, maps.still, maps.reaches

	stale := false
	f.eachFrame(func(*Parameters) {
		first, end, slice := maps.advance(scene.Layout)
		stale = first < end || slice < shaders.LampSlices
		f.values.LampMapSide, f.values.LampMapShift = uint32(side), uint32(shift)
		f.values.FirstStaleLamp, f.values.EndStaleLamp, f.values.StaleLampSlice = uint32(first), uint32(end), uint32(slice)
	})
	overMaps := func(shader string, constants gpu.Constants, reads, writes gpu.Bindings) gpu.Pass {
		return gpu.Pass{
			Name: "lamp shadows", Reads: reads, Writes: writes,
			Steps: compute(shader, constants, func(c *gpu.Commands) { c.Dispatch(side/shaders.GroupSide, side/shaders.GroupSide, scene.Lights) }),
		}
	}
	spec.Name, spec.Size = "lamps' maps as traced", maps.still.Size
	lights, traced, still := gpu.Bindings{"lights": scene.LightBuffer}, gpu.Bindings{"tracedMaps": f.scope.Transient(spec)}, gpu.Bindings{"stillMaps": maps.still}
	shades := gpu.Constants{"HAS_SHADES": gpu.Flag(scene.HasShades)}
	isStale := func() bool { return stale }
	f.add(scene.Trace(overMaps("lamp_shadows.comp", shades, lights, traced.With(gpu.Bindings{"lampReaches": maps.reaches}))).Only(isStale))
	f.add(overMaps("lamp_erode.comp", shades, traced, still).Only(isStale))
	if maps.all != maps.still {
		f.add(scene.Trace(overMaps("lamp_movers.comp", shades, lights.With(still), gpu.Bindings{"lampMaps": maps.all})))
	}
	return lamps
}

// advance returns the range of lamps to trace in the coming frame, and the slice of all the rest, or else LampSlices.
func (m *lampMaps) advance(scene *prepare.Layout) (first, end, slice int) {
	first, end = scene.LampsChangedSince(m.seen)
	if rebuilt := m.seen.Geometry != scene.Revisions.Geometry; !m.drawn || rebuilt && scene.Triangles <= castersPerFrame {
		first, end = 0, scene.Lights
	} else if rebuilt {
		m.slicesLeft = shaders.LampSlices
	}
	if m.seen, m.drawn = scene.Revisions, true; m.slicesLeft == 0 {
		return first, end, shaders.LampSlices
	}
	m.slice, m.slicesLeft = (m.slice+1)%shaders.LampSlices, m.slicesLeft-1
	return first, end, m.slice
}

func newLampMaps(s *gpu.Scope, spec gpu.ImageSpec, hasMovers, hasShades bool) *lampMaps {
	reaches := spec.Size.Div(shaders.GroupSide)
	if hasShades {
		spec.Size.Y *= shaders.ShadedPlanes
	}
	maps := &lampMaps{all: s.Image(spec)}
	if maps.still = maps.all; hasMovers {
		spec.Name += ", without what moves"
		maps.still = s.Image(spec)
	}
	spec.Name, spec.Size = "lamps' reaches", reaches
	maps.reaches = s.Image(spec)
	return maps
}
