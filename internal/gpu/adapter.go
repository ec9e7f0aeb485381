package gpu

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"vrrender/internal/native/vk"
)

const (
	shadingRateExtension    = "VK_KHR_fragment_shading_rate"
	pushDescriptorExtension = "VK_KHR_push_descriptor"
	softwareKind            = "software"
)

var requiredExtensions = []string{
	"VK_KHR_dynamic_rendering", "VK_KHR_synchronization2", pushDescriptorExtension,
	"VK_KHR_draw_indirect_count", "VK_EXT_shader_demote_to_helper_invocation",
}

// Adapter describes a physical device.
type Adapter struct {
	Physical vk.PhysicalDevice
	Name     string
	Kind     string
	Driver   string
	Vulkan   string
	// Missing names what the renderer needs and the device lacks.
	Missing []string

	QueueFamily uint32
	DepthFormat Format
	// RateTexel is the pixels under one texel of a rate image, or zero when there can be none.
	RateTexel image.Point
	// LayeredRates says that each eye may have a rate image of its own.
	LayeredRates bool
	// MaxFragment is the side of the largest square of pixels that one fragment can shade.
	MaxFragment int
	// HasBC says that textures may be in the BC formats.
	HasBC  bool
	Limits vk.PhysicalDeviceLimits

	preference    int
	timestampBits uint32
	// extensions are those to enable, of all that the device offers.
	extensions []string
	offers     func(extension string) bool
	enabled    features
	memory     vk.PhysicalDeviceMemoryProperties
	more       moreLimits
}

// HasShadingRate reports whether the device can foveate in hardware.
func (a *Adapter) HasShadingRate() bool { return a.RateTexel != image.Point{} }

// IsSoftware reports whether the device runs on the CPU.
func (a *Adapter) IsSoftware() bool { return a.Kind == softwareKind }

// HasCounters reports whether the device can count fragments and samples.
func (a *Adapter) HasCounters() bool {
	core := &a.enabled.core.Features
	return core.PipelineStatisticsQuery == vk.True && core.OcclusionQueryPrecise == vk.True
}

// Adapters lists the machine's devices, in the order that numbers them.
func (i *Instance) Adapters() ([]Adapter, error) {
	devices, err := vk.EnumeratePhysicalDevices(i.Handle)
	if err != nil {
		return nil, fmt.Errorf("no Vulkan device: %s: %w", driverAdvice, err)
	}
	if len(devices) == 0 {
		return nil, fmt.Errorf("no Vulkan device: %s", driverAdvice)
	}
	adapters := make([]Adapter, len(devices))
	for n, device := range devices {
		if adapters[n], err = describe(device); err != nil {
			return nil, err
		}
	}
	return adapters, nil
}

func (i *Instance) choose(options Options) (Adapter, error) {
	adapters, err := i.Adapters()
	if err != nil {
		return Adapter{}, err
	}
	if options.RequiredDevice == nil {
		return Choose(adapters, options.Choice)
	}
	required, err := options.RequiredDevice(i.Handle)
	if err != nil {
		return Adapter{}, err
	}
	adapter, err := describe(required)
	if err != nil {
		return Adapter{}, err
	}
	if options.Choice != "" && !slices.ContainsFunc(matching(adapters, options.Choice), func(a Adapter) bool { return a.Physical == required }) {
		return Adapter{}, fmt.Errorf("the headset is on %s, not on device %q: leave --device out", adapter.Name, options.Choice)
	}
	return Choose([]Adapter{adapter}, "")
}

// Choose returns the best usable adapter that a number or a part of a name selects.
func Choose(adapters []Adapter, choice string) (Adapter, error) {
	candidates := matching(adapters, choice)
	if len(candidates) == 0 {
		var names []string
		for n, a := range adapters {
			names = append(names, fmt.Sprintf("%d (%s)", n, a.Name))
		}
		return Adapter{}, fmt.Errorf("there is no device %q: choose from %s", choice, strings.Join(names, ", "))
	}
	slices.SortStableFunc(candidates, func(a, b Adapter) int { return b.preference - a.preference })
	if n := slices.IndexFunc(candidates, func(a Adapter) bool { return len(a.Missing) == 0 }); n >= 0 {
		return candidates[n], nil
	}
	best := candidates[0]
	return Adapter{}, fmt.Errorf("%s lacks %s: update its driver", best.Name, strings.Join(best.Missing, ", "))
}

func matching(adapters []Adapter, choice string) []Adapter {
	if n, err := strconv.Atoi(choice); err == nil && n >= 0 && n < len(adapters) {
		return []Adapter{adapters[n]}
	} else if err == nil && len(choice) < 3 { // longer numbers, such as 4090, are parts of names
		return nil
	}
	return slices.DeleteFunc(slices.Clone(adapters), func(a Adapter) bool {
		return !strings.Contains(strings.ToLower(a.Name), strings.ToLower(choice))
	})
}

func describe(device vk.PhysicalDevice) (Adapter, error) {
	offered, err := vk.EnumerateDeviceExtensionProperties(device, "")
	if err != nil {
		return Adapter{}, err
	}
	has := func(name string) bool {
		return slices.ContainsFunc(offered, func(e vk.ExtensionProperties) bool { return vk.GoString(e.ExtensionName[:]) == name })
	}
	var (
		properties vk.PhysicalDeviceProperties2
		driver     vk.PhysicalDeviceDriverProperties
		rates      vk.PhysicalDeviceFragmentShadingRatePropertiesKHR
		memory     vk.PhysicalDeviceMemoryProperties2
		more       moreLimits
	)
	properties.Extend(&driver)
	more.ask(device, &properties, has)
	if has(shadingRateExtension) {
		properties.Extend(&rates)
	}
	vk.GetPhysicalDeviceProperties2(device, &properties)
	vk.GetPhysicalDeviceMemoryProperties2(device, &memory)
	p := &properties.Properties
	major, minor, patch := vk.SplitVersion(p.ApiVersion)
	a := Adapter{
		Physical:   device,
		Name:       vk.GoString(p.DeviceName[:]),
		Driver:     vk.GoString(driver.DriverName[:]) + " " + vk.GoString(driver.DriverInfo[:]),
		Vulkan:     fmt.Sprintf("%d.%d.%d", major, minor, patch),
		Limits:     p.Limits,
		extensions: slices.Clone(requiredExtensions),
		offers:     has,
		memory:     memory.MemoryProperties,
		more:       more,
	}
	a.Kind, a.preference = classify(p.DeviceType)
	a.enabled, a.Missing = negotiate(device, has(shadingRateExtension))
	if p.ApiVersion < vk.APIVersion12 { // the shaders' SPIR-V version needs it
		a.Missing = append(a.Missing, "Vulkan 1.2")
	} else {
		a.Missing = append(a.Missing, a.lacks()...)
	}
	a.Missing = append(a.Missing, slices.DeleteFunc(slices.Clone(requiredExtensions), has)...)
	if a.enabled.shadingRate.AttachmentFragmentShadingRate == vk.True {
		texel := rates.MinFragmentShadingRateAttachmentTexelSize
		a.RateTexel = image.Pt(int(texel.Width), int(texel.Height))
		a.LayeredRates = rates.LayeredShadingRateAttachments == vk.True
		a.MaxFragment = int(min(rates.MaxFragmentSize.Width, rates.MaxFragmentSize.Height))
		a.extensions = append(a.extensions, shadingRateExtension)
	}
	if has(vk.EXTMemoryBudgetExtensionName) {
		a.extensions = append(a.extensions, vk.EXTMemoryBudgetExtensionName)
	}
	if has(vk.KHRPortabilitySubsetExtensionName) { // a device that offers it demands it
		a.extensions = append(a.extensions, vk.KHRPortabilitySubsetExtensionName)
	}
	// Where RenderDoc cannot capture addresses, it hides their extension and leaves the feature.
	if a.Limits.MaxStorageBufferRange >= ampleRange || !has("VK_KHR_buffer_device_address") {
		a.enabled.addresses.BufferDeviceAddress = vk.False
	}
	a.HasBC = a.enabled.core.Features.TextureCompressionBC == vk.True
	a.avoidBrokenAnisotropy(vk.GoString(driver.DriverInfo[:]))
	a.findQueue()
	a.findDepthFormat()
	return a, nil
}

func classify(kind vk.PhysicalDeviceType) (name string, preference int) {
	switch kind {
	case vk.PhysicalDeviceTypeDiscreteGpu:
		return "discrete", 3
	case vk.PhysicalDeviceTypeIntegratedGpu:
		return "integrated", 2
	case vk.PhysicalDeviceTypeCpu:
		return softwareKind, 0
	default:
		return "virtual", 1
	}
}

// avoidBrokenAnisotropy is for lavapipe up to Mesa 25.0, whose anisotropic filter
// gives black where a UV does not change, as on a model coloured from a palette.
func (a *Adapter) avoidBrokenAnisotropy(driver string) {
	var major, minor int
	if _, err := fmt.Sscanf(driver, "Mesa %d.%d", &major, &minor); err == nil && a.IsSoftware() && (major < 25 || major == 25 && minor == 0) {
		a.Limits.MaxSamplerAnisotropy = 1
	}
}

func (a *Adapter) findQueue() {
	const needed = vk.QueueGraphicsBit | vk.QueueComputeBit
	for n, family := range vk.GetPhysicalDeviceQueueFamilyProperties(a.Physical) {
		if family.QueueFlags&needed == needed && family.TimestampValidBits > 0 {
			a.QueueFamily, a.timestampBits = uint32(n), family.TimestampValidBits
			return
		}
	}
	a.Missing = append(a.Missing, "a graphics queue with timestamps")
}

// findDepthFormat prefers floating point, which reversed Z is made for.
func (a *Adapter) findDepthFormat() {
	const needed = vk.FormatFeatureDepthStencilAttachmentBit | vk.FormatFeatureSampledImageBit
	for _, format := range []Format{D32FS8, D24S8} {
		if a.more.format(format)&needed == needed {
			a.DepthFormat = format
			return
		}
	}
	a.Missing = append(a.Missing, "a depth and stencil format that can be sampled")
}
