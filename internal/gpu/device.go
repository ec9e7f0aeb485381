// Package gpu is a small layer over Vulkan.
//
// A [Device] is opened once. Everything made on it belongs to a [Scope] and is
// released with it. A frame is a list of [Pass] values, each of which declares
// what it reads and writes; a [Sequence] derives the pipelines, barriers, debug
// labels and timers from those declarations and runs them with frames in flight.
//
// A process has one open device at a time.
package gpu

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"vrrender/internal/native/vk"
	"vrrender/shaders"
)

// Forever is a time limit that is never reached. A lost device ends any wait.
const Forever = time.Duration(math.MaxInt64)

// ErrDeviceLost is wrapped by the errors of a device whose driver has reset or gone.
var ErrDeviceLost error = vk.ErrorDeviceLost

// Options say how to open a device. The zero value opens the best one, with no display.
type Options struct {
	// Choice is a device's number or a part of its name.
	Choice string
	// Validation, if set, turns the validation layer on and hears from it.
	Validation *Validation
	// PipelineFolder, unless empty, is where compiled pipelines are kept between runs.
	PipelineFolder string
	// MemoryMB, unless zero, has scenes fitted as if the device had no more video memory.
	MemoryMB int
	// Shaders stand in for the built-in ones.
	Shaders shaders.Set
	// SerialCompile compiles one pipeline at a time, so that a driver's reports on them stay apart.
	SerialCompile bool

	// A display adds what it needs, and an OpenXR runtime takes over the steps that it must.
	InstanceExtensions []string
	DeviceExtensions   []string
	CreateInstance     func(*vk.InstanceCreateInfo) (vk.Instance, error)
	RequiredDevice     func(vk.Instance) (vk.PhysicalDevice, error)
	CreateDevice       func(vk.PhysicalDevice, *vk.DeviceCreateInfo) (vk.Device, error)
}

// Device is an open GPU with one queue.
type Device struct {
	Adapter
	Instance *Instance
	Handle   vk.Device
	Queue    vk.Queue
	// QueueLock guards every call that may use the queue. It is never held while waiting.
	QueueLock sync.Mutex

	validated bool
	memoryMB  int

	// cacheLock guards what scopes on any goroutine share.
	cacheLock sync.Mutex
	permanent *Scope
	pipelines pipelineCache
	samplers  map[Sampler]vk.Sampler
	allocated [vk.MaxMemoryHeaps]atomic.Int64 // bytes
	objects   atomic.Int64

	// Each submission raises the timeline by one.
	timeline   vk.Semaphore
	submitted  uint64
	submission submission
}

// Open creates an instance and a device.
func Open(options Options) (*Device, error) {
	instance, err := NewInstance(options)
	if err != nil {
		return nil, err
	}
	d := &Device{Instance: instance, validated: options.Validation != nil, memoryMB: options.MemoryMB, samplers: map[Sampler]vk.Sampler{}}
	if err := d.open(options); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Device) open(options Options) (err error) {
	if d.Adapter, err = d.Instance.choose(options); err != nil {
		return err
	}
	priority := float32(1)
	// A runtime may list more than it uses, and a headset can do without its mirror.
	extensions := slices.DeleteFunc(distinct(d.extensions, options.DeviceExtensions), func(name string) bool { return !d.offers(name) })
	info := &vk.DeviceCreateInfo{
		QueueCreateInfoCount:  1,
		QueueCreateInfos:      &vk.DeviceQueueCreateInfo{QueueFamilyIndex: d.QueueFamily, QueueCount: 1, QueuePriorities: &priority},
		EnabledExtensionCount: vk.Len(extensions),
		EnabledExtensionNames: vk.CStrings(extensions),
	}
	d.enabled.enableIn(info, d.HasShadingRate())
	create := options.CreateDevice
	if create == nil {
		create = vk.CreateDevice
	}
	if d.Handle, err = create(d.Physical, info); err != nil {
		return fmt.Errorf("cannot open %s: %w", d.Name, err)
	}
	vk.LoadDevice(d.Handle)
	d.Queue = vk.GetDeviceQueue(d.Handle, d.QueueFamily, 0)

	d.permanent = d.NewScope()
	d.timeline = d.permanent.semaphore("timeline", vk.SemaphoreTypeTimeline)
	d.pipelines.init(d.permanent, options)
	if err := d.permanent.Err(); err != nil || !d.HasShadingRate() {
		return err
	}
	return d.measureRates()
}

// Close destroys the device. Release its scopes first.
func (d *Device) Close() {
	if d.Handle != 0 {
		d.permanent.Release()
		vk.DestroyDevice(d.Handle)
	}
	d.Instance.Close()
}

// Handoff holds the semaphores, if any, that order a submission with a display.
type Handoff struct {
	Wait, Signal vk.Semaphore
}

// submission lives in the device so that submitting allocates nothing.
type submission struct {
	info     [1]vk.SubmitInfo2
	commands vk.CommandBufferSubmitInfo
	wait     vk.SemaphoreSubmitInfo
	signal   [2]vk.SemaphoreSubmitInfo
}

func (d *Device) submit(c *Commands, handoff Handoff) error {
	d.QueueLock.Lock()
	defer d.QueueLock.Unlock()
	s := &d.submission
	s.commands.CommandBuffer = c.handle
	s.signal[0] = vk.SemaphoreSubmitInfo{Semaphore: d.timeline, Value: d.submitted + 1, StageMask: vk.PipelineStage2AllCommandsBit}
	s.signal[1] = vk.SemaphoreSubmitInfo{Semaphore: handoff.Signal, StageMask: vk.PipelineStage2AllCommandsBit}
	s.wait = vk.SemaphoreSubmitInfo{Semaphore: handoff.Wait, StageMask: vk.PipelineStage2ColorAttachmentOutputBit}
	s.info[0] = vk.SubmitInfo2{
		CommandBufferInfoCount: 1, CommandBufferInfos: &s.commands,
		SignalSemaphoreInfoCount: 1, SignalSemaphoreInfos: &s.signal[0],
		WaitSemaphoreInfos: &s.wait,
	}
	if handoff.Wait != 0 {
		s.info[0].WaitSemaphoreInfoCount++
	}
	if handoff.Signal != 0 {
		s.info[0].SignalSemaphoreInfoCount++
	}
	if err := vk.QueueSubmit2(d.Queue, s.info[:], 0); err != nil {
		return err
	}
	d.submitted++
	c.finishesAt = d.submitted
	return nil
}

// WaitIdle returns when everything that was submitted has run.
func (d *Device) WaitIdle() error {
	d.QueueLock.Lock()
	last := d.submitted
	d.QueueLock.Unlock()
	_, err := d.wait(&vk.SemaphoreWaitInfo{}, &last, Forever)
	return err
}

// WaitQueue is [Device.WaitIdle] that also covers what others have queued: presents, and a runtime's work.
func (d *Device) WaitQueue() error {
	// The long wait comes first, as the one that covers the rest needs the lock.
	if err := d.WaitIdle(); err != nil {
		return err
	}
	d.QueueLock.Lock()
	defer d.QueueLock.Unlock()
	return vk.QueueWaitIdle(d.Queue)
}

func (d *Device) wait(info *vk.SemaphoreWaitInfo, value *uint64, limit time.Duration) (reached bool, err error) {
	*info = vk.SemaphoreWaitInfo{SemaphoreCount: 1, Semaphores: &d.timeline, Values: value}
	result, err := vk.WaitSemaphores(d.Handle, info, uint64(limit))
	return result == vk.Success, err
}
