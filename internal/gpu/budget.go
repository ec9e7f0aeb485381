package gpu

import (
	"fmt"
	"slices"

	"vrrender/internal/native/vk"
)

// Budget describes the heap that holds [OnDevice] memory, in MiB.
type Budget struct {
	// Allocated is what the device's scopes hold.
	Allocated uint64 `json:"allocated"`
	// Used and Limit are the driver's estimates of what the process uses and may use.
	// Without VK_EXT_memory_budget they are Allocated and the heap's size.
	Used  uint64 `json:"used"`
	Limit uint64 `json:"budget"`
}

// Budget reports the video memory in use now.
func (d *Device) Budget() Budget {
	memoryType, _ := d.memoryType(^uint32(0), OnDevice) // any type will do, so one is found
	heap := d.memory.MemoryTypes[memoryType].HeapIndex
	allocated := uint64(d.allocated[heap].Load()) >> 20
	if !slices.Contains(d.extensions, vk.EXTMemoryBudgetExtensionName) {
		return Budget{allocated, allocated, uint64(d.memory.MemoryHeaps[heap].Size) >> 20}
	}
	var (
		properties vk.PhysicalDeviceMemoryProperties2
		driver     vk.PhysicalDeviceMemoryBudgetPropertiesEXT
	)
	properties.Extend(&driver)
	vk.GetPhysicalDeviceMemoryProperties2(d.Physical, &properties)
	return Budget{allocated, uint64(driver.HeapUsage[heap]) >> 20, uint64(driver.HeapBudget[heap]) >> 20}
}

// FreeMB is the video memory that may yet be allocated.
func (d *Device) FreeMB() int {
	b := d.Budget()
	free := int(b.Limit) - int(max(b.Used, b.Allocated))
	if d.memoryMB > 0 {
		free = min(free, d.memoryMB-int(b.Allocated))
	}
	return max(free, 0)
}

// Objects counts the Vulkan objects that the device's scopes hold.
func (d *Device) Objects() int { return int(d.objects.Load()) }

// Bytes is the memory that a scope holds.
func (s *Scope) Bytes() (total int) {
	for _, b := range s.blocks {
		total += int(b.size)
	}
	return total
}

// checkRoom refuses a block that would overfill its heap. A driver that shares the
// machine's memory may grant it, and leave the system to kill the process when it is used.
func (d *Device) checkRoom(b *block) error {
	heap := d.memory.MemoryTypes[b.memoryType].HeapIndex
	held, size := uint64(d.allocated[heap].Load()), uint64(d.memory.MemoryHeaps[heap].Size)
	if held+b.size > size {
		return fmt.Errorf("needs %d MB on top of the %d MB in use, and %s has %d MB", b.size>>20, held>>20, d.Name, size>>20)
	}
	return nil
}

// account counts a block against its heap until the scope is released.
func (s *Scope) account(b *block) {
	total := &s.Device.allocated[s.Device.memory.MemoryTypes[b.memoryType].HeapIndex]
	total.Add(int64(b.size))
	s.Defer(func() { total.Add(-int64(b.size)) })
}
