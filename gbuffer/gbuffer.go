// Package gbuffer holds the targets that geometry is drawn to and lighting reads.
// shaders/include/gbuffer.glsl says what their bits mean.
package gbuffer

import (
	"image"

	"vrrender/internal/gpu"
)

// GBuffer has one layer for each view.
type GBuffer struct {
	// Depth is reversed, and its stencil is 1 where the lens hides the pixel.
	Depth           *gpu.Image
	Albedo, Surface *gpu.Image
}

// New creates the targets.
func New(scope *gpu.Scope, size image.Point, views int) GBuffer {
	target := func(name string, format gpu.Format, usage gpu.ImageUsage) gpu.ImageSpec {
		return gpu.ImageSpec{Name: name, Size: size, Layers: views, Format: format, Usage: usage | gpu.Sampled | gpu.CopySource}
	}
	return GBuffer{
		Depth:   scope.Image(target("depth and mask", scope.Device.DepthFormat, gpu.DepthAttachment)),
		Albedo:  scope.Transient(target("G-buffer albedo", gpu.RGBA8SRGB, gpu.ColourAttachment)),
		Surface: scope.Transient(target("G-buffer surface", gpu.R32Uint, gpu.ColourAttachment)),
	}
}

// Attachments are for the passes that fill the G-buffer. Where depth says that
// nothing was drawn they are undefined, so they never need clearing.
func (g GBuffer) Attachments(start gpu.LoadOp) []gpu.Attachment {
	return []gpu.Attachment{{Image: g.Albedo, LoadOp: start}, {Image: g.Surface, LoadOp: start}}
}

// Bindings are for the passes that read it.
func (g GBuffer) Bindings() gpu.Bindings {
	return gpu.Bindings{"depth": g.Depth, "albedo": g.Albedo, "surface": g.Surface}
}

// Test is the attachment that makes a pass test depth and skip hidden pixels.
func (g GBuffer) Test() gpu.Attachment { return gpu.Attachment{Image: g.Depth, LoadOp: gpu.ReadOnly} }
