package gpu

import (
	"fmt"
	"slices"

	"vrrender/internal/vk"
)

// FramesInFlight is how many frames the CPU may be ahead of the GPU.
const FramesInFlight = 2

// Target is a display's image for one frame.
type Target struct {
	Image *Image
	Handoff
	// Present leaves the image ready for a window. Otherwise it stays a colour attachment.
	Present bool
}

// Borrow makes output stand for the target's image, whose content is given up.
func (t Target) Borrow(output *Image) {
	*output = *t.Image
	*output.history = history{write: Access{stages: colourTarget.stages, access: vk.Access2ColorAttachmentWriteBit}}
}

// Sequence runs a list of passes, frame after frame.
type Sequence struct {
	groups  []group
	frames  [FramesInFlight]frameInFlight
	next    int
	streams []streamer
	copies  []streamCopy
	retired []retiredScope
	// Measured, if set, is called with each frame's measurements once the GPU has finished it.
	Measured func(*Measurements)
}

// group is the neighbouring passes of one name.
type group struct {
	label     vk.DebugUtilsLabelEXT
	recorders []*recorder
}

type frameInFlight struct {
	*Commands
	*meter
}

type streamCopy struct {
	from, to *Buffer
	size     int
}

type retiredScope struct {
	*Scope
	framesLeft int
}

// Sequence compiles passes. With count set, it counts fragments and samples as well as time.
func (s *Scope) Sequence(passes []Pass, count bool) *Sequence {
	q := &Sequence{streams: s.streams}
	if s.err != nil {
		return q
	}
	var measurements []PassMeasurements
	for n, pass := range passes {
		if n == 0 || pass.Name != passes[n-1].Name {
			q.groups = append(q.groups, group{label: vk.DebugUtilsLabelEXT{LabelName: vk.CString(pass.Name)}})
			measurements = append(measurements, PassMeasurements{Name: pass.Name})
		}
		last := len(q.groups) - 1
		q.groups[last].recorders = append(q.groups[last].recorders, s.Device.newRecorder(pass))
		measurements[last].ViewMask |= pass.ViewMask()
	}
	for n := range q.frames {
		name := fmt.Sprintf("frame in flight %d", n)
		q.frames[n] = frameInFlight{s.commands(name), s.meter(name, measurements, count && s.Device.HasCounters())}
	}
	for _, g := range q.groups {
		for _, r := range g.recorders {
			s.fail("pass "+r.Name, r.compiled())
		}
	}
	s.Defer(func() {
		for _, r := range q.retired {
			r.destroy()
		}
	})
	return q
}

// Wait returns when the oldest frame in flight has finished, which frees its place for the next.
func (q *Sequence) Wait() error {
	q.retired = slices.DeleteFunc(q.retired, func(r retiredScope) bool {
		if r.framesLeft == 0 {
			r.destroy()
		}
		return r.framesLeft == 0
	})
	return q.finish(q.frames[q.next])
}

// Drain waits for every frame in flight.
func (q *Sequence) Drain() error {
	for n := range FramesInFlight {
		if err := q.finish(q.frames[(q.next+n)%FramesInFlight]); err != nil {
			return err
		}
	}
	return nil
}

func (q *Sequence) finish(frame frameInFlight) error {
	if err := frame.wait(); err != nil {
		return err
	}
	if q.Measured == nil {
		return nil
	}
	return frame.report(q.Measured)
}

// Retire releases a scope once the frames that may be using it have finished.
// Call it between Wait and Submit.
func (q *Sequence) Retire(s *Scope) { q.retired = append(q.retired, retiredScope{s, FramesInFlight}) }

// Submit records a frame and hands it to the GPU. Wait comes first.
func (q *Sequence) Submit(target Target) error {
	frame := q.frames[q.next]
	q.next = (q.next + 1) % FramesInFlight
	for n := range q.retired {
		q.retired[n].framesLeft--
	}
	c := frame.Commands
	if err := c.begin(); err != nil {
		return err
	}
	frame.beginFrame(c)
	q.copyStreams(c)
	for n := range q.groups {
		g := &q.groups[n]
		vk.CmdBeginDebugUtilsLabelEXT(c.handle, &g.label)
		frame.beginPass(c, n)
		for _, r := range g.recorders {
			r.record(c)
		}
		frame.endPass(c, n)
		vk.CmdEndDebugUtilsLabelEXT(c.handle)
	}
	if target.Present {
		target.Image.prepare(&c.barriers, presentation)
	}
	return c.submit(target.Handoff)
}

func (q *Sequence) copyStreams(c *Commands) {
	q.copies = q.copies[:0]
	for _, stream := range q.streams {
		if from, to, size := stream.take(); size > 0 {
			to.prepare(&c.barriers, CopyTo)
			q.copies = append(q.copies, streamCopy{from, to, size})
		}
	}
	c.barriers.flush(c.handle)
	for _, pending := range q.copies {
		c.copyBuffer(pending.from, pending.to, 0, pending.size)
	}
}

// Run compiles passes and runs them once, to their end.
func (d *Device) Run(passes ...Pass) error {
	s := d.NewScope()
	defer s.Release()
	q := s.Sequence(passes, false)
	if s.err != nil {
		return s.err
	}
	if err := q.Submit(Target{}); err != nil {
		return err
	}
	return q.Drain()
}
