package gpu

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func openScope(t *testing.T) (*Scope, *Validation, *strings.Builder) {
	t.Helper()
	log := &strings.Builder{}
	validation := &Validation{Log: log}
	device, err := Open(Options{Validation: validation})
	if err != nil {
		t.Fatal(err)
	}
	scope := device.NewScope()
	t.Cleanup(func() {
		scope.Release()
		device.Close()
	})
	return scope, validation, log
}

func copying(from, to *Buffer, recorded *int) Pass {
	return Pass{Name: "copy", Uses: []Use{{from, CopyFrom}, {to, CopyTo}}, Steps: []Step{{Record: func(c *Commands) {
		*recorded++
		c.CopyBuffer(from, to, 0, 16)
	}}}}
}

// This proves that the layer is live, which every other test's silence rests on.
func TestValidationFindsAnUndeclaredWrite(t *testing.T) {
	s, validation, log := openScope(t)
	a, b := s.Buffer("a", 16, 0, OnDevice), s.Buffer("b", 16, 0, OnDevice)
	s.Run(Zeroing("zero", a, 16), copying(a, b, new(int)))
	if s.Err() != nil || validation.Errors() != 0 {
		t.Fatalf("declared passes gave %v %s", s.Err(), log)
	}
	secret := Zeroing("zero", a, 16)
	secret.Uses = nil
	s.Run(copying(a, b, new(int)), secret)
	if validation.Errors() == 0 || !strings.Contains(log.String(), "WRITE_AFTER_READ") {
		t.Errorf("the hazard went unreported: %s", log)
	}
}

func TestAShaderMayUseOnlyWhatItsPassDeclares(t *testing.T) {
	s, _, _ := openScope(t)
	reads := Bindings{"frame": s.Buffer("frame", 16, UniformBuffer, OnDevice)}
	s.Run(Pass{Name: "forgetful", Steps: []Step{{Pipeline: Pipeline{Compute: "expose.comp"}}}, Reads: reads})
	if err := s.Err(); err == nil || !strings.Contains(err.Error(), `expose.comp uses "exposure"`) {
		t.Errorf("got %v", err)
	}
}

func TestFramesAreReplayedUntilTheirKeyChanges(t *testing.T) {
	s, validation, log := openScope(t)
	stream := NewStream[uint32](s, "stream", 4, 0)
	even, odd := s.Buffer("even", 16, 0, OnDevice), s.Buffer("odd", 16, 0, OnDevice)
	recorded, frame := 0, uint32(0)
	pass := copying(stream.Buffer, even, &recorded)
	pass.When = func() bool { return frame != 40 }
	s.Device.validated = false // or each replay would be recorded too
	q := s.Sequence([]Pass{pass}, false)
	for frame = 1; frame <= 40 && s.err == nil; frame++ {
		s.fail("wait", q.Wait())
		*even, *odd = *odd, *even
		copy(stream.Write(4), []uint32{frame, 0, 0, frame})
		s.fail("submit", q.Submit(Target{}))
	}
	for buffer, want := range map[*Buffer]uint32{even: 38, odd: 39} {
		if got, err := DownloadBuffer[uint32](s.Device, buffer); err != nil || !slices.Equal(got, []uint32{want, 0, 0, want}) {
			t.Errorf("got %v and %v, want frame %d's values", got, err, want)
		}
	}
	if s.err != nil || validation.Errors() != 0 || recorded > 2*FramesInFlight {
		t.Errorf("recorded %d times in 40 frames: %v %s", recorded, s.err, log)
	}
}

func TestNoFrameWaitsForTheOneBeforeIt(t *testing.T) {
	s, _, _ := openScope(t)
	q := s.Sequence([]Pass{Zeroing("zero", s.Buffer("b", 16, StorageBuffer, OnDevice), 16)}, false)
	finished := 0
	q.Measured = func(*Measurements) { finished++ }
	for submitted := range 6 {
		s.fail("wait", q.Wait())
		if want := max(submitted-1, 0); finished != want || s.err != nil {
			t.Fatalf("with %d submitted it had waited for %d, want %d: %v", submitted, finished, want, s.err)
		}
		s.fail("submit", q.Submit(Target{}))
	}
}

func TestAConstantThatNoShaderDeclaresIsRefused(t *testing.T) {
	s, _, _ := openScope(t)
	s.Run(Pass{
		Name:    "misspelt",
		Colours: []Attachment{{Image: s.Image(ImageSpec{Size: image.Pt(1, 1), Layers: 1, Format: RGBA8, Usage: ColourAttachment})}},
		Steps:   []Step{{Pipeline: Pipeline{Vertex: "fullscreen.vert", Fragment: "black.frag", Constants: Constants{"CUT_OUT": 1}}}},
	})
	if err := s.Err(); err == nil || !strings.Contains(err.Error(), `no shader declares the constants ["CUT_OUT"]`) {
		t.Errorf("got %v", err)
	}
}

func TestAStaleReplayIsFound(t *testing.T) {
	s, _, _ := openScope(t)
	b, size := s.Buffer("b", 16, 0, OnDevice), 16
	q := s.Sequence([]Pass{{Name: "fickle", Uses: []Use{{b, CopyTo}}, Steps: []Step{{Record: func(c *Commands) { c.zero(b, size) }}}}}, false)
	run := func() (err error) {
		for n := 0; n < 3*FramesInFlight && err == nil; n++ {
			err = cmp.Or(q.Wait(), q.Submit(Target{}))
		}
		return err
	}
	s.fail("first", run())
	size = 8
	q.Invalidate()
	s.fail("invalidated", run())
	size = 4
	if err := run(); s.err != nil || err == nil || !strings.Contains(err.Error(), `"fickle" has changed its commands`) {
		t.Errorf("got %v, and then %v", s.err, err)
	}
}

func TestAStreamWritesAnyPartOfABuffer(t *testing.T) {
	s, validation, log := openScope(t)
	want := make([]uint32, 100_000)
	b := s.Buffer("table", SizeOf[uint32](len(want)), 0, OnDevice)
	s.Run(Zeroing("zero", b, b.size))
	stream, random := StreamInto[uint32](s, b), rand.New(rand.NewPCG(1, 2))
	q := s.Sequence(nil, false)
	for frame := range uint32(16) {
		s.fail("wait", q.Wait())
		first, count := random.IntN(len(want)/2), random.IntN(1<<frame)
		copy(want[first:], slices.Repeat([]uint32{frame}, count))
		copy(stream.WriteAt(first, count), want[first:])
		s.fail("submit", q.Submit(Target{}))
	}
	if got, err := DownloadBuffer[uint32](s.Device, b); cmp.Or(err, s.err) != nil || validation.Errors() > 0 || !slices.Equal(got, want) {
		t.Errorf("the buffer is not as it was written: %v %s", cmp.Or(err, s.err), log)
	}
}
