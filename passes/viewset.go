package passes

import (
	"image"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/shaders"
)

// ViewSet is views that are culled for and drawn together, each into a layer of its own.
// The eyes are one, and so is each of the sun's cascades.
type ViewSet struct {
	frame *Frame
	count int
	// Targets are made for the capacity, and drawn by the layout.
	capacity, layout foveation.Layout
	uniforms         *gpu.Stream[shaders.Views]
	// areas are those of the layout's regions.
	areas []image.Rectangle
	// track is set for views that follow on from one frame to the next.
	track *track
	// moved is what motion has drawn, once an effect has asked for it.
	moved *gpu.Image
	// labelling is the pass that draws labels, without its target, once they have been asked for.
	labelling gpu.Pass
}

func (f *Frame) newViewSet(name string, size image.Point, count int) *ViewSet {
	whole := foveation.Inset{}.LayOut(size)
	return &ViewSet{frame: f, count: count, capacity: whole, layout: whole, uniforms: gpu.NewStream[shaders.Views](f.scope, name, 1, gpu.UniformBuffer)}
}

// aim gives the coming frame its views.
func (v *ViewSet) aim(views *shaders.Views) {
	views.Count = int32(v.count)
	v.describeRegions(views)
	v.areas = append(v.areas[:0], v.layout.Wide, v.layout.Inset)[:v.regions()]
	v.uniforms.Write(1)[0] = *views
}

func (v *ViewSet) add(pass gpu.Pass) { v.frame.Passes = append(v.frame.Passes, v.completed(pass)) }

// completed gives a pass the uniforms, and the views' size unless it has its own.
func (v *ViewSet) completed(pass gpu.Pass) gpu.Pass {
	pass.Reads = pass.Reads.With(gpu.Bindings{"views": v.uniforms.Buffer})
	if pass.Area == nil {
		pass.Area = func() image.Point { return v.layout.Layer }
	}
	return v.frame.withUniforms(pass)
}

// image creates one with a layer for each view, smaller than the G-buffer by a factor. It holds nothing from one frame to the next.
func (v *ViewSet) image(name string, factor int, format gpu.Format, usage gpu.ImageUsage) *gpu.Image {
	return v.frame.scope.Transient(v.imageSpec(name, factor, format, usage))
}

// reducedPicture creates one that holds each view's picture in one piece, smaller by a factor.
func (v *ViewSet) reducedPicture(name string, factor int) *gpu.Image {
	spec := v.imageSpec(name, factor, lightFormat, gpu.Storage)
	spec.Size = tiles(v.capacity.Picture, factor)
	return v.frame.scope.Transient(spec)
}

func (v *ViewSet) imageSpec(name string, factor int, format gpu.Format, usage gpu.ImageUsage) gpu.ImageSpec {
	spec := gpu.ImageSpec{
		Name: name, Size: tiles(v.capacity.Layer, factor), Layers: v.count, Format: format,
		Usage: usage | gpu.Sampled | gpu.CopySource,
	}
	if format != gpu.R32Uint { // which cannot be filtered
		spec.Sampler = gpu.Smooth
	}
	return spec
}

// overPixels runs a compute shader over each view's layer, with a thread for each square of pixels.
func (v *ViewSet) overPixels(shader string, constants gpu.Constants, square int) []gpu.Step {
	return v.over(&v.layout.Layer, shader, constants, square)
}

// overPicture runs one over each view's picture.
func (v *ViewSet) overPicture(shader string, constants gpu.Constants, square int) []gpu.Step {
	return v.over(&v.layout.Picture, shader, constants, square)
}

func (v *ViewSet) over(size *image.Point, shader string, constants gpu.Constants, square int) []gpu.Step {
	return compute(shader, constants, func(c *gpu.Commands) {
		groups := tiles(*size, shaders.GroupSide*square)
		c.Dispatch(groups.X, groups.Y, v.count)
	})
}

// overCapacity runs one over the whole of each view's targets, in use or not.
func (v *ViewSet) overCapacity(shader string, constants gpu.Constants) []gpu.Step {
	return v.over(&v.capacity.Layer, shader, constants, 1)
}

// draw adds a pass that draws some lists, as [gpuscene.Scene.Draw] does.
func (v *ViewSet) draw(pass gpu.Pass, choose func(kind) (gpu.Pipeline, bool), lists ...gpuscene.DrawList) {
	v.add(v.frame.scene.Draw(pass, &v.areas, choose, lists...))
}
