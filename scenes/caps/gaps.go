package caps

import (
	"github.com/go-gl/mathgl/mgl32"
)

// widestGap is a share of the length of the chain on either side.
const widestGap = 0.125

// chain is segments that follow on from each other, and do not close.
type chain struct {
	start, end mgl32.Vec2
	length     float32
	instance   int
}

// bridges crosses narrow gaps between chains. Modellers leave out the faces that nobody would see, such as a wall's ends.
func bridges(open []segment) (added []segment) {
	chains := chainsOf(open)
	starts, taken := sortAlongX(len(chains), func(n int) float32 { return chains[n].start.X() }), make([]bool, len(chains))
	for _, from := range chains {
		best, gap := -1, widestGap*from.length
		for _, to := range starts.between(from.end.X()-gap, from.end.X()+gap) {
			if away := chains[to.number].start.Sub(from.end).Len(); away < min(gap, widestGap*chains[to.number].length) && !taken[to.number] {
				best, gap = to.number, away
			}
		}
		if best >= 0 {
			added, taken[best] = append(added, segment{from.end, chains[best].start, from.instance}), true
		}
	}
	return added
}

func chainsOf(segments []segment) (chains []chain) {
	next, reached := make(map[mgl32.Vec2]mgl32.Vec2, len(segments)), make(map[mgl32.Vec2]bool, len(segments))
	for _, s := range segments {
		next[s.from], reached[s.to] = s.to, true
	}
	for _, s := range segments {
		if reached[s.from] {
			continue
		}
		c := chain{s.from, s.from, 0, s.instance}
		for to, goesOn := next[c.end]; goesOn; to, goesOn = next[c.end] {
			delete(next, c.end)
			c.end, c.length = to, c.length+to.Sub(c.end).Len()
		}
		chains = append(chains, c)
	}
	return chains
}
