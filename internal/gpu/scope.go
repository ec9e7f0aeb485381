package gpu

import (
	"cmp"
	"fmt"
	"slices"

	"vrrender/internal/native/vk"
)

// Scope owns objects that live and die together.
//
// Its constructors return no error. After the first failure they do nothing,
// and Err reports it, so a run of them is checked once at its end.
type Scope struct {
	Device *Device

	err      error
	releases []func()
	blocks   []*block
	streams  []*stream
	unplaced []*transient
}

// NewScope returns an empty scope.
func (d *Device) NewScope() *Scope { return &Scope{Device: d} }

// Err is the first failure in the scope.
func (s *Scope) Err() error { return s.err }

// Require makes the failure of a scope whose objects this one uses its own.
func (s *Scope) Require(other *Scope) { s.err = cmp.Or(s.err, other.err) }

// Release waits for the GPU, and destroys everything in the scope, last first.
func (s *Scope) Release() {
	if s.Device.timeline != 0 {
		_ = s.Device.WaitIdle() // it fails only on a lost device, whose objects may be destroyed at once
	}
	s.destroy()
}

// Defer adds a function for Release to call.
func (s *Scope) Defer(release func()) { s.releases = append(s.releases, release) }

func (s *Scope) destroy() {
	for _, release := range slices.Backward(s.releases) {
		release()
	}
	*s = Scope{Device: s.Device}
}

// fail keeps the first error, and reports whether there has been one.
func (s *Scope) fail(name string, err error) bool {
	if s.err == nil && err != nil {
		s.err = fmt.Errorf("%s: %w", name, err)
	}
	return s.err != nil
}

type handle interface{ ~uint64 | ~uintptr }

// create makes a Vulkan object, names it for debuggers, and gives it to the scope.
func create[Info any, H handle](s *Scope, name string, kind vk.ObjectType, info *Info,
	construct func(vk.Device, *Info) (H, error), destroy func(vk.Device, H),
) H {
	if s.err != nil {
		return 0
	}
	object, err := construct(s.Device.Handle, info)
	if s.fail(name, err) {
		return 0
	}
	s.Device.objects.Add(1)
	s.Defer(func() {
		destroy(s.Device.Handle, object)
		s.Device.objects.Add(-1)
	})
	s.label(name, kind, uint64(object))
	return object
}

func (s *Scope) label(name string, kind vk.ObjectType, object uint64) {
	s.fail(name, vk.SetDebugUtilsObjectNameEXT(s.Device.Handle, &vk.DebugUtilsObjectNameInfoEXT{
		ObjectType: kind, ObjectHandle: object, ObjectName: vk.CString(name),
	}))
}

// Fence returns an unsignalled fence, by which the CPU can wait for a window's image.
func (s *Scope) Fence(name string) vk.Fence {
	return create(s, name, vk.ObjectTypeFence, &vk.FenceCreateInfo{}, vk.CreateFence, vk.DestroyFence)
}

// Semaphore returns a binary semaphore, for a [Handoff].
func (s *Scope) Semaphore(name string) vk.Semaphore { return s.semaphore(name, vk.SemaphoreTypeBinary) }

func (s *Scope) semaphore(name string, kind vk.SemaphoreType) vk.Semaphore {
	info := &vk.SemaphoreCreateInfo{}
	info.Extend(&vk.SemaphoreTypeCreateInfo{SemaphoreType: kind})
	return create(s, name, vk.ObjectTypeSemaphore, info, vk.CreateSemaphore, vk.DestroySemaphore)
}
