package gltf

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// extent is a few boxes from which the bounds of some meshes follow in any pose, without their vertices.
type extent struct {
	// pieces has a box for the vertices of each joint, or one for all that is rigid.
	pieces []piece
	// targets has a box for the offsets of each morph target.
	targets []visibility.Box
}

type piece struct {
	joint uint16
	box   visibility.Box
}

// extentOf takes meshes that deform alike.
func extentOf(parts []scenes.Instance, skinned bool) *extent {
	e := &extent{targets: make([]visibility.Box, len(parts[0].Mesh.Targets))}
	places := map[uint16]int{}
	grow := func(joint uint16, point *mgl32.Vec3) {
		place, known := places[joint]
		if !known {
			place = len(e.pieces)
			places[joint], e.pieces = place, append(e.pieces, piece{joint, visibility.BoxAround()})
		}
		e.pieces[place].box.Grow(point)
	}
	for _, part := range parts {
		mesh := part.Mesh
		for i, target := range mesh.Targets {
			for vertex := range target.Positions {
				e.targets[i].Grow(&target.Positions[vertex])
			}
		}
		if !skinned {
			grow(0, &mesh.Bounds.Min)
			grow(0, &mesh.Bounds.Max)
			continue
		}
		for vertex, influences := range mesh.Influences {
			for i, joint := range influences.Joints {
				if influences.Weights[i] > 0 {
					grow(joint, &mesh.Positions[vertex])
				}
			}
		}
	}
	return e
}

// morph returns a box around what the targets add to any vertex, with each weight anywhere within its limits.
func (e *extent) morph(limits func(target int) (low, high float32)) (offsets visibility.Box) {
	for i, target := range e.targets {
		low, high := limits(i)
		offsets = sum(offsets, visibility.BoxAround(target.Min.Mul(low), target.Max.Mul(low), target.Min.Mul(high), target.Max.Mul(high)))
	}
	return offsets
}

// sum is the box around each point of one box added to each of another.
func sum(a, b visibility.Box) visibility.Box {
	return visibility.Box{Min: a.Min.Add(b.Min), Max: a.Max.Add(b.Max)}
}

func widened(box visibility.Box, margin float32) visibility.Box {
	corner := mgl32.Vec3{margin, margin, margin}
	return sum(box, visibility.Box{Min: corner.Mul(-1), Max: corner})
}

// farthest is the greatest distance of a box's points from the origin.
func farthest(box visibility.Box) float32 {
	var corner mgl32.Vec3
	for axis := range corner {
		corner[axis] = max(-box.Min[axis], box.Max[axis])
	}
	return corner.Len()
}

func boxInRange(box visibility.Box) bool { return inRange(box.Min[:]) && inRange(box.Max[:]) }

func (m *mover) carrierOf(p piece) *anchor {
	if m.skin != nil {
		return &m.skin.joints[p.joint]
	}
	return &m.anchor
}

// boundsNow holds the mover as it is posed. A skinned vertex lies between where each of its joints would put it.
func (m *mover) boundsNow() visibility.Box {
	offsets := m.extent.morph(func(target int) (low, high float32) { return m.node.weights[target], m.node.weights[target] })
	bounds := visibility.BoxAround()
	for _, p := range m.extent.pieces {
		bounds = bounds.Union(sum(p.box, offsets).Transformed(narrow(m.carrierOf(p).world())))
	}
	return bounds
}
