package gpu

import "vrrender/internal/native/vk"

// features holds one struct for each extension, never Vulkan12Features: a
// runtime that adds a struct of its own beside that one makes the chain invalid.
type features struct {
	core        vk.PhysicalDeviceFeatures2
	multiview   vk.PhysicalDeviceMultiviewFeatures
	indexing    vk.PhysicalDeviceDescriptorIndexingFeatures
	timeline    vk.PhysicalDeviceTimelineSemaphoreFeatures
	rendering   vk.PhysicalDeviceDynamicRenderingFeatures
	barriers    vk.PhysicalDeviceSynchronization2Features
	demote      vk.PhysicalDeviceShaderDemoteToHelperInvocationFeatures
	addresses   vk.PhysicalDeviceBufferDeviceAddressFeatures
	shadingRate vk.PhysicalDeviceFragmentShadingRateFeaturesKHR
}

// feature is one switch in a features value.
type feature struct {
	name     string
	on       *vk.Bool32
	optional bool
}

func (f *features) list() []feature {
	core := &f.core.Features
	return []feature{
		{name: "multiview", on: &f.multiview.Multiview},
		{name: "dynamicRendering", on: &f.rendering.DynamicRendering},
		{name: "synchronization2", on: &f.barriers.Synchronization2},
		{name: "shaderDemoteToHelperInvocation", on: &f.demote.ShaderDemoteToHelperInvocation},
		{name: "timelineSemaphore", on: &f.timeline.TimelineSemaphore},
		{name: "runtimeDescriptorArray", on: &f.indexing.RuntimeDescriptorArray},
		{name: "descriptorBindingPartiallyBound", on: &f.indexing.DescriptorBindingPartiallyBound},
		{name: "descriptorBindingSampledImageUpdateAfterBind", on: &f.indexing.DescriptorBindingSampledImageUpdateAfterBind},
		{name: "shaderSampledImageArrayDynamicIndexing", on: &core.ShaderSampledImageArrayDynamicIndexing},
		{name: "shaderSampledImageArrayNonUniformIndexing", on: &f.indexing.ShaderSampledImageArrayNonUniformIndexing},
		{name: "multiDrawIndirect", on: &core.MultiDrawIndirect},
		{name: "drawIndirectFirstInstance", on: &core.DrawIndirectFirstInstance},
		{name: "fullDrawIndexUint32", on: &core.FullDrawIndexUint32},
		{name: "samplerAnisotropy", on: &core.SamplerAnisotropy},
		{name: "fragmentStoresAndAtomics", on: &core.FragmentStoresAndAtomics},
		{name: "shaderStorageImageExtendedFormats", on: &core.ShaderStorageImageExtendedFormats},
		{name: "shaderClipDistance", on: &core.ShaderClipDistance},
		{name: "bufferDeviceAddress", on: &f.addresses.BufferDeviceAddress, optional: true},
		{name: "textureCompressionBC", on: &core.TextureCompressionBC, optional: true},
		{name: "largePoints", on: &core.LargePoints, optional: true},
		{name: "pipelineStatisticsQuery", on: &core.PipelineStatisticsQuery, optional: true},
		{name: "occlusionQueryPrecise", on: &core.OcclusionQueryPrecise, optional: true},
		{name: "pipelineFragmentShadingRate", on: &f.shadingRate.PipelineFragmentShadingRate, optional: true},
		{name: "attachmentFragmentShadingRate", on: &f.shadingRate.AttachmentFragmentShadingRate, optional: true},
	}
}

func (f *features) chain(withShadingRate bool) *vk.PhysicalDeviceFeatures2 {
	f.core.Extend(&f.multiview)
	f.core.Extend(&f.indexing)
	f.core.Extend(&f.timeline)
	f.core.Extend(&f.rendering)
	f.core.Extend(&f.barriers)
	f.core.Extend(&f.demote)
	if withShadingRate {
		f.core.Extend(&f.shadingRate)
	}
	return &f.core
}

// enableIn takes a copy, so that the chain is built on unlinked structs.
func (f features) enableIn(info *vk.DeviceCreateInfo, withShadingRate bool) {
	if f.addresses.BufferDeviceAddress == vk.True { // RenderDoc adds capture and replay to this struct even if all of it is off
		f.core.Extend(&f.addresses)
	}
	info.Extend(f.chain(withShadingRate))
}

// negotiate returns the features to enable, and the names of required ones that the device lacks.
func negotiate(device vk.PhysicalDevice, withShadingRate bool) (enabled features, missing []string) {
	var offered features
	offered.core.Extend(&offered.addresses)
	vk.GetPhysicalDeviceFeatures2(device, offered.chain(withShadingRate))
	wanted := enabled.list()
	for i, f := range offered.list() {
		*wanted[i].on = *f.on
		if *f.on == vk.False && !f.optional {
			missing = append(missing, f.name)
		}
	}
	return enabled, missing
}
