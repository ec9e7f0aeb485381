package gpuscene

import (
	"context"

	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
	"vrrender/shaders"
	"vrrender/visibility"
)

// Rays is what it takes to trace the scene, and to keep its bounced light.
type Rays struct {
	Bounds       visibility.Box
	Grid         shaders.SurfelGrid
	Surfels      int
	Emitters     *gpu.Buffer
	EmittedPower float32
	// Tracing is what trace.glsl reads, and Index how surfels.glsl and settling.glsl find the surfels.
	Tracing, Index gpu.Bindings
	// The tree of what moves starts at MoverRoot, unless that is zero. Refitting is what refit.comp needs for its boxes.
	MoverRoot, MoverBoxes int
	Refitting             gpu.Bindings
}

func (s *Scene) uploadRays(ctx context.Context, t *prepare.Tracing) *Rays {
	u, set := &uploader{scope: s.scope}, t.Surfels
	rays := &Rays{
		Bounds: t.Bounds, Grid: set.Grid, Surfels: len(set.Seeds),
		Emitters: table(u, "emitters", t.Emitters, 0), EmittedPower: t.EmittedPower,
		Tracing: s.CullingBindings().With(gpu.Bindings{
			"nodes":            table(u, "tree nodes", t.Nodes, 0),
			"clusterInstances": table(u, "cluster instances", t.ClusterInstances, 0),
			"attributes":       s.attributes, "extras": s.extras, "materials": s.materials, "mappings": s.mappings,
		}),
		MoverRoot: t.MoverRoot, MoverBoxes: t.MoverSpans.Len,
		Refitting: gpu.Bindings{"moverSpans": table(u, "spans of the movers' boxes", t.MoverSpans, 0), "moverLeaves": table(u, "movers' leaves", t.MoverLeaves, 0)},
		Index: gpu.Bindings{
			"surfelSeeds":   table(u, "surfel seeds", prepare.TableOf(set.Seeds), 0),
			"surfelLists":   table(u, "surfel lists", prepare.TableOf(set.Lists), 0),
			"surfelEntries": table(u, "surfel entries", prepare.TableOf(set.Entries), 0),
		},
	}
	s.scope.Upload(ctx, u.uploads...)
	return rays
}

// Trace completes a compute pass whose shader includes trace.glsl.
func (s *Scene) Trace(pass gpu.Pass) gpu.Pass {
	pass.Reads, pass.Textures = s.Rays.Tracing.With(pass.Reads), s.textures
	pipeline := &pass.Steps[0].Pipeline
	pipeline.Constants = pipeline.Constants.With(gpu.Constants{
		"HAS_EXTRAS": gpu.Flag(s.HasExtras), "HAS_MAPPINGS": gpu.Flag(s.HasMappings), "HAS_CUTOUTS": gpu.Flag(s.Has(prepare.Kind.Cutout)),
		"TRACES_SEE_THROUGH": gpu.Flag(s.TracesSeeThrough),
		"SECTION":            gpu.Flag(s.IsCut()),
	})
	return pass
}
