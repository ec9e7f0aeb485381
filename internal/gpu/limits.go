package gpu

import (
	"fmt"
	"strings"

	"vrrender/internal/native/vk"
)

// mostBindings is what every device can push. A pass has no more on any, so that one device's tests hold for all.
const mostBindings = 32

// moreLimits are those that lie outside Vulkan 1.0's structure.
type moreLimits struct {
	multiview vk.PhysicalDeviceMultiviewProperties
	indexing  vk.PhysicalDeviceDescriptorIndexingProperties
	push      vk.PhysicalDevicePushDescriptorPropertiesKHR
	memory    vk.PhysicalDeviceMaintenance3Properties
	subgroup  vk.PhysicalDeviceSubgroupProperties
	format    func(Format) vk.FormatFeatureFlags
}

// ask has the structures filled along with the properties.
func (m *moreLimits) ask(device vk.PhysicalDevice, properties *vk.PhysicalDeviceProperties2, has func(extension string) bool) {
	properties.Extend(&m.multiview)
	properties.Extend(&m.indexing)
	properties.Extend(&m.memory)
	properties.Extend(&m.subgroup)
	if has(pushDescriptorExtension) {
		properties.Extend(&m.push)
	}
	m.format = func(format Format) vk.FormatFeatureFlags {
		var p vk.FormatProperties
		vk.GetPhysicalDeviceFormatProperties(device, vk.Format(format), &p)
		return p.OptimalTilingFeatures | p.BufferFeatures&vk.FormatFeatureVertexBufferBit
	}
}

// shortfalls names each need that a device does not meet.
type shortfalls []string

func (s *shortfalls) limit(name string, has uint32, needed int) {
	if uint64(needed) > uint64(has) {
		*s = append(*s, fmt.Sprintf("%s of %d (it has %d)", name, needed, has))
	}
}

var formatFeatures = []struct {
	bit  vk.FormatFeatureFlags
	name string
}{
	{vk.FormatFeatureSampledImageBit, "sampling"},
	{vk.FormatFeatureSampledImageFilterLinearBit, "linear filtering"},
	{vk.FormatFeatureStorageImageBit, "storage images"},
	{vk.FormatFeatureStorageImageAtomicBit, "atomics"},
	{vk.FormatFeatureColorAttachmentBit, "colour attachments"},
	{vk.FormatFeatureColorAttachmentBlendBit, "blending"},
	{vk.FormatFeatureDepthStencilAttachmentBit, "depth attachments"},
	{vk.FormatFeatureVertexBufferBit, "vertex attributes"},
	{vk.FormatFeatureBlitSrcBit, "blit sources"},
	{vk.FormatFeatureBlitDstBit, "blit destinations"},
}

func (s *shortfalls) format(a *Adapter, format Format, needed vk.FormatFeatureFlags) {
	lacking := needed &^ a.more.format(format)
	for _, feature := range formatFeatures {
		if lacking&feature.bit != 0 {
			*s = append(*s, fmt.Sprintf("%s in %v", feature.name, format))
		}
	}
}

// lacks names what every frame needs and no pass's declaration shows: the table of textures, mipmapping,
// atomics and quad operations. It also has the one format of ours that Vulkan does not promise.
func (a *Adapter) lacks() (s shortfalls) {
	indexing := &a.more.indexing
	// These count a pass's own bindings too.
	const descriptors = MaxTextures + mostBindings
	s.limit("maxPerStageDescriptorUpdateAfterBindSamplers", indexing.MaxPerStageDescriptorUpdateAfterBindSamplers, descriptors)
	s.limit("maxPerStageDescriptorUpdateAfterBindSampledImages", indexing.MaxPerStageDescriptorUpdateAfterBindSampledImages, descriptors)
	s.limit("maxPerStageUpdateAfterBindResources", indexing.MaxPerStageUpdateAfterBindResources, descriptors)
	s.limit("maxDescriptorSetUpdateAfterBindSamplers", indexing.MaxDescriptorSetUpdateAfterBindSamplers, descriptors)
	s.limit("maxDescriptorSetUpdateAfterBindSampledImages", indexing.MaxDescriptorSetUpdateAfterBindSampledImages, descriptors)
	// A reload holds two scenes.
	s.limit("maxUpdateAfterBindDescriptorsInAllPools", indexing.MaxUpdateAfterBindDescriptorsInAllPools, 2*MaxTextures)
	for _, format := range []Format{R8, RGBA8, RGBA8SRGB, RGBA16F} {
		s.format(a, format, vk.FormatFeatureBlitSrcBit|vk.FormatFeatureBlitDstBit|vk.FormatFeatureSampledImageFilterLinearBit)
	}
	s.format(a, R32Uint, vk.FormatFeatureStorageImageAtomicBit)
	s.format(a, D32F, vk.FormatFeatureDepthStencilAttachmentBit)
	if group := &a.more.subgroup; group.SupportedOperations&vk.SubgroupFeatureQuadBit == 0 || group.SupportedStages&vk.ShaderStageFragmentBit == 0 {
		s = append(s, "quad operations in fragment shaders")
	}
	return s
}

// admit fails if a pass's declaration asks more of the device than it has.
func (a *Adapter) admit(p *Pass) error {
	var s shortfalls
	s.bindings(a, p)
	s.attachments(a, p)
	for _, step := range p.Steps {
		s.pipeline(a, p, step.Pipeline)
	}
	if len(s) > 0 {
		return fmt.Errorf("%s lacks %s", a.Name, strings.Join(distinct(s, nil), ", "))
	}
	return nil
}

// bindings counts each one against every stage, as the pass's layout shows it to all of them.
// The matching limits for update-after-bind are never lower than these.
func (s *shortfalls) bindings(a *Adapter, p *Pass) {
	l, bindings, count := &a.Limits, p.bindings(), map[vk.DescriptorType]int{}
	for _, b := range bindings {
		kind := b.resource.descriptor(b.write).kind
		count[kind]++
		switch r := b.resource.(type) {
		case *Buffer:
			if kind == vk.DescriptorTypeUniformBuffer {
				s.limit("maxUniformBufferRange", l.MaxUniformBufferRange, r.size)
			}
		case *Image:
			s.limit("maxImageArrayLayers", l.MaxImageArrayLayers, r.Layers)
			needed := vk.FormatFeatureSampledImageBit
			if b.write {
				needed = vk.FormatFeatureStorageImageBit
			} else if !r.Sampler.Shadow && (r.Sampler.Magnify == Linear || r.Sampler.Minify == Linear) {
				needed |= vk.FormatFeatureSampledImageFilterLinearBit
			}
			s.format(a, r.Format, needed)
		}
	}
	buffers, uniforms := count[vk.DescriptorTypeStorageBuffer], count[vk.DescriptorTypeUniformBuffer]
	images, sampled := count[vk.DescriptorTypeStorageImage], count[vk.DescriptorTypeCombinedImageSampler]
	s.limit("maxPushDescriptors", min(a.more.push.MaxPushDescriptors, mostBindings), len(bindings))
	s.limit("maxPerStageResources", l.MaxPerStageResources, len(bindings)+len(p.Colours))
	s.limit("maxPerStageDescriptorStorageBuffers", l.MaxPerStageDescriptorStorageBuffers, buffers)
	s.limit("maxPerStageDescriptorUniformBuffers", l.MaxPerStageDescriptorUniformBuffers, uniforms)
	s.limit("maxPerStageDescriptorStorageImages", l.MaxPerStageDescriptorStorageImages, images)
	s.limit("maxPerStageDescriptorSampledImages", l.MaxPerStageDescriptorSampledImages, sampled)
	s.limit("maxPerStageDescriptorSamplers", l.MaxPerStageDescriptorSamplers, sampled)
	s.limit("maxDescriptorSetStorageBuffers", l.MaxDescriptorSetStorageBuffers, buffers)
	s.limit("maxDescriptorSetUniformBuffers", l.MaxDescriptorSetUniformBuffers, uniforms)
	s.limit("maxDescriptorSetStorageImages", l.MaxDescriptorSetStorageImages, images)
	s.limit("maxDescriptorSetSampledImages", l.MaxDescriptorSetSampledImages, sampled)
	s.limit("maxDescriptorSetSamplers", l.MaxDescriptorSetSamplers, sampled)
	if p.target() != nil {
		s.limit("maxFragmentCombinedOutputResources", l.MaxFragmentCombinedOutputResources, buffers+images+len(p.Colours))
	}
}

// attachments need no check of the viewport, whose limit is never below the framebuffer's.
func (s *shortfalls) attachments(a *Adapter, p *Pass) {
	target := p.target()
	if target == nil {
		return
	}
	s.limit("maxFramebufferWidth", a.Limits.MaxFramebufferWidth, target.Size.X)
	s.limit("maxFramebufferHeight", a.Limits.MaxFramebufferHeight, target.Size.Y)
	s.limit("maxMultiviewViewCount", a.more.multiview.MaxMultiviewViewCount, target.Layers)
	s.limit("maxColorAttachments", a.Limits.MaxColorAttachments, len(p.Colours))
	for _, colour := range p.Colours {
		s.format(a, colour.Image.Format, vk.FormatFeatureColorAttachmentBit)
	}
	if depth := p.Depth.Image; depth != nil {
		s.format(a, depth.Format, vk.FormatFeatureDepthStencilAttachmentBit)
	}
}

func (s *shortfalls) pipeline(a *Adapter, p *Pass, pipeline Pipeline) {
	attributes := 0
	for _, layout := range pipeline.Vertices {
		attributes += len(layout.Attributes)
		s.limit("maxVertexInputBindingStride", a.Limits.MaxVertexInputBindingStride, layout.Stride)
		for _, attribute := range layout.Attributes {
			s.format(a, attribute.Format, vk.FormatFeatureVertexBufferBit)
		}
	}
	s.limit("maxVertexInputBindings", a.Limits.MaxVertexInputBindings, len(pipeline.Vertices))
	s.limit("maxVertexInputAttributes", a.Limits.MaxVertexInputAttributes, attributes)
	for n := 0; n < len(p.Colours) && pipeline.Blend != Overwrite; n++ {
		s.format(a, p.Colours[n].Image.Format, vk.FormatFeatureColorAttachmentBlendBit)
	}
}

// refused is a recorder that reports an error where it would report a failure to compile.
func refused(pass Pass, err error) *recorder {
	return &recorder{Pass: pass, pipelines: []*cachedPipeline{{scope: &Scope{err: err}}}}
}
