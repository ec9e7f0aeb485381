package gltf

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// path is what a track sets: part of a node, or else a material's or a light's property.
type path uint8

const (
	translationPath path = iota
	rotationPath
	scalePath
	weightsPath
	visiblePath
	propertyPath
)

type interpolation uint8

const (
	linear interpolation = iota
	step
	cubicSpline
)

// track is one property over time.
type track struct {
	target
	interpolation interpolation
	clock         *clock
	segment       segment

	times []float32
	// values has width numbers for each time. A spline has a tangent before them and one after.
	values []float32
	width  int
	// into is what it sets, unless that is part of a pose.
	into []float32
}

// segment is the time from one key to the next that was last applied. It spares most frames a wait for the keys' memory.
type segment struct {
	start, end float64
	// holds says that the value stays the key's own.
	holds bool
	key   int
	// These are for a pose. A rotation's are its arc's.
	from, to mgl64.Vec4
	angle    float64
}

type target struct {
	node *node
	path path
	// weight singles out one of the node's.
	weight   optional[integer]
	property *property
}

// numbers are those that a target other than a pose has.
func (t target) numbers() []float32 {
	switch {
	case t.weight.present:
		return t.node.weights[t.weight.value:][:1]
	case t.path == weightsPath:
		return t.node.weights
	case t.path == visiblePath:
		return t.node.visible[:]
	case t.path == propertyPath:
		return t.property.numbers
	}
	return nil
}

// The parts of a spline's key.
const (
	inTangent = iota - 1
	keyValue
	outTangent
)

func (t *track) at(key, part, component int) float64 {
	if t.interpolation == cubicSpline {
		key = 3*key + 1 + part
	}
	return float64(t.values[key*t.width+component])
}

// enter finds the segment that has a time. Outside its keys, a track holds the nearest.
func (t *track) enter(seconds float64) {
	next := sort.Search(len(t.times), func(key int) bool { return float64(t.times[key]) > seconds })
	s := segment{start: math.Inf(-1), end: math.Inf(1), key: max(next-1, 0), holds: next == 0 || next == len(t.times) || t.interpolation == step}
	if next > 0 {
		s.start = float64(t.times[s.key])
	}
	if next < len(t.times) {
		s.end = float64(t.times[next])
	}
	if t.path == rotationPath && !s.holds {
		s.from, s.to, s.angle = t.arc(s.key)
	} else if t.path < weightsPath {
		for i := range t.width {
			s.from[i], s.to[i] = t.at(s.key, keyValue, i), t.at(min(next, len(t.times)-1), keyValue, i)
		}
	}
	t.segment = s
}

// apply sets the property.
func (t *track) apply(seconds float64) {
	s, share := &t.segment, 0.0
	if seconds < s.start || seconds >= s.end {
		t.enter(seconds)
	}
	if !s.holds {
		share = (seconds - s.start) / (s.end - s.start)
	}
	if t.path >= weightsPath {
		interpolate(t, s.key, share, t.into)
		return
	}
	p := &t.node.pose
	into := p.rotation[:]
	switch t.path {
	case translationPath:
		into = p.translation[:]
	case scalePath:
		into = p.scale[:]
	}
	switch {
	case t.interpolation == cubicSpline:
		interpolate(t, s.key, share, into)
	case t.path == rotationPath && share > 0:
		p.rotation = s.slerp(share)
	default:
		for i := range into {
			into[i] = s.from[i] + share*(s.to[i]-s.from[i])
		}
	}
}

func (t *track) duration(key int) float64 { return float64(t.times[key+1]) - float64(t.times[key]) }

// interpolate writes the value at a share of the way from a key to the next.
func interpolate[F floating](t *track, key int, share float64, into []F) {
	for i := range into {
		switch from := t.at(key, keyValue, i); {
		case share == 0:
			into[i] = F(from)
		case t.interpolation == linear:
			into[i] = F(from + share*(t.at(key+1, keyValue, i)-from))
		default:
			points, rest := t.bezier(key, i), 1-share
			into[i] = F(rest*rest*(rest*points[0]+3*share*points[1]) + share*share*(3*rest*points[2]+share*points[3]))
		}
	}
}

// bezier returns the control points of a spline after a key. The curve stays between them.
func (t *track) bezier(key, component int) [4]float64 {
	from, to, third := t.at(key, keyValue, component), t.at(key+1, keyValue, component), t.duration(key)/3
	return [4]float64{from, from + third*t.at(key, outTangent, component), to - third*t.at(key+1, inTangent, component), to}
}

// arc returns the unit rotations at a key and the next, on one side of their sphere, and the angle between them there.
func (t *track) arc(key int) (from, to mgl64.Vec4, angle float64) {
	for i := range from {
		from[i], to[i] = t.at(key, keyValue, i), t.at(key+1, keyValue, i)
	}
	normalise(from[:])
	normalise(to[:])
	cosine := from.Dot(to)
	return from, to.Mul(math.Copysign(1, cosine)), math.Acos(min(math.Abs(cosine), 1))
}

// slerp turns the short way, at a steady rate. Its result has any length.
func (s *segment) slerp(share float64) mgl64.Vec4 {
	angle := max(s.angle, 1e-6)
	return s.from.Mul(math.Sin((1 - share) * angle)).Add(s.to.Mul(math.Sin(share * angle)))
}

// limits returns values that a component stays between, unless it is a rotation's.
func (t *track) limits(component int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for key := range t.times {
		value := t.at(key, keyValue, component)
		if low, high = min(low, value), max(high, value); t.interpolation == cubicSpline && key+1 < len(t.times) {
			points := t.bezier(key, component)
			low, high = min(low, slices.Min(points[:])), max(high, slices.Max(points[:]))
		}
	}
	return low, high
}

// changes is false for the many tracks in which exporters repeat one value.
func (t *track) changes() bool {
	for component := range t.width {
		if low, high := t.limits(component); low != high {
			return t.end() > 0
		}
	}
	return false
}

func (t *track) end() float64 { return float64(t.times[len(t.times)-1]) }
