package gltf

import (
	"math"

	"vrrender/scenes"
)

// clock is the time that the animations of one length share. It lists what it alone drives.
type clock struct {
	length float64
	tracks []*track
	nodes  []*node
	movers []*mover
}

// manyClocks stands for clocks of different lengths, which meet in every phase.
var manyClocks = new(clock)

// with returns what drives a thing that both clocks move. Either may be nil.
func (c *clock) with(other *clock) *clock {
	switch {
	case c == nil:
		return other
	case other == nil || other == c:
		return c
	}
	return manyClocks
}

func (c *clock) isSingle() bool { return c != nil && c != manyClocks }

// set applies the tracks at a time within the length.
func (c *clock) set(seconds float64) {
	for _, t := range c.tracks {
		t.apply(seconds)
	}
}

// mover keeps a motion up to date.
type mover struct {
	anchor
	motion *scenes.Motion
	// skin, if set, overrules the anchor.
	skin   *skin
	extent *extent
	// isLight keeps scale out of the transform.
	isLight bool
}

func (m *mover) update() {
	switch {
	case m.skin != nil:
		m.motion.Transform = narrow(m.skin.frame)
	case m.isLight:
		m.motion.Transform = withoutScale(m.node.world)
	default:
		m.motion.Transform = narrow(m.world())
	}
}

func (m *mover) clock() *clock {
	c := m.node.clock
	if m.skin != nil {
		c = m.skin.clock
	}
	if len(m.motion.Weights) > 0 {
		c = c.with(m.node.tracks[weightsPath].clock)
	}
	return c
}

// player holds all that moves, and nothing else.
type player struct {
	clocks []*clock
	nodes  []*node // parents first
	skins  []*skin
	movers []*mover
}

// newPlayer poses the nodes at time 0, and gives each the clock that moves it.
func newPlayer(animations [][]*track, nodes []*node) *player {
	p := new(player)
	clocks := map[float64]*clock{}
	for _, tracks := range animations {
		var length float64
		for _, t := range tracks {
			length = max(length, t.end())
		}
		for _, t := range tracks {
			if t.apply(0); t.path != weightsPath {
				t.node.local = t.node.pose.matrix()
			}
			if !t.changes() || t.node.tracks[t.path] != nil {
				continue
			}
			if clocks[length] == nil {
				clocks[length] = &clock{length: length}
				p.clocks = append(p.clocks, clocks[length])
			}
			t.clock, t.node.tracks[t.path] = clocks[length], t
			t.clock.tracks = append(t.clock.tracks, t)
		}
	}
	for _, n := range nodes {
		p.addNode(n)
	}
	return p
}

func (p *player) addNode(n *node) {
	n.clock = n.parent.clock
	for _, t := range n.tracks[:weightsPath] {
		if t != nil {
			n.clock = n.clock.with(t.clock)
		}
	}
	if n.clock != nil {
		p.nodes = append(p.nodes, n)
	}
	if n.clock.isSingle() {
		n.clock.nodes = append(n.clock.nodes, n)
	}
}

func (p *player) addMover(m *mover) {
	m.update()
	p.movers = append(p.movers, m)
	if c := m.clock(); c.isSingle() {
		c.movers = append(c.movers, m)
	}
}

func (p *player) play(seconds float64) {
	for _, c := range p.clocks {
		within := math.Mod(seconds, c.length)
		if within < 0 {
			within += c.length
		}
		c.set(within)
	}
	for _, n := range p.nodes {
		n.update()
	}
	for _, s := range p.skins {
		s.update()
	}
	for _, m := range p.movers {
		m.update()
	}
}
