// Package caps finds the faces that a section cuts in a scene's solids.
//
// The plane meets each triangle in a segment, which has the triangle's back on its left. Where
// segments close a loop they are the rim of a solid, or of a hole in one. An open sheet gives no loop, and no cap.
package caps

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/visibility"
)

// Cut is a scene at one moment, and a plane through it.
type Cut struct {
	scene  *scenes.Scene
	height float32
	hidden []bool
	// motions are copies, for the instances that move and may reach the plane.
	motions map[int]*scenes.Motion
}

// Through notes all that may change between frames, so that the rest of the work can go on beside them.
func Through(scene *scenes.Scene, height float32) *Cut {
	c := &Cut{scene, height, make([]bool, len(scene.Instances)), map[int]*scenes.Motion{}}
	for n := range scene.Instances {
		instance := &scene.Instances[n]
		c.hidden[n] = instance.Hidden
		if m := instance.Motion; m != nil && !instance.Hidden && c.crosses(m.Bounds) {
			c.motions[n] = &scenes.Motion{Transform: m.Transform, Joints: slices.Clone(m.Joints), Weights: slices.Clone(m.Weights), Hidden: m.Hidden}
		}
	}
	return c
}

func (c *Cut) crosses(box visibility.Box) bool {
	return box.Min.Y() <= c.height && box.Max.Y() >= c.height
}

// HasMoved reports whether anything that it cuts has been animated since.
func (c *Cut) HasMoved() bool {
	for n, then := range c.motions {
		now := c.scene.Instances[n].Motion
		if now.Transform != then.Transform || now.Hidden != then.Hidden || !slices.Equal(now.Joints, then.Joints) || !slices.Equal(now.Weights, then.Weights) {
			return true
		}
	}
	return false
}

// Outlines works on all cores, unless ctx ends first. Its result is the largest first, and always the same.
func (c *Cut) Outlines(ctx context.Context) ([]scenes.Outline, error) {
	boxes := make([]visibility.Box, len(c.hidden))
	var crossed []int
	for n, hidden := range c.hidden {
		boxes[n] = visibility.BoxAround()
		if instance := &c.scene.Instances[n]; !hidden && instance.Mesh.Topology == scenes.Triangles {
			if boxes[n] = instance.Bounds(); c.crosses(boxes[n]) {
				crossed = append(crossed, n)
			}
		}
	}
	closed, open := make([][]scenes.Outline, len(crossed)), make([][]segment, len(crossed))
	if err := parallel.Each(ctx, len(crossed), func(n int) error {
		closed[n], open[n] = closeLoops(c.segments(crossed[n]))
		return nil
	}); err != nil {
		return nil, err
	}
	// A solid whose faces have several materials is several instances.
	joined, left := closeLoops(weld(slices.Concat(open...)))
	mended, _ := closeLoops(append(left, bridges(left)...))
	return solidsAmong(slices.Concat(append(closed, joined, mended)...), boxes, c.scene.Enlargement()), nil
}

type segment struct {
	from, to mgl32.Vec2
	instance int
}

func (c *Cut) segments(number int) (found []segment) {
	instance := &c.scene.Instances[number]
	transform, positions := instance.Transform, instance.Mesh.Positions
	if motion := c.motions[number]; motion != nil {
		if motion.Hidden {
			return nil
		}
		transform, positions = motion.Transform, motion.Shape(instance.Mesh, new([]mgl32.Vec3))
	}
	up, mirrored := transform.Row(1), transform.Mat3().Det() < 0
	heights := make([]float32, len(positions))
	for n, position := range positions {
		heights[n] = up.Dot(position.Vec4(1)) - c.height
	}
	// Both triangles at an edge go from its lower end, so they find the very same point.
	crossing := func(below, above uint32) mgl32.Vec2 {
		share := heights[below] / (heights[below] - heights[above])
		at := transform.Mul4x1(positions[below].Add(positions[above].Sub(positions[below]).Mul(share)).Vec4(1))
		return mgl32.Vec2{at.X(), at.Z()}
	}
	for corners := range slices.Chunk(instance.Mesh.Indices, 3) {
		s := segment{instance: number}
		for n, a := range corners {
			switch b := corners[(n+1)%3]; {
			case heights[a] <= 0 && heights[b] > 0:
				s.from = crossing(a, b)
			case heights[a] > 0 && heights[b] <= 0:
				s.to = crossing(b, a)
			}
		}
		if mirrored {
			s.from, s.to = s.to, s.from
		}
		if s.from != s.to {
			found = append(found, s)
		}
	}
	return found
}
