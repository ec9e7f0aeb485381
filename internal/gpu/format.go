package gpu

import (
	"image"

	"vrrender/internal/native/vk"
)

// Format is the layout of a texel or of a vertex attribute. A display converts it to and from Vulkan's.
type Format vk.Format

// The formats. Those with no suffix are unsigned and normalised.
const (
	NoFormat = Format(vk.FormatUndefined)

	R8          = Format(vk.FormatR8Unorm)
	R8Uint      = Format(vk.FormatR8Uint)
	R32Uint     = Format(vk.FormatR32Uint)
	R32F        = Format(vk.FormatR32Sfloat)
	RG16F       = Format(vk.FormatR16G16Sfloat)
	RG32F       = Format(vk.FormatR32G32Sfloat)
	RGB32F      = Format(vk.FormatR32G32B32Sfloat)
	RGBA8       = Format(vk.FormatR8G8B8A8Unorm)
	RGBA8SRGB   = Format(vk.FormatR8G8B8A8Srgb)
	RGBA8Snorm  = Format(vk.FormatR8G8B8A8Snorm)
	BGRA8       = Format(vk.FormatB8G8R8A8Unorm)
	BGRA8SRGB   = Format(vk.FormatB8G8R8A8Srgb)
	RGB10A2     = Format(vk.FormatA2B10G10R10UnormPack32)
	RGBA16      = Format(vk.FormatR16G16B16A16Unorm)
	RGBA16F     = Format(vk.FormatR16G16B16A16Sfloat)
	RGBA16Snorm = Format(vk.FormatR16G16B16A16Snorm)

	BC7     = Format(vk.FormatBc7UnormBlock)
	BC7SRGB = Format(vk.FormatBc7SrgbBlock)

	D16    = Format(vk.FormatD16Unorm)
	D24    = Format(vk.FormatX8D24UnormPack32)
	D24S8  = Format(vk.FormatD24UnormS8Uint)
	D32F   = Format(vk.FormatD32Sfloat)
	D32FS8 = Format(vk.FormatD32SfloatS8Uint)
)

func (f Format) String() string { return vk.Format(f).String() }

// Compressed is the block format that stands for RGBA8 or RGBA8SRGB.
func (f Format) Compressed() Format {
	if f == RGBA8SRGB {
		return BC7SRGB
	}
	return BC7
}

const blockSide, blockBytes = 4, 16

// chainBytes is the size of a texture's first levels, tightly packed, in BC7 or a format of four bytes a texel.
func chainBytes(size image.Point, levels int, f Format) (bytes int) {
	for level := range levels {
		texels := levelSize(size, level)
		if f == BC7 || f == BC7SRGB {
			bytes += blockBytes * ((texels.X + blockSide - 1) / blockSide) * ((texels.Y + blockSide - 1) / blockSide)
		} else {
			bytes += 4 * texels.X * texels.Y
		}
	}
	return bytes
}

func (f Format) aspects() vk.ImageAspectFlags {
	switch f {
	case D32FS8, D24S8:
		return vk.ImageAspectDepthBit | vk.ImageAspectStencilBit
	case D32F, D24, D16:
		return vk.ImageAspectDepthBit
	default:
		return vk.ImageAspectColorBit
	}
}

// ImageUsage is the ways in which an image may be used.
type ImageUsage vk.ImageUsageFlags

// The usages of images.
const (
	Sampled          = ImageUsage(vk.ImageUsageSampledBit)
	Storage          = ImageUsage(vk.ImageUsageStorageBit)
	ColourAttachment = ImageUsage(vk.ImageUsageColorAttachmentBit)
	DepthAttachment  = ImageUsage(vk.ImageUsageDepthStencilAttachmentBit)
	RateAttachment   = ImageUsage(vk.ImageUsageFragmentShadingRateAttachmentBitKHR)
	CopySource       = ImageUsage(vk.ImageUsageTransferSrcBit)
	CopyDestination  = ImageUsage(vk.ImageUsageTransferDstBit)
)

// BufferUsage is the ways in which a buffer may be used, besides copies.
type BufferUsage vk.BufferUsageFlags

// The usages of buffers.
const (
	UniformBuffer  = BufferUsage(vk.BufferUsageUniformBufferBit)
	StorageBuffer  = BufferUsage(vk.BufferUsageStorageBufferBit)
	VertexBuffer   = BufferUsage(vk.BufferUsageVertexBufferBit)
	IndexBuffer    = BufferUsage(vk.BufferUsageIndexBufferBit)
	IndirectBuffer = BufferUsage(vk.BufferUsageIndirectBufferBit)
)
