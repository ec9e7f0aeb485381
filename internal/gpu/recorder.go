package gpu

import (
	"image"

	"vrrender/internal/native/vk"
)

// recorder is a pass, made ready to be recorded without allocating. It looks up
// the resources' handles on every frame, so an image may be swapped for its like.
type recorder struct {
	Pass
	bindPoint vk.PipelineBindPoint
	layout    vk.PipelineLayout
	pipelines []*cachedPipeline // nil for a step that has none
	uses      []Use

	bindings    []binding
	descriptors []descriptor
	writes      []vk.WriteDescriptorSet

	rendering vk.RenderingInfo
	colours   []vk.RenderingAttachmentInfo
	depth     vk.RenderingAttachmentInfo
	rates     vk.RenderingFragmentShadingRateAttachmentInfoKHR
}

func (d *Device) newRecorder(pass Pass) *recorder {
	if err := d.admit(&pass); err != nil {
		return refused(pass, err)
	}
	d.cacheLock.Lock()
	defer d.cacheLock.Unlock()
	r := &recorder{Pass: pass, bindPoint: vk.PipelineBindPointCompute, uses: pass.uses(), bindings: pass.bindings()}
	r.layout = d.pipelines.layout(pass.Name, r.bindings)
	r.descriptors = make([]descriptor, len(r.bindings))
	for n, b := range r.bindings {
		r.writes = append(r.writes, vk.WriteDescriptorSet{
			DstBinding: uint32(n), DescriptorCount: 1, DescriptorType: b.resource.descriptor(b.write).kind,
			ImageInfo: &r.descriptors[n].image, BufferInfo: &r.descriptors[n].buffer,
		})
	}
	r.pipelines = make([]*cachedPipeline, len(pass.Steps))
	for n, step := range pass.Steps {
		if step.Pipeline.Compute != "" || step.Pipeline.Vertex != "" {
			r.pipelines[n] = d.pipelines.request(specify(&pass, step.Pipeline, r.layout), pass.Name, r.bindings)
		}
	}
	if pass.target() != nil {
		r.prepareRendering(d)
	}
	return r
}

func (r *recorder) prepareRendering(d *Device) {
	r.bindPoint = vk.PipelineBindPointGraphics
	r.colours = make([]vk.RenderingAttachmentInfo, len(r.Colours))
	r.rendering = vk.RenderingInfo{
		LayerCount: 1, ViewMask: r.ViewMask(),
		ColorAttachmentCount: vk.Len(r.colours), ColorAttachments: vk.First(r.colours),
	}
	if r.Depth.Image != nil {
		r.rendering.DepthAttachment = &r.depth
		if r.Depth.Image.hasStencil() {
			r.rendering.StencilAttachment = &r.depth
		}
	}
	if r.Rates != nil {
		r.rates = vk.RenderingFragmentShadingRateAttachmentInfoKHR{
			ImageView: r.Rates.view, ImageLayout: rateSource.layout, ShadingRateAttachmentTexelSize: extent2D(d.RateTexel),
		}
		r.rendering.Extend(&r.rates)
	}
}

// compiled waits for the pass's pipelines.
func (r *recorder) compiled() error {
	for _, p := range r.pipelines {
		if p == nil {
			continue
		}
		if p.ready.Wait(); p.scope.err != nil {
			return p.scope.err
		}
	}
	return nil
}

func (r *recorder) record(c *Commands) {
	for _, use := range r.uses {
		use.Resource.prepare(&c.barriers, use.Access)
	}
	c.barriers.flush(c.handle)
	r.bind(c)
	if r.bindPoint == vk.PipelineBindPointGraphics {
		r.beginRendering(c)
		defer vk.CmdEndRendering(c.handle)
	}
	for n, step := range r.Steps {
		if p := r.pipelines[n]; p != nil {
			vk.CmdBindPipeline(c.handle, r.bindPoint, p.handle)
		}
		step.Record(c)
	}
}

func (r *recorder) bind(c *Commands) {
	for n, b := range r.bindings {
		r.descriptors[n] = b.resource.descriptor(b.write)
		note(c, r.descriptors[n])
	}
	if len(r.writes) > 0 {
		vk.CmdPushDescriptorSetKHR(c.handle, r.bindPoint, r.layout, 0, r.writes)
	}
	if r.Textures != nil {
		vk.CmdBindDescriptorSets(c.handle, r.bindPoint, r.layout, 1, r.Textures.set[:], nil)
	}
}

func (r *recorder) beginRendering(c *Commands) {
	for n, colour := range r.Colours {
		r.colours[n] = colour.info(colourTarget)
		note(c, r.colours[n].ImageView)
	}
	if r.Depth.Image != nil {
		r.depth = r.Depth.info(r.Depth.depthAccess())
	}
	size := r.target().Size
	if r.Area != nil {
		size = r.Area()
	}
	r.rendering.RenderArea.Extent = extent2D(size)
	note(c, r.depth.ImageView)
	vk.CmdBeginRendering(c.handle, &r.rendering)
	c.setViewport(image.Rectangle{Max: size})
}

func (a Attachment) info(access Access) vk.RenderingAttachmentInfo {
	info := vk.RenderingAttachmentInfo{ImageView: a.Image.view, ImageLayout: access.layout}
	switch a.LoadOp {
	case Load:
	case Clear:
		info.LoadOp = vk.AttachmentLoadOpClear
	case DontCare:
		info.LoadOp = vk.AttachmentLoadOpDontCare
	case ReadOnly:
		info.StoreOp = vk.AttachmentStoreOpNone
	}
	return info
}
