package passes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	// casterBias and the lift in shadow.glsl together clear the filter's reach of two texels.
	casterBias = 1.5
	// castersPerFrame is about how many triangles a frame spends on a cascade that has moved.
	castersPerFrame = 100_000
	// A scene of more triangles than this is large: its shadows follow a change over several frames.
	largeScene = 500_000
	// Where more than that move, they take up to this many frames to draw into the coarsest of several maps.
	crowdFrames = 6
)

var clipToTexture = mgl32.Translate3D(0.5, 0.5, 0).Mul4(mgl32.Scale3D(0.5, 0.5, 1))

// Shadows are the sun's maps, which all views share, as shadow.glsl reads them.
type Shadows struct {
	reads     gpu.Bindings
	constants gpu.Constants
	// tints is for sun_tint.glsl, and nil if nothing tints the sun.
	tints *gpu.Image
}

func shadowsOf(maps, tints *gpu.Image, cascades *gpu.Buffer, count int) Shadows {
	return Shadows{gpu.Bindings{"shadowMaps": maps, "cascades": cascades}, gpu.Constants{"CASCADES": count}, tints}
}

// shadowMaps has as many cascades as any sun could need, so that moving it compiles nothing.
type shadowMaps struct {
	image, tints *gpu.Image
	cascades     []cascadeMap
	// revision is that of the scene which the cascades were planned for, once they have been.
	revision int
	planned  bool
}

// cascadeMap is a layer of the maps. What stands still is drawn on the canvas and then kept in still.
// What moves is drawn over a copy of that in moved, which goes to the layer. Neighbours may be one image.
type cascadeMap struct {
	shadowJob
	canvas, still, moved, layer *gpu.Image
	// tints goes with the layer, if the scene has any.
	tints  *gpu.Image
	movers slicing
	// moverSpread is how many frames those take.
	moverSpread uint32
}

func (c *cascadeMap) advance(head mgl32.Vec3) {
	c.shadowJob.advance(head)
	if c.movers.repeat(c.moverSpread); c.shown == nowhere {
		c.movers = slicing{}
	} else if c.finishes() { // the layer must be of the map that is now shown
		c.movers = slicing{0, 1}
	}
}

// casters is what each map in turn is culled into.
type casters struct {
	kept gpu.Bindings
	list gpuscene.DrawList
}

func shadowRevision(scene *gpuscene.Scene) int {
	return scene.Revisions.Geometry + scene.Revisions.Sun + scene.Drift.Sun
}

func movesAndCasts(k kind) bool { return k.Moving && k.CastsShadow() }

// Shadows draws the sun's shadow maps. If cached, a map is drawn only when it moves or the scene changes.
func (f *Frame) Shadows(cached bool) Shadows {
	uniforms := gpu.NewStream[shaders.Cascades](f.scope, "cascades", 1, gpu.UniformBuffer)
	if !f.sunCasts || f.scene.Chunks == 0 || !f.scene.HasSun() {
		return shadowsOf(f.scope.Image(f.shadowMapSpec(1, 1)), nil, uniforms.Buffer, 0)
	}
	maps := f.lasting.shadows.get(f, [2]bool{cached, f.usesDetail}, func(s *gpu.Scope) *shadowMaps { return f.newShadowMaps(s, cached) })
	f.eachFrame(func(p *Parameters) {
		if !maps.planned || maps.revision != shadowRevision(f.scene) {
			maps.replan(f.scene)
		}
		all := &uniforms.Write(1)[0]
		for n := range maps.cascades {
			c := &maps.cascades[n]
			c.advance(p.Views[0].Head)
			all.FromWorld[n], all.Texel[n] = clipToTexture.Mul4(c.shown), c.texel
		}
	})
	casters := casters{f.newKept(), f.scene.NewDrawList(f.scope, "shadow casters", 1)}
	for n := range maps.cascades {
		f.drawCascade(&maps.cascades[n], casters)
		f.tintCascade(&maps.cascades[n], casters)
	}
	return shadowsOf(maps.image, maps.tints, uniforms.Buffer, len(maps.cascades))
}

func (f *Frame) shadowMapSpec(side, count int) gpu.ImageSpec {
	spec := gpu.ImageSpec{
		Name: "sun shadow maps", Size: image.Pt(side, side), Layers: count, Format: gpu.D16, Sampler: gpu.Smooth,
		Usage: gpu.DepthAttachment | gpu.Sampled | gpu.CopySource | gpu.CopyDestination,
	}
	spec.Sampler.Shadow, spec.Sampler.U, spec.Sampler.V = true, gpu.Zero, gpu.Zero
	if f.scene.Bounds.All.Span() > 100 { // a deep scene needs the precision, and a shallow one draws faster without it
		spec.Format = gpu.D32F
	}
	return spec
}

func (f *Frame) newShadowMaps(s *gpu.Scope, cached bool) *shadowMaps {
	count := visibility.MostCascades(f.scene.Bounds)
	maps := &shadowMaps{image: s.Image(f.shadowMapSpec(shaders.ShadowMapSize, count))}
	if f.scene.TintsSun {
		maps.tints = s.Image(sunTintsSpec(maps.image))
	}
	for n := range count {
		follows, layer := n < count-1, s.Layer(maps.image, n)
		aside := func(role string) *gpu.Image {
			spec := layer.ImageSpec
			spec.Name += ", " + role
			return s.Image(spec)
		}
		c := cascadeMap{shadowJob{cached: cached, finest: follows && n == 0}, layer, layer, layer, layer, nil, slicing{}, 1}
		if maps.tints != nil {
			c.tints = s.Layer(maps.tints, n)
		}
		if f.scene.Has(movesAndCasts) {
			c.still = aside("without what moves")
		}
		if crowd := f.scene.MovingTriangles; c.still != layer && n > 0 && !follows && crowd > largeScene {
			c.moved, c.moverSpread = aside("with some of what moves"), uint32(min(crowd/(2*castersPerFrame), crowdFrames))
		}
		if c.canvas = c.still; follows || f.scene.Triangles > largeScene {
			c.canvas = aside("being drawn")
		}
		maps.cascades = append(maps.cascades, c)
	}
	return maps
}

// replan keeps the cascade of the whole scene in the last layer, and leaves unused those that this sun does not need.
func (m *shadowMaps) replan(scene *gpuscene.Scene) {
	var room [visibility.MaxCascades]visibility.Cascade // a sun that moves has this done in every frame
	wanted := visibility.AppendCascades(room[:0], scene.Bounds, scene.Sun.Toward)
	whole := len(wanted) - 1
	for n := range m.cascades {
		plan := shadowPlan{cascade: wanted[whole], urgent: !m.planned || scene.Triangles <= largeScene}
		if n < min(whole, len(m.cascades)-1) {
			plan.cascade = wanted[n]
		}
		if share := float64(plan.cascade.Texel() / wanted[whole].Texel()); n < whole || n == len(m.cascades)-1 {
			plan.spread = 1 + uint32(share*share*float64(scene.Triangles)/castersPerFrame)
		}
		m.cascades[n].replan(plan)
	}
	m.revision, m.planned = shadowRevision(scene), true
}

func (f *Frame) drawCascade(c *cascadeMap, casters casters) {
	f.add(gpu.Pass{Name: "shadows", When: c.starts, Depth: gpu.Attachment{Image: c.canvas, LoadOp: gpu.Clear}})
	f.cast(c.canvas, casters, false, c.drawing, func() (mgl32.Mat4, uint32, uint32) { return c.cascade.WorldToClip(), c.slice, c.slices })
	if c.canvas != c.still {
		f.add(gpu.Copying("shadows", c.canvas, c.still).Only(c.finishes))
	}
	if c.still != c.layer {
		f.add(gpu.Copying("shadows", c.still, c.moved).Only(c.movers.starts))
		f.cast(c.moved, casters, true, c.movers.drawing, func() (mgl32.Mat4, uint32, uint32) { return c.shown, c.movers.slice, c.movers.slices })
	}
	if c.moved != c.layer {
		f.add(gpu.Copying("shadows", c.moved, c.layer).Only(c.movers.finishes))
	}
}

// sunAim says what a frame draws into a map.
type sunAim func() (worldToClip mgl32.Mat4, slice, slices uint32)

// sunView culls the casters for a map.
func (f *Frame) sunView(into *gpu.Image, casters casters, when func() bool, aim sunAim) *ViewSet {
	sun := f.newViewSet("sun's view for "+into.Name, into.Size, 1)
	f.eachFrame(func(*Parameters) {
		if when() {
			var views shaders.Views
			views.At[0].WorldToClip, views.Slice, views.Slices = aim()
			if f.usesDetail {
				toClip := &views.At[0].WorldToClip
				views.DetailSize = casterDetail * 2 / shaders.ShadowMapSize / min(toClip.Row(0).Vec3().Len(), toClip.Row(1).Vec3().Len())
			}
			sun.aim(&views)
		}
	})
	sun.cullFrustum("shadows", when, shaders.CullCasters, casters.kept, casters.list)
	return sun
}

// opacityConstants are those of opacity.glsl.
func opacityConstants(k kind) gpu.Constants {
	blends := k.Alpha == scenes.Blended
	return gpu.Constants{"CUTOUT": gpu.Flag(k.Cutout() || blends && k.Dense), "BLENDS": gpu.Flag(blends), "TRANSMITS": gpu.Flag(k.Transmits)}
}

// cast draws into a map either the casters that move or those that do not.
func (f *Frame) cast(into *gpu.Image, casters casters, moving bool, when func() bool, aim sunAim) {
	f.sunView(into, casters, when, aim).draw(gpu.Pass{Name: "shadows", When: when, Depth: gpu.Attachment{Image: into}}, func(k kind) (gpu.Pipeline, bool) {
		// Both faces are drawn, since a wall with only an inside must still keep the sun out.
		pipeline := gpu.Pipeline{Depth: gpu.WriteNearer, SlopeBias: casterBias}
		if k.Cutout() || k.Dense {
			pipeline.Fragment, pipeline.Constants = "shadow_cutout.frag", opacityConstants(k)
		}
		return pipeline, k.CastsShadow() && k.Moving == moving
	}, casters.list)
}
