package passes

import (
	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
	"vrrender/shaders"
)

// BouncePass names the passes that work on bounced light until it has settled.
const BouncePass = "bounce"

// Bounce is the light that reaches surfaces by way of others, which all views share.
type Bounce struct {
	// reads are for surfels.glsl.
	reads gpu.Bindings
	on    bool
}

// surfelCache outlasts the passes, and owes nothing to any view or exposure.
type surfelCache struct {
	settling
	// shadows says whether the sun and the lamps cast them in the light so far.
	shadows [2]bool
	// A round's rays find the bounced light, and leave the latest. Its mean, smoothed, is shown.
	surfels, bounced, latest, means, shown *gpu.Buffer
}

// Bounce traces rays from the scene's surfels, as many in each frame as its parameters allow, and then rests.
func (f *Frame) Bounce(lamps Lamps, on bool, quality Quality) Bounce {
	rays := f.scene.Rays
	if !on {
		unused := f.storage("placeholder", 0)
		return Bounce{reads: gpu.Bindings{"surfelLists": unused, "surfelEntries": unused, "surfels": unused, "surfelLights": unused}}
	}
	cache := f.lasting.surfels.get(f, quality, func(s *gpu.Scope) *surfelCache { return newSurfelCache(s, quality, rays.Surfels, f.scene.Revisions) })
	if shadows := [2]bool{f.sunCasts, lamps.castShadows()}; shadows != cache.shadows {
		cache.shadows = shadows
		cache.restart()
	}
	uniforms := gpu.NewStream[shaders.Settling](f.scope, "settling", 1, gpu.UniformBuffer|gpu.IndirectBuffer)
	var places, traces bool
	f.eachFrame(func(p *Parameters) {
		var work shaders.Settling
		cache.follow(f.scene.Drift.Light)
		work, places = cache.advance(f.scene.Revisions, p.LightRays)
		// Until the last round, nobody would see what was smoothed without views.
		work.Filters = uint32(gpu.Flag(p.Views != nil || int(work.Round) >= p.LastRound))
		if traces = work.Count > 0 && !places; work.Count > 0 {
			work.Dispatch = dispatchFor(work, places)
			uniforms.Write(1)[0] = work
		}
		f.values.HasBounced = uint32(gpu.Flag(cache.hasBounced))
	})
	reading := func(light *gpu.Buffer) gpu.Bindings {
		return rays.Index.With(gpu.Bindings{"surfels": cache.surfels, "surfelLights": light})
	}
	work := gpu.Bindings{"settling": uniforms.Buffer}
	counted := []gpu.Use{{Resource: uniforms.Buffer, Access: gpu.DrawArguments}}
	threads := func(shader string, constants gpu.Constants) []gpu.Step {
		return compute(shader, constants, func(c *gpu.Commands) { c.DispatchIndirect(uniforms.Buffer) })
	}
	if rays.Surfels > 0 {
		f.add(f.scene.Trace(gpu.Pass{
			Name:   BouncePass,
			When:   func() bool { return places },
			Reads:  rays.Index.With(work),
			Writes: gpu.Bindings{"surfels": cache.surfels},
			Uses:   counted,
			Steps:  threads("surfel_place.comp", nil),
		}))
		f.add(f.scene.Trace(gpu.Pass{
			Name:   BouncePass,
			When:   func() bool { return traces },
			Reads:  reading(cache.bounced).With(work).With(lamps.reads).With(gpu.Bindings{"emitters": rays.Emitters, "lampMaps": lamps.still, "panorama": f.scene.SkyMaps.Bindings()["panorama"]}),
			Writes: gpu.Bindings{"means": cache.means, "latest": cache.latest},
			Uses:   counted,
			Steps: threads("surfel_trace.comp", lamps.constants.With(gpu.Constants{
				"HAS_EMITTERS": gpu.Flag(rays.EmittedPower > 0), "CROSSES_TRANSLUCENT": gpu.Flag(f.scene.Has(func(k kind) bool { return k.Translucent })),
				"TINTS_RAYS": gpu.Flag(f.scene.TracesSeeThrough && f.scene.Has(func(k kind) bool { return k.Transmits })),
			})),
		}))
		f.add(gpu.Pass{
			Name:   BouncePass,
			When:   func() bool { return traces },
			Reads:  reading(cache.means).With(work).With(gpu.Bindings{"latest": cache.latest}),
			Writes: gpu.Bindings{"bounced": cache.bounced, "shown": cache.shown},
			Uses:   counted,
			Steps:  threads("surfel_filter.comp", nil),
		})
	}
	reads := reading(cache.shown)
	delete(reads, "surfelSeeds")
	return Bounce{reads, true}
}

// dispatchFor has no idle workgroups at its end: lavapipe gives each core one stretch of them.
func dispatchFor(work shaders.Settling, places bool) [3]uint32 {
	threads := work.Count
	if !places {
		threads *= work.Rays
	}
	return [3]uint32{(threads + shaders.GroupSize - 1) / shaders.GroupSize, 1, 1} // a whole round fits in one row
}

func newSurfelCache(s *gpu.Scope, quality Quality, count int, scene prepare.Revisions) *surfelCache {
	var clears []gpu.Pass
	buffer := func(name string, bytes int) *gpu.Buffer {
		b := s.Buffer(name, bytes, gpu.StorageBuffer, gpu.OnDevice)
		clears = append(clears, gpu.Zeroing(BouncePass, b, max(bytes, 4)))
		return b
	}
	light := gpu.SizeOf[shaders.SurfelLight](count)
	cache := &surfelCache{
		settling: newSettling(quality, count, scene), surfels: buffer("surfels", gpu.SizeOf[shaders.Surfel](count)),
		bounced: buffer("light to bounce", light), latest: buffer("latest light", gpu.SizeOf[[4]float32](count)),
		means: buffer("mean light", light), shown: buffer("shown light", light),
	}
	s.Run(clears...)
	return cache
}

// LightProgress says how many rounds of rays bounced light has had since the scene last changed, and whether it needs no more.
func (l *Lasting) LightProgress(scene prepare.Revisions) (rounds int, settled bool) {
	if !l.surfels.made {
		return 0, false
	}
	cache := l.surfels.value
	if cache.seen == scene {
		rounds = cache.round
	}
	return rounds, cache.settled(scene)
}

// FollowsAnimation reports whether bounced light is at work although it may have settled.
func (l *Lasting) FollowsAnimation() bool { return l.surfels.made && l.surfels.value.owed > 0 }
