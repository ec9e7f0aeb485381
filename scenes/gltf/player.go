package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/parallel"
	"vrrender/scenes"
)

// clock is the time that the animations of one length share. It lists what it alone drives.
type clock struct {
	// now is within the length.
	length, now float64
	tracks      []*track
	nodes       []*node
	movers      []*mover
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
	switch m.motion.Hidden = m.node.hidden; {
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
	for i := 0; len(m.motion.Weights) > 0 && i < len(m.node.morphs); i++ {
		c = c.with(m.node.morphs[i].clock)
	}
	return c
}

// player holds all that moves, and nothing else.
type player struct {
	clocks []*clock
	// The trunk is the nodes with very many below them. After it the branches can be posed at once. Both have parents first.
	trunk    []*node
	branches [][]*node
	skins    []*skin
	// movers leaves out those that a node carries.
	movers  []*mover
	cameras []movingCamera
	moves   bool

	// others are the tracks that shape nothing. The owners, then the nodes that blink, and then the beams follow them.
	others   []*track
	owners   []owner
	blinking []*node
	beams    []animatedBeam
}

// A core takes about this many nodes, movers or joints at a time.
const playGrain = 512

// newPlayer poses the nodes at time 0, and gives each the clock that moves it.
func newPlayer(animations [][]*track, nodes []*node) *player {
	p := new(player)
	clocks, changing := map[float64]*clock{}, map[owner]bool{}
	for _, tracks := range animations {
		var length float64
		for _, t := range tracks {
			length = max(length, t.end())
		}
		for _, t := range tracks {
			if t.begin(); !t.changes() || t.path < weightsPath && t.node.tracks[t.path] != nil {
				continue
			}
			if clocks[length] == nil {
				clocks[length] = &clock{length: length}
				p.clocks = append(p.clocks, clocks[length])
			}
			t.clock = clocks[length]
			if p.add(t); t.property != nil && !changing[t.property.owner] {
				changing[t.property.owner], p.owners = true, append(p.owners, t.property.owner)
			}
		}
	}
	for _, n := range nodes {
		n.findClock()
		n.findHidden()
		if n.blinks = n.blinks || n.parent.blinks; n.blinks {
			p.blinking = append(p.blinking, n)
		}
	}
	p.divide(nodes)
	return p
}

// begin sets the target as it is at time 0.
func (t *track) begin() {
	t.into = t.numbers()
	switch t.apply(0); {
	case t.path < weightsPath:
		t.node.local = t.node.pose.matrix()
	case t.path == propertyPath:
		if t.property.present != nil {
			*t.property.present = true
		}
		t.property.owner.refresh()
	}
}

func (p *player) add(t *track) {
	switch t.path {
	case weightsPath:
		t.node.morphs = append(t.node.morphs, t)
	case visiblePath:
		t.node.blinks = true
	case propertyPath:
		t.property.owner.willChange(t)
	default:
		t.node.tracks[t.path] = t
	}
	if t.path <= weightsPath {
		t.clock.tracks = append(t.clock.tracks, t)
	} else {
		p.others, p.moves = append(p.others, t), true
	}
}

// divide takes the nodes depth first, so that each is followed by all that is below it.
func (p *player) divide(nodes []*node) {
	playing := map[*node]int{}
	for _, n := range slices.Backward(nodes) {
		if n.plays() {
			playing[n]++
			n.parent.isFollowed = true
		}
		if count := playing[n]; count > 0 {
			playing[n.parent] += count
		}
	}
	var branch []*node
	for _, n := range nodes {
		if playing[n.parent] > playGrain && len(branch) >= playGrain {
			p.branches, branch = append(p.branches, branch), nil
		}
		if n.plays() && playing[n] > playGrain {
			p.trunk = append(p.trunk, n)
		} else if n.plays() {
			branch = append(branch, n)
		}
	}
	p.branches = append(p.branches, branch)
}

func (n *node) findClock() {
	n.clock = n.parent.clock
	for _, t := range n.tracks {
		if t != nil {
			n.clock = n.clock.with(t.clock)
		}
	}
	if n.clock.isSingle() {
		n.clock.nodes = append(n.clock.nodes, n)
	}
}

func (p *player) addMover(m *mover) {
	m.update()
	if p.moves = true; m.skin == nil && !m.isLight && !m.node.blinks && m.offset == mgl64.Ident4() && m.node.carried == nil {
		m.node.carried = m.motion
	} else {
		p.movers, m.node.isFollowed = append(p.movers, m), true
	}
	if c := m.clock(); c.isSingle() {
		c.movers = append(c.movers, m)
	}
}

func (p *player) addCamera(c movingCamera) {
	p.cameras, p.moves, c.node.isFollowed = append(p.cameras, c), true, true
}

// animation returns the function that poses everything for a time, on all cores if there is much.
func (p *player) animation() func(seconds float64) {
	joints := 1
	for _, s := range p.skins {
		joints += len(s.joints)
		for _, joint := range s.joints {
			joint.node.isFollowed = true
		}
	}
	poseBranches := parallel.Over(p.branches, 1, playNodes)
	poseSkins := parallel.Over(p.skins, 1+playGrain*len(p.skins)/joints, (*skin).update)
	poseMovers := parallel.Over(p.movers, playGrain, (*mover).update)
	return func(seconds float64) {
		for _, c := range p.clocks {
			if c.now = math.Mod(seconds, c.length); c.now < 0 {
				c.now += c.length
			}
		}
		p.playOthers()
		playNodes(p.trunk)
		poseBranches.Run(0, len(p.branches))
		poseSkins.Run(0, len(p.skins))
		poseMovers.Run(0, len(p.movers))
		for _, c := range p.cameras {
			*c.viewpoint = viewpoint(c.node.world)
		}
	}
}

func (p *player) playOthers() {
	for _, t := range p.others {
		t.apply(t.clock.now)
	}
	for _, o := range p.owners {
		o.refresh()
	}
	for _, n := range p.blinking {
		n.findHidden()
	}
	for _, s := range p.beams {
		s.update()
	}
}

func (n *node) findHidden() { n.hidden = n.parent.hidden || n.visible[0] == 0 }

func (n *node) plays() bool { return n.clock != nil || n.morphs != nil }

func playNodes(nodes []*node) {
	var scratch mgl64.Mat4
	for _, n := range nodes {
		for _, t := range &n.tracks {
			if t != nil {
				t.apply(t.clock.now)
			}
		}
		for _, t := range n.morphs {
			t.apply(t.clock.now)
		}
		world := &scratch
		if n.isFollowed {
			world = &n.world
		}
		if n.place(world); n.carried != nil {
			recast(n.carried.Transform[:], world[:])
		}
	}
}
