package gpu

import (
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"vrrender/internal/native/vk"
)

// setLimits gives a value to each of an adapter's limits whose name starts with a prefix.
func setLimits(t *testing.T, a *Adapter, prefix string, value uint32) {
	found := false
	for _, group := range []reflect.Value{reflect.ValueOf(&a.Limits), reflect.ValueOf(&a.more.multiview), reflect.ValueOf(&a.more.indexing), reflect.ValueOf(&a.more.push)} {
		for field, limit := range group.Elem().Fields() {
			if field.IsExported() && limit.Kind() == reflect.Uint32 && strings.HasPrefix("m"+field.Name[1:], prefix) {
				limit.SetUint(uint64(value))
				found = true
			}
		}
	}
	if !found {
		t.Fatalf("there is no limit %s", prefix)
	}
}

// boundless has every format feature, and limits that nothing reaches.
func boundless(t *testing.T) *Adapter {
	a := &Adapter{Name: "the chip"}
	a.more.format = func(Format) vk.FormatFeatureFlags { return ^vk.FormatFeatureFlags(0) }
	a.more.subgroup.SupportedOperations, a.more.subgroup.SupportedStages = vk.SubgroupFeatureQuadBit, vk.ShaderStageFragmentBit
	setLimits(t, a, "max", 1<<32-1)
	return a
}

func standIn(format Format, layers int) *Image {
	return new(StandIn(ImageSpec{Size: image.Pt(640, 480), Format: format, Layers: layers, Sampler: Smooth}))
}

// busyPass has a number of storage buffers, 2 uniform buffers, 3 storage images, 4 sampled images and 2 colours.
func busyPass(storageBuffers int) *Pass {
	p := &Pass{
		Reads: Bindings{}, Writes: Bindings{},
		Colours: []Attachment{{Image: standIn(RGBA16, 2)}, {Image: standIn(RGBA16, 2)}}, Depth: Attachment{Image: standIn(D24, 2)},
		Steps: []Step{{Pipeline: Pipeline{Blend: Add, Vertices: []VertexLayout{
			{Stride: 24, Attributes: []Attribute{{Format: RGB32F}, {Format: RGB32F}}}, {Stride: 12, Attributes: []Attribute{{Format: RGB32F}}},
		}}}},
	}
	for n := range storageBuffers {
		p.Reads[fmt.Sprint("storage", n)] = &Buffer{size: 1 << 20}
	}
	for n := range 2 {
		p.Reads[fmt.Sprint("uniform", n)] = &Buffer{size: 1000, uniform: true}
	}
	for n := range 3 {
		p.Writes[fmt.Sprint("written", n)] = standIn(RG16F, 20)
	}
	for n := range 4 {
		p.Reads[fmt.Sprint("sampled", n)] = standIn(RG32F, 1)
	}
	return p
}

// complaints is all that an adapter is refused for, by itself or with the busy pass.
func complaints(a *Adapter) string {
	if err := a.admit(busyPass(5)); err != nil {
		return strings.TrimPrefix(err.Error(), "the chip lacks ")
	}
	return strings.Join(a.lacks(), ", ")
}

func TestEachLimitIsEnoughAndOneLessIsNamed(t *testing.T) {
	for name, needed := range map[string]uint32{
		"maxPushDescriptors": 14, "maxPerStageResources": 16, "maxFragmentCombinedOutputResources": 10,
		"maxPerStageDescriptorStorageBuffers": 5, "maxDescriptorSetStorageBuffers": 5,
		"maxPerStageDescriptorUniformBuffers": 2, "maxDescriptorSetUniformBuffers": 2,
		"maxPerStageDescriptorStorageImages": 3, "maxDescriptorSetStorageImages": 3,
		"maxPerStageDescriptorSampledImages": 4, "maxDescriptorSetSampledImages": 4,
		"maxPerStageDescriptorSamplers": 4, "maxDescriptorSetSamplers": 4,
		"maxUniformBufferRange": 1000, "maxImageArrayLayers": 20,
		"maxFramebufferWidth": 640, "maxFramebufferHeight": 480, "maxMultiviewViewCount": 2, "maxColorAttachments": 2,
		"maxVertexInputBindings": 2, "maxVertexInputAttributes": 3, "maxVertexInputBindingStride": 24,

		"maxPerStageDescriptorUpdateAfterBindSamplers": 16416, "maxDescriptorSetUpdateAfterBindSamplers": 16416,
		"maxPerStageDescriptorUpdateAfterBindSampledImages": 16416, "maxDescriptorSetUpdateAfterBindSampledImages": 16416,
		"maxPerStageUpdateAfterBindResources": 16416, "maxUpdateAfterBindDescriptorsInAllPools": 32768,
	} {
		a := boundless(t)
		if setLimits(t, a, name, needed); complaints(a) != "" {
			t.Errorf("with a %s of %d it lacks %s", name, needed, complaints(a))
		}
		setLimits(t, a, name, needed-1)
		if got, want := complaints(a), fmt.Sprintf("%s of %d (it has %d)", name, needed, needed-1); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALackingFormatFeatureIsNamed(t *testing.T) {
	for _, c := range []struct {
		format Format
		bit    vk.FormatFeatureFlags
		name   string
	}{
		{RG32F, vk.FormatFeatureSampledImageBit, "sampling"},
		{RG32F, vk.FormatFeatureSampledImageFilterLinearBit, "linear filtering"},
		{RG16F, vk.FormatFeatureStorageImageBit, "storage images"},
		{RGBA16, vk.FormatFeatureColorAttachmentBit, "colour attachments"},
		{RGBA16, vk.FormatFeatureColorAttachmentBlendBit, "blending"},
		{D24, vk.FormatFeatureDepthStencilAttachmentBit, "depth attachments"},
		{D32F, vk.FormatFeatureDepthStencilAttachmentBit, "depth attachments"},
		{RGB32F, vk.FormatFeatureVertexBufferBit, "vertex attributes"},
		{R32Uint, vk.FormatFeatureStorageImageAtomicBit, "atomics"},
		{RGBA8SRGB, vk.FormatFeatureBlitSrcBit, "blit sources"},
		{RGBA16F, vk.FormatFeatureBlitDstBit, "blit destinations"},
	} {
		a := boundless(t)
		a.more.format = func(format Format) vk.FormatFeatureFlags {
			return ^(c.bit * vk.FormatFeatureFlags(Flag(format == c.format)))
		}
		if got, want := complaints(a), fmt.Sprint(c.name, " in ", c.format); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The chips' values are what Mesa 25.0 reports.
func TestChipsAdmitWhatTheirLimitsAllow(t *testing.T) {
	for _, c := range []struct {
		chip                      string
		perStage, fragmentOutputs uint32
		mostBuffers               int
		thenLacks                 string
	}{
		{"RX 6800", 8388606, 8388606, 23, "maxPushDescriptors"},
		{"RTX 3060", 1048576, 16, 11, "maxFragmentCombinedOutputResources"},
	} {
		a := boundless(t)
		setLimits(t, a, "maxPerStageDescriptor", c.perStage)
		setLimits(t, a, "maxDescriptorSet", c.perStage)
		a.Limits.MaxFragmentCombinedOutputResources, a.more.push.MaxPushDescriptors = c.fragmentOutputs, 32
		if err := a.admit(busyPass(c.mostBuffers)); err != nil || len(a.lacks()) > 0 {
			t.Errorf("%s: %v %v", c.chip, err, a.lacks())
		}
		if err := a.admit(busyPass(c.mostBuffers + 1)); !strings.Contains(fmt.Sprint(err), c.thenLacks) {
			t.Errorf("%s: got %v, want %s", c.chip, err, c.thenLacks)
		}
	}
}

func TestAPassBeyondALimitNeverReachesTheDriver(t *testing.T) {
	s, validation, log := openScope(t)
	pass := Pass{Name: "greedy", Reads: Bindings{}}
	for n := range s.Device.more.push.MaxPushDescriptors + 1 {
		pass.Reads[fmt.Sprint(n)] = s.Buffer("one of many", 16, StorageBuffer, OnDevice)
	}
	s.Run(pass)
	if want := "pass greedy: " + s.Device.Name + " lacks "; !strings.HasPrefix(fmt.Sprint(s.Err()), want) || validation.Errors() > 0 {
		t.Errorf("got %v, want %s...: %s", s.Err(), want, log)
	}
}
