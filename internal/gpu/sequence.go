package gpu

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"vrrender/internal/native/vk"
)

// FramesInFlight is how many frames the CPU may be ahead of the GPU.
const FramesInFlight = 2

// Sequence runs a list of passes, frame after frame.
type Sequence struct {
	// Measured, if set, is called with each frame's measurements once the GPU has finished it.
	Measured func(*Measurements)

	recorders  []*recorder
	groups     []group
	resources  []Resource
	streams    []*stream
	transients []*history
	frames     [FramesInFlight]frameInFlight
	next       int
	now        recordingKey
	retired    []retiredScope
	// fresh, which only a validated device has, is recorded anew for each replay to be checked against.
	fresh *recording
}

// group is a run of recorders with one name.
type group struct {
	label      vk.DebugUtilsLabelEXT
	first, end int
}

type frameInFlight struct {
	meter      *meter
	recordings []recording
	submitted  *recording // nil once it has finished
}

type retiredScope struct {
	*Scope
	framesLeft int
}

func (s *Scope) recorders(passes []Pass) (list []*recorder) {
	if s.err != nil {
		return nil
	}
	for _, pass := range passes {
		list = append(list, s.Device.newRecorder(pass))
	}
	for _, r := range list {
		s.fail("pass "+r.Name, r.compiled())
	}
	return list
}

// Run compiles passes and runs them once, to their end.
func (s *Scope) Run(passes ...Pass) {
	recorders, c := s.recorders(passes), s.commands("passes that run once")
	if s.err == nil {
		s.fail(passes[0].Name, c.runAndWait(func() {
			for _, r := range recorders {
				r.record(c)
			}
		}))
	}
}

// Sequence compiles passes. With count set, it counts fragments and samples as well as time.
func (s *Scope) Sequence(passes []Pass, count bool) *Sequence {
	transients := s.placeTransients(passes)
	q := &Sequence{streams: s.streams, transients: transients, recorders: s.recorders(passes)}
	var measurements []PassMeasurements
	for n, r := range q.recorders {
		if n == 0 || r.Name != passes[n-1].Name {
			q.groups = append(q.groups, group{label: vk.DebugUtilsLabelEXT{LabelName: vk.CString(r.Name)}, first: n})
			measurements = append(measurements, PassMeasurements{Name: r.Name})
		}
		q.groups[len(q.groups)-1].end = n + 1
		measurements[len(measurements)-1].ViewMask |= r.ViewMask()
		for _, use := range r.uses {
			q.track(use.Resource)
		}
	}
	for _, stream := range q.streams {
		q.track(stream.pending.to)
	}
	blank := func() recordingKey { return newRecordingKey(len(q.resources), len(q.recorders), len(q.streams)) }
	q.now = blank()
	newRecording := func(name string) recording {
		return recording{Commands: s.commands(name), before: blank(), after: make([]history, len(q.resources)), digests: make([]uint64, len(q.recorders))}
	}
	if s.Device.validated {
		q.fresh = new(newRecording("check of replays"))
	}
	for n := range q.frames {
		name, frame := fmt.Sprintf("frame in flight %d", n), &q.frames[n]
		frame.meter = s.meter(name, measurements, count && s.Device.HasCounters())
		for range recordingsPerFrame {
			frame.recordings = append(frame.recordings, newRecording(name))
		}
	}
	s.Defer(func() {
		for _, r := range q.retired {
			r.destroy()
		}
	})
	return q
}

func (q *Sequence) track(r Resource) {
	if !slices.Contains(q.resources, r) {
		q.resources = append(q.resources, r)
	}
}

// Wait returns when the oldest frame in flight has finished, which frees its place for the next.
func (q *Sequence) Wait() error {
	q.retired = slices.DeleteFunc(q.retired, func(r retiredScope) bool {
		if r.framesLeft == 0 {
			r.destroy()
		}
		return r.framesLeft == 0
	})
	return q.finish(&q.frames[q.next])
}

// FreeWithin waits as Wait does, but no longer than a limit, and reports whether that was enough.
func (q *Sequence) FreeWithin(limit time.Duration) (bool, error) {
	oldest := q.frames[q.next].submitted
	if oldest == nil {
		return true, nil
	}
	return oldest.device.wait(&oldest.waitInfo, &oldest.finishesAt, limit)
}

// Drain waits for every frame in flight.
func (q *Sequence) Drain() error {
	for n := range FramesInFlight {
		if err := q.finish(&q.frames[(q.next+n)%FramesInFlight]); err != nil {
			return err
		}
	}
	return nil
}

func (q *Sequence) finish(frame *frameInFlight) error {
	submitted := frame.submitted
	if submitted == nil {
		return nil
	}
	frame.submitted = nil
	if err := submitted.wait(); err != nil || q.Measured == nil {
		return err
	}
	return frame.meter.report(q.Measured)
}

// Invalidate says that the steps would now record other commands.
func (q *Sequence) Invalidate() {
	for _, frame := range q.frames {
		for n := range frame.recordings {
			frame.recordings[n].valid = false
		}
	}
}

// Retire releases a scope that the steps no longer use, once the frames in flight
// have finished. Call it between Wait and Submit.
func (q *Sequence) Retire(s *Scope) {
	q.retired = append(q.retired, retiredScope{s, FramesInFlight})
	q.Invalidate()
}

// Submit hands a frame to the GPU. Wait comes first.
func (q *Sequence) Submit(target Target) error {
	frame := &q.frames[q.next]
	q.next = (q.next + 1) % FramesInFlight
	for n := range q.retired {
		q.retired[n].framesLeft--
	}
	if err := q.observe(target); err != nil {
		return err
	}
	r, suits := find(frame.recordings, &q.now)
	var err error
	switch {
	case !suits:
		err = q.record(r, frame.meter, target)
	case q.fresh != nil:
		err = q.check(r, frame.meter, target)
	default:
		r.replay()
	}
	if err != nil {
		return err
	}
	frame.submitted = r
	return r.device.submit(r.Commands, target.Handoff)
}

func (q *Sequence) observe(target Target) (err error) {
	for _, past := range q.transients {
		*past = overwritten
	}
	for n, resource := range q.resources {
		q.now.resources[n] = resourceState{resource.past(), *resource.past()}
	}
	for n, r := range q.recorders {
		q.now.running[n] = r.When == nil || r.When()
	}
	for n, stream := range q.streams {
		if q.now.copies[n], err = stream.take(); err != nil {
			return err
		}
	}
	q.now.present = target.Present
	return nil
}

// check moves the histories on as a replay does, and fails if the replay is not what the passes would now record.
func (q *Sequence) check(replayed *recording, m *meter, target Target) error {
	if err := q.record(q.fresh, m, target); err != nil {
		return err
	}
	for n, r := range q.recorders {
		if q.now.running[n] && q.fresh.digests[n] != replayed.digests[n] {
			return fmt.Errorf("the pass %q has changed its commands without invalidating their recording", r.Name)
		}
	}
	if !slices.Equal(q.fresh.after, replayed.after) {
		return errors.New("a replayed frame leaves its resources in another state than a fresh one")
	}
	return nil
}

func (q *Sequence) record(into *recording, m *meter, target Target) error {
	c := into.Commands
	into.valid = false
	if err := c.begin(); err != nil {
		return err
	}
	m.beginFrame(c)
	for _, pending := range q.now.copies {
		if pending.size > 0 {
			pending.to.prepare(&c.barriers, CopyTo)
		}
	}
	c.barriers.flush(c.handle)
	for _, pending := range q.now.copies {
		if pending.size > 0 {
			c.CopyBuffer(pending.from, pending.to, pending.offset, pending.size)
		}
	}
	for n := range q.groups {
		g := &q.groups[n]
		vk.CmdBeginDebugUtilsLabelEXT(c.handle, &g.label)
		m.beginPass(c, n)
		for p := g.first; p < g.end; p++ {
			if q.now.running[p] {
				c.digest.SetSeed(digestSeed)
				q.recorders[p].record(c)
				into.digests[p] = c.digest.Sum64()
			}
		}
		m.endPass(c, n)
		vk.CmdEndDebugUtilsLabelEXT(c.handle)
	}
	if target.Present {
		target.Image.prepare(&c.barriers, presentation)
	}
	into.keep(&q.now)
	return c.end()
}
