// Package passes holds the stages of a frame, one to a file.
//
// Each is a method of [Frame] that creates what it alone needs and adds its
// [gpu.Pass] to the list. renderer/frame.go calls them in order.
package passes

import (
	"image"
	"time"

	"vrrender/gbuffer"
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/internal/vk"
	"vrrender/visibility"
)

// Frame holds the passes for one size of picture, and what they hand to each other.
type Frame struct {
	Passes  []gpu.Pass
	GBuffer gbuffer.GBuffer
	// Light is the lit picture: linear, and pre-exposed.
	Light *gpu.Image
	// Draws is what either eye may see.
	Draws *gpuscene.DrawList

	scope    *gpu.Scope
	scene    *gpuscene.Scene
	size     image.Point
	views    int
	uniforms *gpu.Stream[uniforms]
	updates  []func(*Moment) error

	rates      *gpu.Image // nil at full rate
	lightLists *gpu.Buffer
}

// Moment is what changes from one frame to the next.
type Moment struct {
	Views   []visibility.View
	Elapsed time.Duration
	// Retire releases a scope once the frames in flight are done with it.
	Retire func(*gpu.Scope)

	uniforms uniforms
}

// NewFrame starts an empty list of passes, whose resources go in scope.
func NewFrame(scope *gpu.Scope, scene *gpuscene.Scene, size image.Point, views int) *Frame {
	return &Frame{
		GBuffer: gbuffer.New(scope, size, views),
		scope:   scope, scene: scene, size: size, views: views,
		uniforms: gpu.NewStream[uniforms](scope, "frame uniforms", 1, vk.BufferUsageUniformBufferBit),
	}
}

// Update does the passes' work on the CPU, ahead of recording them.
func (f *Frame) Update(m *Moment) error {
	f.describe(m)
	for _, update := range f.updates {
		if err := update(m); err != nil {
			return err
		}
	}
	f.uniforms.Write(1)[0] = m.uniforms
	return nil
}

func (f *Frame) add(pass gpu.Pass) { f.Passes = append(f.Passes, f.withUniforms(pass)) }

func (f *Frame) withUniforms(pass gpu.Pass) gpu.Pass {
	pass.Reads = pass.Reads.With(gpu.Bindings{"frame": f.uniforms.Buffer})
	return pass
}

func (f *Frame) eachFrame(update func(*Moment) error) { f.updates = append(f.updates, update) }

// perEye creates an image with a layer for each view.
func (f *Frame) perEye(name string, size image.Point, format vk.Format, usage vk.ImageUsageFlags) *gpu.Image {
	return f.scope.Image(gpu.ImageSpec{
		Name: name, Size: size, Layers: f.views, Format: format, Sampler: gpu.Smooth,
		Usage: usage | vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit,
	})
}

// fullscreen runs a fragment shader on every visible pixel.
func fullscreen(shader string, constants gpu.Constants) []gpu.Step {
	return []gpu.Step{{
		Pipeline: gpu.Pipeline{Vertex: "fullscreen.vert", Fragment: shader, Constants: constants},
		Record:   func(c *gpu.Commands) { c.Draw(3) },
	}}
}

// compute runs a grid of workgroups for each of some layers.
func compute(shader string, constants gpu.Constants, groups image.Point, layers int) []gpu.Step {
	return []gpu.Step{{
		Pipeline: gpu.Pipeline{Compute: shader, Constants: constants},
		Record:   func(c *gpu.Commands) { c.Dispatch(groups.X, groups.Y, layers) },
	}}
}

// tiles is how many squares of a given side it takes to cover a size.
func tiles(size image.Point, side int) image.Point {
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}
