package gpu

import (
	"cmp"
	"slices"

	"vrrender/internal/native/vk"
)

// transient is an image that aliases its memory with those whose passes all come before or after its own.
type transient struct {
	// parts are the whole image and then its layers and levels, which have no views until it has memory.
	parts []*Image
	needs vk.MemoryRequirements
	// It lives from the first pass that uses it to the last, at an offset in the shared memory.
	first, last int
	offset      uint64
}

// overwritten is the past of an image whose memory any earlier command may have used.
var overwritten = history{write: Access{stages: vk.PipelineStage2AllCommandsBit, access: vk.Access2MemoryWriteBit}}

// Transient declares an image whose content is undefined at the start of each frame, and after its last use in one, unless no
// other such image is first used later. It gets its memory from the scope's one [Scope.Sequence].
func (s *Scope) Transient(spec ImageSpec) *Image {
	handle, needs := s.unboundImage(spec)
	whole := wholeImage(handle, spec)
	s.unplaced = append(s.unplaced, &transient{parts: []*Image{&whole}, needs: needs})
	return &whole
}

// transientOf returns the one still without memory that a resource is a part of, or nil.
func (s *Scope) transientOf(r Resource) *transient {
	for _, t := range s.unplaced {
		if t.parts[0].history == r.past() {
			return t
		}
	}
	return nil
}

// placeTransients gives each its memory, by when some passes use it, and returns their histories.
func (s *Scope) placeTransients(passes []Pass) (histories []*history) {
	if s.err != nil || len(s.unplaced) == 0 {
		return nil
	}
	for n := len(passes) - 1; n >= 0; n-- {
		for _, use := range passes[n].uses() {
			if t := s.transientOf(use.Resource); t != nil {
				t.first, t.last = n, max(t.last, n)
			}
		}
	}
	const name = "transient images"
	all := s.unplaced
	s.unplaced = nil
	block, start := s.allocate(name, pack(all), OnDevice)
	for _, t := range all {
		whole := t.parts[0]
		if s.err != nil || s.fail(name, vk.BindImageMemory(s.Device.Handle, whole.handle, block.memory, vk.DeviceSize(start+t.offset))) {
			return nil
		}
		for _, part := range t.parts {
			*part = *s.withViews(*part)
		}
		histories = append(histories, whole.history)
	}
	return histories
}

// pack puts each image, the largest first, at the lowest offset that is free all through its life. It returns the memory that they need together.
func pack(images []*transient) vk.MemoryRequirements {
	slices.SortStableFunc(images, func(a, b *transient) int { return cmp.Compare(b.needs.Size, a.needs.Size) })
	whole := vk.MemoryRequirements{MemoryTypeBits: ^uint32(0)}
	for n, t := range images {
		alignment, size := uint64(t.needs.Alignment), uint64(t.needs.Size)
		collides := func(other *transient) bool {
			return other.first <= t.last && t.first <= other.last && other.offset < t.offset+size && t.offset < other.offset+uint64(other.needs.Size)
		}
		for at := slices.IndexFunc(images[:n], collides); at >= 0; at = slices.IndexFunc(images[:n], collides) {
			t.offset = (images[at].offset + uint64(images[at].needs.Size) + alignment - 1) / alignment * alignment
		}
		whole.Size, whole.Alignment = max(whole.Size, vk.DeviceSize(t.offset+size)), max(whole.Alignment, t.needs.Alignment)
		whole.MemoryTypeBits &= t.needs.MemoryTypeBits
	}
	return whole
}
