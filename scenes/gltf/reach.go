package gltf

import (
	"math"

	"vrrender/visibility"
)

// reach is what a node's world transform stays within, however its rotations and its ancestors' fall.
type reach struct {
	origins visibility.Box
	stretch float64
	// flips says that it may mirror at some times and not at others.
	flips bool
	// weights has the least and the greatest of each weight, if any changes.
	weights [][2]float32
}

// measure finds the node's reach from its parent's.
func (n *node) measure() {
	if n.morphs != nil {
		n.reach.weights = make([][2]float32, len(n.weights))
		for i, weight := range n.weights {
			n.reach.weights[i] = [2]float32{weight, weight}
		}
	}
	for _, t := range n.morphs {
		for i := range t.width {
			low, high := t.limits(i)
			limits := &n.reach.weights[int(t.weight.value)+i]
			limits[0], limits[1] = min(limits[0], float32(low)), max(limits[1], float32(high))
		}
	}
	if n.clock == nil {
		n.reach.origins, n.reach.stretch = visibility.BoxAround(narrow(n.world).Col(3).Vec3()), stretch(n.world)
		return
	}
	translations, scale := visibility.BoxAround(narrow(n.local).Col(3).Vec3()), stretch(n.local)
	n.reach.flips = n.parent.reach.flips
	for axis := range 3 {
		if t := n.tracks[translationPath]; t != nil {
			low, high := t.limits(axis)
			translations.Min[axis], translations.Max[axis] = float32(low), float32(high)
		}
		if t := n.tracks[scalePath]; t != nil {
			low, high := t.limits(axis)
			scale, n.reach.flips = max(scale, -low, high), n.reach.flips || low < 0
		}
	}
	n.reach.origins, n.reach.stretch = n.parent.carry(translations), n.parent.reach.stretch*scale
}

// carry returns a box around everywhere that the node takes a box within it.
func (n *node) carry(box visibility.Box) visibility.Box {
	if n.clock == nil {
		return box.Transformed(narrow(n.world))
	}
	return widened(n.reach.origins, float32(n.reach.stretch*float64(farthest(box))))
}

// staysInRange reports whether the anchor's transform is always within the limit.
func (a *anchor) staysInRange() bool {
	origin := visibility.BoxAround(narrow(a.offset).Col(3).Vec3())
	return a.node.reach.stretch*stretch(a.offset) <= maxMagnitude && boxInRange(a.node.carry(origin))
}

// reach holds the mover at every time, with room to spare if it turns.
func (m *mover) reach() visibility.Box {
	offsets := m.extent.morph(func(target int) (low, high float32) {
		return m.node.reach.weights[target][0], m.node.reach.weights[target][1]
	})
	bounds := visibility.BoxAround()
	for _, p := range m.extent.pieces {
		carrier := m.carrierOf(p)
		bounds = bounds.Union(carrier.node.carry(sum(p.box, offsets).Transformed(narrow(carrier.offset))))
	}
	return bounds
}

const (
	// samplingEffort is the tracks, nodes and boxes that one load may evaluate: about half a second's worth.
	samplingEffort = 4 << 20
	evenSamples    = 64
	splineSamples  = 16
	// turnPerSample is in radians.
	turnPerSample = 0.1
	// samplingMargin is the share of a box's span that covers what happens between samples.
	samplingMargin = 0.02
)

// tightenBounds replaces the reach of what one clock drives with where it is seen to go, while the effort lasts.
func (p *player) tightenBounds() {
	effort := samplingEffort
	for _, c := range p.clocks {
		if c.movers == nil {
			continue
		}
		cost := c.cost()
		if times := c.sampleTimes(effort / cost); times != nil {
			effort -= cost * len(times)
			c.sampleBounds(times)
		}
	}
}

func (c *clock) cost() int {
	cost := len(c.nodes)
	for _, t := range c.tracks {
		cost += 1 + t.width/4
	}
	for _, m := range c.movers {
		cost += len(m.extent.pieces) + len(m.extent.targets)
	}
	return cost
}

// sampleTimes gives nil if more than the most would be needed.
func (c *clock) sampleTimes(most int) map[float64]bool {
	times := map[float64]bool{}
	divide := func(start, duration float64, parts int) {
		for part := range parts {
			times[max(start+duration*float64(part)/float64(parts), 0)] = true
		}
	}
	divide(0, c.length, evenSamples)
	for _, t := range c.tracks {
		times[t.end()] = true
		for key := range len(t.times) - 1 {
			if next := t.times[key+1]; t.interpolation == step || next == t.times[min(key+2, len(t.times)-1)] {
				times[math.Nextafter(float64(next), 0)] = true // just before a jump
			}
			if divide(float64(t.times[key]), t.duration(key), t.samplesAfter(key)); len(times) > most {
				return nil
			}
		}
	}
	return times
}

// samplesAfter is a power of two, so that tracks with the same keys ask for the same times.
func (t *track) samplesAfter(key int) int {
	samples := 1
	if t.interpolation == cubicSpline {
		samples = splineSamples
	}
	if t.path == rotationPath && t.interpolation != step {
		for _, _, halfTurn := t.arc(key); 2*halfTurn > turnPerSample*float64(samples); {
			samples *= 2
		}
	}
	return samples
}

func (c *clock) sampleBounds(times map[float64]bool) {
	seen := make([]visibility.Box, len(c.movers))
	for i := range seen {
		seen[i] = visibility.BoxAround()
	}
	for seconds := range times {
		c.set(seconds)
		for _, n := range c.nodes {
			n.update()
		}
		for i, m := range c.movers {
			seen[i] = seen[i].Union(m.boundsNow())
		}
	}
	for i, m := range c.movers {
		box, bounds := widened(seen[i], samplingMargin*2*seen[i].HalfSize().Len()), &m.motion.Bounds
		for axis := range 3 {
			if box.Min[axis] <= bounds.Max[axis] && box.Max[axis] >= bounds.Min[axis] {
				bounds.Min[axis], bounds.Max[axis] = max(bounds.Min[axis], box.Min[axis]), min(bounds.Max[axis], box.Max[axis])
			}
		}
	}
}
