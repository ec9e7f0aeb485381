package gpu

import (
	"slices"
	"time"

	"vrrender/internal/native/vk"
	"vrrender/shaders"
)

// Measurements is what one frame cost on the GPU.
type Measurements struct {
	Time   time.Duration
	Passes []PassMeasurements
	// Tag is what [Sequence.Tag] was given for the frame.
	Tag int
}

// Tag labels the coming frame, whose measurements arrive some frames later. Call it between Wait and Submit.
func (q *Sequence) Tag(tag int) { q.frames[q.next].meter.measurements.Tag = tag }

// PassMeasurements is what one pass cost, over all of its views.
type PassMeasurements struct {
	Name     string
	ViewMask uint32
	Time     time.Duration
	// Fragments counts shader invocations, and Samples the pixels that passed the depth and stencil tests.
	Fragments, Samples uint64
}

// Lavapipe fills a slot for each view even after a multiview pass has ended,
// and crashes if that runs past the pool, so every query has a slot to spare.
const slotsPerQuery = shaders.MaxViews

// meter holds the timestamp and statistics queries of one frame in flight. They sit between passes, never inside one.
type meter struct {
	owner                     *Device
	clock, fragments, samples vk.QueryPool
	results                   []uint64
	measurements              Measurements
}

func (s *Scope) meter(name string, passes []PassMeasurements, count bool) *meter {
	m := &meter{owner: s.Device, results: make([]uint64, (len(passes)+1)*slotsPerQuery)}
	m.measurements.Passes = slices.Clone(passes)
	pool := func(what string, kind vk.QueryType, statistics vk.QueryPipelineStatisticFlags) vk.QueryPool {
		return create(s, name+" "+what, vk.ObjectTypeQueryPool, &vk.QueryPoolCreateInfo{
			QueryType: kind, QueryCount: vk.Len(m.results), PipelineStatistics: statistics,
		}, vk.CreateQueryPool, vk.DestroyQueryPool)
	}
	m.clock = pool("timestamps", vk.QueryTypeTimestamp, 0)
	if count {
		m.fragments = pool("fragment counts", vk.QueryTypePipelineStatistics, vk.QueryPipelineStatisticFragmentShaderInvocationsBit)
		m.samples = pool("sample counts", vk.QueryTypeOcclusion, 0)
	}
	return m
}

func (m *meter) beginFrame(c *Commands) {
	for _, pool := range [...]vk.QueryPool{m.clock, m.fragments, m.samples} {
		if pool != 0 {
			vk.CmdResetQueryPool(c.handle, pool, 0, vk.Len(m.results))
		}
	}
	vk.CmdWriteTimestamp2(c.handle, vk.PipelineStage2AllCommandsBit, m.clock, 0)
}

func (m *meter) counts(pass int) bool {
	return m.fragments != 0 && m.measurements.Passes[pass].ViewMask != 0
}

func (m *meter) beginPass(c *Commands, pass int) {
	if m.counts(pass) {
		vk.CmdBeginQuery(c.handle, m.fragments, uint32(pass*slotsPerQuery), 0)
		vk.CmdBeginQuery(c.handle, m.samples, uint32(pass*slotsPerQuery), vk.QueryControlPreciseBit)
	}
}

func (m *meter) endPass(c *Commands, pass int) {
	if m.counts(pass) {
		vk.CmdEndQuery(c.handle, m.samples, uint32(pass*slotsPerQuery))
		vk.CmdEndQuery(c.handle, m.fragments, uint32(pass*slotsPerQuery))
	}
	vk.CmdWriteTimestamp2(c.handle, vk.PipelineStage2AllCommandsBit, m.clock, uint32((pass+1)*slotsPerQuery))
}

// report hands over the measurements of a finished frame.
func (m *meter) report(to func(*Measurements)) error {
	passes := m.measurements.Passes
	if err := m.read(m.clock); err != nil {
		return err
	}
	m.measurements.Time = m.between(0, len(passes))
	for n := range passes {
		passes[n].Time = m.between(n, n+1)
	}
	if err := m.read(m.fragments); err != nil {
		return err
	}
	for n := range passes {
		passes[n].Fragments = m.results[n*slotsPerQuery]
	}
	if err := m.read(m.samples); err != nil {
		return err
	}
	for n := range passes {
		passes[n].Samples = m.results[n*slotsPerQuery]
	}
	to(&m.measurements)
	return nil
}

// read fills results, with zero for the queries that were not made.
func (m *meter) read(pool vk.QueryPool) error {
	clear(m.results)
	if pool == 0 {
		return nil
	}
	_, err := vk.GetQueryPoolResults(m.owner.Handle, pool, 0, vk.Len(m.results), BytesOf(m.results), 8, vk.QueryResult64Bit)
	return err
}

func (m *meter) between(first, last int) time.Duration {
	ticks := (m.results[last*slotsPerQuery] - m.results[first*slotsPerQuery]) & (1<<m.owner.timestampBits - 1)
	return time.Duration(float64(ticks) * float64(m.owner.Limits.TimestampPeriod))
}
