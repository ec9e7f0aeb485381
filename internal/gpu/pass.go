package gpu

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"vrrender/internal/native/vk"
)

// Pass declares one stage of a frame. With an attachment it draws, once for all
// of the attachment's layers; without one it computes or copies.
type Pass struct {
	// Name labels it in captures and statistics. Neighbours may share a name, and then count as one.
	Name string

	// Reads and Writes bind resources to its shaders. What is written may be read too.
	Reads, Writes Bindings
	Textures      *Textures
	// Uses lists what it touches in any other way.
	Uses []Use

	Colours []Attachment
	Depth   Attachment
	// Rates, if set, lowers the shading rate.
	Rates *Image
	// Area, if set, gives the size to draw at, from the top left of the attachments.
	Area func() image.Point

	Steps []Step
	// When, if set, says each frame whether the pass has work to do.
	When func() bool
}

// Bindings maps a variable's name in GLSL to its resource.
type Bindings map[string]Resource

// With returns both sets of bindings.
func (b Bindings) With(more Bindings) Bindings { return union(b, more) }

func union[Map ~map[string]Value, Value any](some, more Map) Map {
	all := Map{}
	maps.Copy(all, some)
	maps.Copy(all, more)
	return all
}

// Use pairs a resource with an access.
type Use struct {
	Resource Resource
	Access   Access
}

// Attachment is an image that a pass draws into.
type Attachment struct {
	Image  *Image
	LoadOp LoadOp
}

// LoadOp says what a pass does with an attachment's content.
type LoadOp uint8

// The load ops.
const (
	// Load draws over it.
	Load LoadOp = iota
	// Clear sets it to zero: black, infinitely far, and unmasked.
	Clear
	// DontCare leaves the pixels that are not drawn undefined.
	DontCare
	// ReadOnly tests against depth and stencil without writing, so shaders may read them too.
	ReadOnly
)

// Step is a pipeline, if there is one, and the commands to run with it. A sequence
// replays what it has recorded, so Record must do the same until [Sequence.Invalidate].
type Step struct {
	Pipeline Pipeline
	Record   func(*Commands)
}

// Only returns the pass, to run in some frames alone.
func (p Pass) Only(when func() bool) Pass {
	p.When = when
	return p
}

// Alongside returns one pass with the steps of two that compute. No barrier parts them, so a device may run both at once, and neither may read what the other writes.
func (p Pass) Alongside(other Pass) Pass {
	p.Reads, p.Writes, p.Steps = p.Reads.With(other.Reads), p.Writes.With(other.Writes), slices.Concat(p.Steps, other.Steps)
	p.Textures = cmp.Or(p.Textures, other.Textures)
	return p
}

// ViewMask has a bit for each layer that the pass draws to.
func (p *Pass) ViewMask() uint32 {
	if target := p.target(); target != nil {
		return 1<<target.Layers - 1
	}
	return 0
}

func (p *Pass) target() *Image {
	if len(p.Colours) > 0 {
		return p.Colours[0].Image
	}
	return p.Depth.Image
}

// binding is a resource with the number that the pass gives it.
type binding struct {
	name     string
	resource Resource
	write    bool
}

func (p *Pass) bindings() []binding {
	var list []binding
	all := p.Reads.With(p.Writes)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		list = append(list, binding{name, all[name], p.Writes[name] != nil})
	}
	return list
}

// uses is everything that the declaration touches.
func (p *Pass) uses() []Use {
	list := slices.Clone(p.Uses)
	stages := vk.PipelineStage2ComputeShaderBit
	if p.target() != nil {
		stages = vk.PipelineStage2VertexShaderBit | vk.PipelineStage2FragmentShaderBit
	}
	for _, b := range p.bindings() {
		d := b.resource.descriptor(b.write)
		list = append(list, Use{b.resource, Access{stages, d.access, d.image.ImageLayout}})
	}
	for _, colour := range p.Colours {
		list = append(list, Use{colour.Image, colourTarget})
	}
	if p.Rates != nil {
		list = append(list, Use{p.Rates, rateSource})
	}
	if p.Depth.Image != nil {
		list = append(list, Use{p.Depth.Image, p.Depth.depthAccess()})
	}
	return merged(list)
}

func (a Attachment) depthAccess() Access {
	if a.LoadOp == ReadOnly {
		return depthTest
	}
	return depthTarget
}

// merged gives each resource one use, since barriers in one command have no order.
func merged(uses []Use) []Use {
	var list []Use
	for _, use := range uses {
		if n := slices.IndexFunc(list, func(u Use) bool { return u.Resource == use.Resource }); n >= 0 {
			list[n].Access.stages |= use.Access.stages
			list[n].Access.access |= use.Access.access
		} else {
			list = append(list, use)
		}
	}
	return list
}
