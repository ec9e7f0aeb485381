package renderer

import (
	"image"
	"math"
	"slices"
	"sync"
	"time"

	"vrrender/internal/gpu"
)

// A frame is in one of these phases, by whether it had work to do on the light.
const (
	phaseSettling = iota
	phaseSettled
	phases
)

func (r *Renderer) phase() int {
	if r.Settled() {
		return phaseSettled
	}
	return phaseSettling
}

// Recorder keeps what recent frames cost. After its first frame it allocates nothing.
type Recorder struct {
	// WarmUp is how many frames the times leave out, if the run is longer than that.
	WarmUp int

	lock     sync.Mutex
	device   string
	size     image.Point
	charged  time.Duration
	cpu, gpu [phases]series
	passes   map[string]*[phases]series
	latest   []gpu.PassMeasurements
}

func (r *Recorder) submitted(device string, size image.Point, phase int, cpu time.Duration) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.device, r.size = device, size
	r.cpu[phase].add(r.charged + cpu)
	r.charged = 0
}

// Charge adds work that was done outside the renderer to the coming frame's CPU time. A nil recorder ignores it.
func (r *Recorder) Charge(cpu time.Duration) {
	if r != nil {
		r.charged += cpu
	}
}

func (r *Recorder) measured(m *gpu.Measurements) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.passes == nil {
		r.passes = map[string]*[phases]series{}
	}
	r.gpu[m.Tag].add(m.Time)
	r.latest = r.latest[:0]
	for _, pass := range m.Passes { // a pass that runs twice counts as one
		if n := slices.IndexFunc(r.latest, func(p gpu.PassMeasurements) bool { return p.Name == pass.Name }); n >= 0 {
			sum := &r.latest[n]
			sum.Time, sum.Fragments, sum.Samples = sum.Time+pass.Time, sum.Fragments+pass.Fragments, sum.Samples+pass.Samples
			sum.ViewMask |= pass.ViewMask
		} else {
			r.latest = append(r.latest, pass)
		}
	}
	for _, pass := range r.latest {
		if r.passes[pass.Name] == nil {
			r.passes[pass.Name] = &[phases]series{}
		}
		r.passes[pass.Name][m.Tag].add(pass.Time)
	}
}

// spread is of the settled frames, if there are any. Those before them count toward the warm-up.
func (r *Recorder) spread(times *[phases]series) Spread {
	if times[phaseSettled].count == 0 {
		return times[phaseSettling].spread(r.WarmUp)
	}
	return times[phaseSettled].spread(max(r.WarmUp-times[phaseSettling].count, 0))
}

// Recorded sums up the frames that it has heard of. Any goroutine may ask, at any time.
func (r *Recorder) Recorded() Recorded {
	r.lock.Lock()
	defer r.lock.Unlock()
	s := Recorded{
		Device: r.device, EyeWidth: r.size.X, EyeHeight: r.size.Y,
		Frames: r.cpu[phaseSettling].count + r.cpu[phaseSettled].count, GPU: r.spread(&r.gpu), CPU: r.spread(&r.cpu),
	}
	if times := &r.gpu[phaseSettling]; times.count > 0 {
		s.SettlingGPU = new(times.spread(0))
	}
	for _, p := range r.latest {
		stage := "compute"
		if p.ViewMask != 0 {
			stage = "raster"
		}
		s.Passes = append(s.Passes, PassStatistics{p.Name, stage, p.ViewMask, r.spread(r.passes[p.Name]).Median, p.Fragments, p.Samples})
	}
	return s
}

// series holds the latest times: about three minutes of them in a headset.
type series struct {
	times [1 << 14]time.Duration
	count int
}

func (s *series) add(t time.Duration) {
	s.times[s.count%len(s.times)] = t
	s.count++
}

func (s *series) spread(warmUp int) Spread {
	if s.count == 0 {
		return Spread{}
	}
	if warmUp >= s.count {
		warmUp = 0
	}
	var times []float64
	for n := max(warmUp, s.count-len(s.times)); n < s.count; n++ {
		times = append(times, Milliseconds(s.times[n%len(s.times)]))
	}
	slices.Sort(times)
	rank := func(share float64) float64 { return times[int(math.Ceil(share*float64(len(times))))-1] }
	return Spread{Median: rank(0.5), P99: rank(0.99), Max: rank(1)}
}
