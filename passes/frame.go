// Package passes holds the effects of a frame, one to a file.
//
// An effect is a function from its inputs to its outputs. It creates what it alone needs, and adds its
// [gpu.Pass] values to the [Frame]. Those that work for each eye are methods of the eyes' [ViewSet].
// renderer/frame.go joins them up.
package passes

import (
	"image"
	"time"

	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

// Frame is a list of passes, with their work on the CPU.
type Frame struct {
	Passes []gpu.Pass

	scope      *gpu.Scope
	scene      *gpuscene.Scene
	lasting    *Lasting
	uniforms   *gpu.Stream[shaders.Frame]
	values     shaders.Frame
	sunCasts   bool
	usesDetail bool
	updates    []func(*Parameters) error
	begun      int // frames
	// placeholder stands in for the image of an effect that is off, which its shader names but does not read.
	placeholder, integerPlaceholder *gpu.Image
}

// Parameters are what may change from one frame to the next.
type Parameters struct {
	Views   []visibility.View
	Size    image.Point
	Elapsed time.Duration
	// EV is the EV100 that the exposure is fixed at, or that it starts from.
	EV float64
	// LightRays is how many rays bounced light may have. With no views, it is shown only from its LastRound on.
	LightRays, LastRound int
	// Props are drawn into the picture. Vignette narrows it, and Fade darkens it. Both run from 0 to 1.
	Props          []scenes.Prop
	Vignette, Fade float32
	// Labels and Lines go over it.
	Labels []scenes.Label
	Lines  []scenes.Line
	// Sequence is what runs the passes.
	Sequence *gpu.Sequence
}

// NewFrame starts a list of passes with those that animate the scene. What they need goes in scope, unless it is to outlast them.
func NewFrame(scope *gpu.Scope, scene *gpuscene.Scene, lasting *Lasting, sunCasts bool) *Frame {
	placeholder := func(format gpu.Format) *gpu.Image {
		return scope.Image(gpu.ImageSpec{Name: "placeholder", Size: image.Pt(1, 1), Layers: 1, Format: format, Usage: gpu.Sampled})
	}
	f := &Frame{
		scope: scope, scene: scene, lasting: lasting, sunCasts: sunCasts,
		placeholder: placeholder(gpu.R8), integerPlaceholder: placeholder(gpu.R32Uint),
		uniforms: gpu.NewStream[shaders.Frame](scope, "frame uniforms", 1, gpu.UniformBuffer),
	}
	f.animate()
	return f
}

// Update does the passes' work on the CPU, ahead of running them.
func (f *Frame) Update(p *Parameters) error {
	s := f.scene
	f.values = shaders.Frame{
		SunCasts: uint32(gpu.Flag(f.sunCasts)), SceneSpan: s.Bounds.All.Span(), StillLights: uint32(s.StillLights()),
		LightCount: uint32(s.Lights), LightGroups: uint32(f.lightGroups()), ChunkCount: uint32(s.Chunks), DrawCount: uint32(s.Draws),
		FirstSpareIndex: uint32(s.FirstSpareIndex), SpareIndices: uint32(s.SpareIndices), FirstMover: uint32(s.FirstMover), MoverCount: uint32(s.Movers),
		DeformedVertices: uint32(s.DeformedVertices), DeformedClusters: uint32(s.DeformedClusters),
		Elapsed: float32(p.Elapsed.Seconds()), Age: uint32(f.begun), ExposureScale: float32(ExposureScale(p.EV)),
		Vignette: max(p.Vignette, 2*p.Fade), PropCount: int32(min(len(p.Props), scenes.MaxProps)),
	}
	if rays := s.Rays; rays != nil {
		f.values.Surfels, f.values.TreeCentre, f.values.TreeHalfSize = rays.Grid, rays.Bounds.Centre(), rays.Bounds.HalfSize()
		f.values.MoverRoot, f.values.EmittedPower = uint32(rays.MoverRoot), rays.EmittedPower
	}
	if section := s.Section(); section != nil {
		f.values.SectionHeight = section.Height
	}
	f.begun++
	for _, update := range f.updates {
		if err := update(p); err != nil {
			return err
		}
	}
	f.uniforms.Write(1)[0] = f.values
	return nil
}

func (f *Frame) add(pass gpu.Pass) { f.Passes = append(f.Passes, f.withUniforms(pass)) }

func (f *Frame) withUniforms(pass gpu.Pass) gpu.Pass {
	pass.Reads = pass.Reads.With(gpu.Bindings{"frame": f.uniforms.Buffer})
	return pass
}

// addOnce adds a pass that runs in the first frame alone.
func (f *Frame) addOnce(pass gpu.Pass) { f.add(pass.Only(func() bool { return f.begun == 1 })) }

func (f *Frame) eachFrame(update func(*Parameters)) {
	f.updates = append(f.updates, func(p *Parameters) error {
		update(p)
		return nil
	})
}

func (f *Frame) storage(name string, bytes int) *gpu.Buffer {
	return f.scope.Buffer(name, bytes, gpu.StorageBuffer, gpu.OnDevice)
}
