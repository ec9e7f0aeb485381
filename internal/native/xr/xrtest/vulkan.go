package xrtest

import (
	"errors"
	"math/bits"

	"vrrender/internal/native/cabi"
	"vrrender/internal/native/vk"
	"vrrender/internal/native/xr"
)

// outcome splits an error of Vulkan's from the runtime's own result.
func outcome(err error, vulkan *vk.Result) xr.Result {
	*vulkan = vk.Success
	errors.As(err, vulkan)
	return xr.Success
}

func (c commands) GetVulkanGraphicsRequirementsKHR(_ xr.Instance, _ xr.SystemId, required *xr.GraphicsRequirementsVulkanKHR) xr.Result {
	c.script.instance.askedRequirements = true
	required.MinApiVersionSupported, required.MaxApiVersionSupported = xr.MakeVersion(1, 0, 0), xr.MakeVersion(1, 2, 0)
	return xr.Success
}

func (c commands) GetVulkanGraphicsRequirements2KHR(i xr.Instance, id xr.SystemId, required *xr.GraphicsRequirementsVulkanKHR) xr.Result {
	return c.GetVulkanGraphicsRequirementsKHR(i, id, required)
}

func (commands) GetVulkanInstanceExtensionsKHR(_ xr.Instance, _ xr.SystemId, capacity uint32, count *uint32, first *byte) xr.Result {
	return list([]byte("VK_KHR_get_physical_device_properties2 VK_KHR_external_memory_capabilities\x00"), capacity, count, first)
}

func (commands) GetVulkanDeviceExtensionsKHR(_ xr.Instance, _ xr.SystemId, capacity uint32, count *uint32, first *byte) xr.Result {
	return list([]byte("VK_KHR_get_memory_requirements2 VK_KHR_dedicated_allocation\x00"), capacity, count, first)
}

func (commands) CreateVulkanInstanceKHR(_ xr.Instance, info *xr.VulkanInstanceCreateInfoKHR, made *vk.Instance, result *vk.Result) xr.Result {
	var err error
	*made, err = vk.CreateInstance(info.VulkanCreateInfo)
	return outcome(err, result)
}

func (c commands) CreateVulkanDeviceKHR(_ xr.Instance, info *xr.VulkanDeviceCreateInfoKHR, made *vk.Device, result *vk.Result) xr.Result {
	if c.script.VirtualDesktop {
		if cabi.Remove(info.VulkanCreateInfo, vk.StructureTypePhysicalDeviceTimelineSemaphoreFeatures) {
			_ = c.violation(xr.ErrorValidationFailure, "the chain would hold two structures for timeline semaphores")
		}
		info.VulkanCreateInfo.Extend(&vk.PhysicalDeviceTimelineSemaphoreFeatures{TimelineSemaphore: vk.True})
	}
	var err error
	*made, err = vk.CreateDevice(info.VulkanPhysicalDevice, info.VulkanCreateInfo)
	return outcome(err, result)
}

func (c commands) GetVulkanGraphicsDeviceKHR(_ xr.Instance, _ xr.SystemId, vulkan vk.Instance, physical *vk.PhysicalDevice) xr.Result {
	all, err := vk.EnumeratePhysicalDevices(vulkan)
	if err != nil || len(all) == 0 {
		return xr.ErrorRuntimeFailure
	}
	*physical, c.script.instance.physical = all[0], all[0]
	return xr.Success
}

func (c commands) GetVulkanGraphicsDevice2KHR(i xr.Instance, info *xr.VulkanGraphicsDeviceGetInfoKHR, physical *vk.PhysicalDevice) xr.Result {
	return c.GetVulkanGraphicsDeviceKHR(i, info.SystemId, info.VulkanInstance, physical)
}

// must is for Vulkan calls that only a broken test rig fails.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func made[T any](value T, err error) T {
	must(err)
	return value
}

var usages = map[xr.SwapchainUsageFlags]vk.ImageUsageFlags{
	// A test may read what was submitted back.
	xr.SwapchainUsageColorAttachmentBit:        vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit,
	xr.SwapchainUsageDepthStencilAttachmentBit: vk.ImageUsageDepthStencilAttachmentBit | vk.ImageUsageTransferSrcBit,
	xr.SwapchainUsageSampledBit:                vk.ImageUsageSampledBit,
	xr.SwapchainUsageTransferSrcBit:            vk.ImageUsageTransferSrcBit,
}

type swapchainImage struct {
	handle vk.Image
	memory vk.DeviceMemory
}

func newImage(device vk.Device, asked *xr.SwapchainCreateInfo) (i swapchainImage) {
	info := &vk.ImageCreateInfo{
		ImageType: vk.ImageType2D, Format: vk.Format(asked.Format), Extent: vk.Extent3D{Width: asked.Width, Height: asked.Height, Depth: 1},
		MipLevels: 1, ArrayLayers: asked.ArraySize, Samples: vk.SampleCount1Bit,
	}
	for flag, usage := range usages {
		if asked.UsageFlags&flag != 0 {
			info.Usage |= usage
		}
	}
	i.handle = made(vk.CreateImage(device, info))
	var needs vk.MemoryRequirements
	vk.GetImageMemoryRequirements(device, i.handle, &needs)
	i.memory = made(vk.AllocateMemory(device, &vk.MemoryAllocateInfo{
		AllocationSize: needs.Size, MemoryTypeIndex: uint32(bits.TrailingZeros32(needs.MemoryTypeBits)),
	}))
	must(vk.BindImageMemory(device, i.handle, i.memory, 0))
	return i
}

// layOut puts a swapchain's images in the layout that they must arrive in. It uses the queue.
func layOut(binding *xr.GraphicsBindingVulkanKHR, chain *swapchain) {
	layout, aspect := vk.ImageLayoutColorAttachmentOptimal, vk.ImageAspectColorBit
	if chain.isDepth() {
		layout, aspect = vk.ImageLayoutDepthStencilAttachmentOptimal, vk.ImageAspectDepthBit
	}
	if format := vk.Format(chain.info.Format); format == vk.FormatD24UnormS8Uint || format == vk.FormatD32SfloatS8Uint {
		aspect |= vk.ImageAspectStencilBit
	}
	pool := made(vk.CreateCommandPool(binding.Device, &vk.CommandPoolCreateInfo{QueueFamilyIndex: binding.QueueFamilyIndex}))
	defer vk.DestroyCommandPool(binding.Device, pool)
	buffer := made(vk.AllocateCommandBuffers(binding.Device, &vk.CommandBufferAllocateInfo{CommandPool: pool, CommandBufferCount: 1}))[0]
	must(vk.BeginCommandBuffer(buffer, &vk.CommandBufferBeginInfo{}))
	for _, i := range chain.images {
		vk.CmdPipelineBarrier2(buffer, &vk.DependencyInfo{ImageMemoryBarrierCount: 1, ImageMemoryBarriers: &vk.ImageMemoryBarrier2{
			NewLayout: layout, Image: i.handle,
			SubresourceRange: vk.ImageSubresourceRange{AspectMask: aspect, LevelCount: 1, LayerCount: chain.info.ArraySize},
		}})
	}
	must(vk.EndCommandBuffer(buffer))
	queue := vk.GetDeviceQueue(binding.Device, binding.QueueFamilyIndex, binding.QueueIndex)
	must(vk.QueueSubmit2(queue, []vk.SubmitInfo2{{CommandBufferInfoCount: 1, CommandBufferInfos: &vk.CommandBufferSubmitInfo{CommandBuffer: buffer}}}, 0))
	must(vk.QueueWaitIdle(queue))
}
