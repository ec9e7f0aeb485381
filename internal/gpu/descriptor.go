package gpu

import "vrrender/internal/native/vk"

// MaxTextures is the room in a table of textures.
const MaxTextures = 16384

// descriptor is how a shader sees a resource.
type descriptor struct {
	kind   vk.DescriptorType
	access vk.AccessFlags2
	image  vk.DescriptorImageInfo
	buffer vk.DescriptorBufferInfo
}

const shaderReadWrite = vk.Access2ShaderReadBit | vk.Access2ShaderWriteBit

func (b *Buffer) descriptor(write bool) descriptor {
	d := descriptor{
		kind: vk.DescriptorTypeStorageBuffer, access: vk.Access2ShaderReadBit,
		buffer: vk.DescriptorBufferInfo{Buffer: b.handle, Range: vk.WholeSize},
	}
	if write {
		d.access = shaderReadWrite
	} else if b.uniform {
		d.kind, d.access, d.buffer.Range = vk.DescriptorTypeUniformBuffer, vk.Access2UniformReadBit, vk.DeviceSize(b.size)
	}
	if b.reference != nil && d.kind == vk.DescriptorTypeStorageBuffer {
		d.buffer.Buffer = b.reference.handle
	}
	return d
}

func (i *Image) descriptor(write bool) descriptor {
	if write {
		return descriptor{
			kind: vk.DescriptorTypeStorageImage, access: shaderReadWrite,
			image: vk.DescriptorImageInfo{ImageView: i.view, ImageLayout: vk.ImageLayoutGeneral},
		}
	}
	layout := vk.ImageLayoutShaderReadOnlyOptimal
	if i.part.AspectMask != vk.ImageAspectColorBit {
		layout = depthTest.layout
	} else if i.Usage&RateAttachment != 0 {
		layout = rateSource.layout
	}
	return descriptor{
		kind: vk.DescriptorTypeCombinedImageSampler, access: vk.Access2ShaderReadBit,
		image: vk.DescriptorImageInfo{Sampler: i.sampler, ImageView: i.sampledView, ImageLayout: layout},
	}
}

// Textures is a bindless table, which shaders see as an array in set 1.
type Textures struct {
	set [1]vk.DescriptorSet
}

// Texture is an entry of a table: an uploaded image, and how to filter it.
type Texture struct {
	Image   *Image
	Sampler Sampler
}

// textureLayout is the same for every scene, and so are the pipelines that use it.
func (s *Scope) textureLayout() vk.DescriptorSetLayout {
	// Update-after-bind is asked for because only it promises room for this many.
	flags := vk.DescriptorBindingPartiallyBoundBit | vk.DescriptorBindingUpdateAfterBindBit
	info := &vk.DescriptorSetLayoutCreateInfo{
		Flags:        vk.DescriptorSetLayoutCreateUpdateAfterBindPoolBit,
		BindingCount: 1,
		Bindings: &vk.DescriptorSetLayoutBinding{
			DescriptorType: vk.DescriptorTypeCombinedImageSampler, DescriptorCount: MaxTextures, StageFlags: vk.ShaderStageFragmentBit | vk.ShaderStageComputeBit,
		},
	}
	info.Extend(&vk.DescriptorSetLayoutBindingFlagsCreateInfo{BindingCount: 1, BindingFlags: &flags})
	return create(s, "textures", vk.ObjectTypeDescriptorSetLayout, info, vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout)
}

// Textures creates a table of at most [MaxTextures] entries.
func (s *Scope) Textures(name string, entries []Texture) *Textures {
	table := &Textures{}
	pool := create(s, name, vk.ObjectTypeDescriptorPool, &vk.DescriptorPoolCreateInfo{
		Flags: vk.DescriptorPoolCreateUpdateAfterBindBit, MaxSets: 1, PoolSizeCount: 1,
		PoolSizes: &vk.DescriptorPoolSize{Type: vk.DescriptorTypeCombinedImageSampler, DescriptorCount: MaxTextures},
	}, vk.CreateDescriptorPool, vk.DestroyDescriptorPool)
	images := make([]vk.DescriptorImageInfo, len(entries))
	for n, entry := range entries {
		images[n] = entry.Image.descriptor(false).image
		images[n].Sampler = s.sampler(entry.Sampler)
	}
	if s.err != nil {
		return table
	}
	sets, err := vk.AllocateDescriptorSets(s.Device.Handle, &vk.DescriptorSetAllocateInfo{
		DescriptorPool: pool, DescriptorSetCount: 1, SetLayouts: &s.Device.pipelines.textureLayout,
	})
	if s.fail(name, err) {
		return table
	}
	table.set[0] = sets[0]
	s.label(name, vk.ObjectTypeDescriptorSet, uint64(sets[0]))
	if len(images) > 0 {
		vk.UpdateDescriptorSets(s.Device.Handle, []vk.WriteDescriptorSet{{
			DstSet: sets[0], DescriptorType: vk.DescriptorTypeCombinedImageSampler, DescriptorCount: vk.Len(images), ImageInfo: &images[0],
		}}, nil)
	}
	return table
}
