package gpu

import (
	"cmp"
	"fmt"
	"image"
	"math/bits"

	"vrrender/internal/native/vk"
)

// ImageSpec describes an image.
type ImageSpec struct {
	Name   string
	Size   image.Point
	Format Format
	Usage  ImageUsage
	// Layers makes it an array, even when there is only one. Zero is a plain 2D image.
	Layers int
	// Cube makes its six layers the faces of a cube map.
	Cube bool
	// Levels is the number of mipmaps. Zero means one.
	Levels int
	// Sampler is how shaders filter it.
	Sampler Sampler
}

// Image is a Vulkan image, or a part of one.
type Image struct {
	ImageSpec

	handle vk.Image
	part   vk.ImageSubresourceRange
	// A depth and stencil image attaches with both aspects, but is sampled by one.
	view, sampledView vk.ImageView
	sampler           vk.Sampler
	// The parts of an image share its history, and change layout together.
	history *history
	// layerOf is the whole image, if this is one layer of it.
	layerOf *Image
}

// StandIn is enough of an image to declare passes with. It must stand for a real one before they run.
func StandIn(spec ImageSpec) Image {
	return Image{ImageSpec: spec, part: vk.ImageSubresourceRange{AspectMask: spec.Format.aspects()}}
}

// AllLevels is the length of a full chain of mipmaps.
func AllLevels(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

// Image creates an image on the device.
func (s *Scope) Image(spec ImageSpec) *Image {
	handle, needs := s.unboundImage(spec)
	if s.err == nil {
		if block, offset := s.allocate(spec.Name, needs, OnDevice); block != nil {
			s.fail(spec.Name, vk.BindImageMemory(s.Device.Handle, handle, block.memory, vk.DeviceSize(offset)))
		}
	}
	return s.Adopt(handle, spec)
}

func (s *Scope) unboundImage(spec ImageSpec) (handle vk.Image, needs vk.MemoryRequirements) {
	if limit := int(s.Device.Limits.MaxImageDimension2D); max(spec.Size.X, spec.Size.Y) > limit {
		s.fail(spec.Name, fmt.Errorf("is %dx%d, and the device's limit is %d a side", spec.Size.X, spec.Size.Y, limit))
	}
	var flags vk.ImageCreateFlags
	if spec.Cube {
		flags = vk.ImageCreateCubeCompatibleBit
	}
	handle = create(s, spec.Name, vk.ObjectTypeImage, &vk.ImageCreateInfo{
		Flags:       flags,
		ImageType:   vk.ImageType2D,
		Format:      vk.Format(spec.Format),
		Extent:      extent3D(spec.Size),
		MipLevels:   uint32(max(spec.Levels, 1)),
		ArrayLayers: uint32(max(spec.Layers, 1)),
		Samples:     vk.SampleCount1Bit,
		Usage:       vk.ImageUsageFlags(spec.Usage),
	}, vk.CreateImage, vk.DestroyImage)
	if s.err == nil {
		vk.GetImageMemoryRequirements(s.Device.Handle, handle, &needs)
	}
	return handle, needs
}

// Adopt wraps an image that something else owns, such as a swapchain.
func (s *Scope) Adopt(handle vk.Image, spec ImageSpec) *Image {
	if s.err == nil {
		s.label(spec.Name, vk.ObjectTypeImage, uint64(handle))
	}
	return s.withViews(wholeImage(handle, spec))
}

func wholeImage(handle vk.Image, spec ImageSpec) Image {
	return Image{ImageSpec: spec, handle: handle, history: &history{}, part: vk.ImageSubresourceRange{
		AspectMask: spec.Format.aspects(),
		LevelCount: uint32(max(spec.Levels, 1)),
		LayerCount: uint32(max(spec.Layers, 1)),
	}}
}

// Layer returns one layer of an image, as an array of one.
func (s *Scope) Layer(whole *Image, layer int) *Image {
	i := *whole
	i.Name, i.Layers = fmt.Sprintf("%s, layer %d", i.Name, layer), 1
	i.part.BaseArrayLayer, i.part.LayerCount, i.layerOf = uint32(layer), 1, whole
	return s.withViews(i)
}

// Level returns one mipmap of an image. A cube's is an array of its faces.
func (s *Scope) Level(whole *Image, level int) *Image {
	i := *whole
	i.Name, i.Size, i.Levels, i.Cube = fmt.Sprintf("%s, level %d", i.Name, level), whole.levelSize(level), 1, false
	i.part.BaseMipLevel, i.part.LevelCount = uint32(level), 1
	return s.withViews(i)
}

func (s *Scope) withViews(i Image) *Image {
	if t := s.transientOf(&i); t != nil {
		t.parts = append(t.parts, &i)
		return &i
	}
	info := &vk.ImageViewCreateInfo{Image: i.handle, ViewType: vk.ImageViewType2D, Format: vk.Format(i.Format), SubresourceRange: i.part}
	if i.Cube {
		info.ViewType = vk.ImageViewTypeCube
	} else if i.Layers > 0 {
		info.ViewType = vk.ImageViewType2DArray
	}
	i.view = create(s, i.Name, vk.ObjectTypeImageView, info, vk.CreateImageView, vk.DestroyImageView)
	i.sampledView = i.view
	if i.hasStencil() {
		info.SubresourceRange.AspectMask = vk.ImageAspectDepthBit
		i.sampledView = create(s, i.Name+", depth only", vk.ObjectTypeImageView, info, vk.CreateImageView, vk.DestroyImageView)
	}
	if i.Usage&Sampled != 0 {
		i.sampler = s.sampler(i.Sampler)
	}
	return &i
}

func (i *Image) hasStencil() bool { return i.part.AspectMask&vk.ImageAspectStencilBit != 0 }

// texelAspect is the image's colour or its depth.
func (i *Image) texelAspect() vk.ImageAspectFlags {
	return i.part.AspectMask &^ vk.ImageAspectStencilBit
}

func (i *Image) levelSize(level int) image.Point { return levelSize(i.Size, level) }

func levelSize(size image.Point, level int) image.Point {
	return image.Pt(cmp.Or(size.X>>level, 1), cmp.Or(size.Y>>level, 1))
}

func (i *Image) layers(aspect vk.ImageAspectFlags, level int) vk.ImageSubresourceLayers {
	return vk.ImageSubresourceLayers{AspectMask: aspect, MipLevel: i.part.BaseMipLevel + uint32(level), BaseArrayLayer: i.part.BaseArrayLayer, LayerCount: i.part.LayerCount}
}

func extent2D(size image.Point) vk.Extent2D {
	return vk.Extent2D{Width: uint32(size.X), Height: uint32(size.Y)}
}

func extent3D(size image.Point) vk.Extent3D {
	return vk.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), Depth: 1}
}
