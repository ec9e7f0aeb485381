// Package city generates the large built-in scene: a town of terraced blocks,
// assembled from a few dozen meshes. The roads are at y = 0.
package city

import (
	"image"

	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
)

// The range of sizes, as shares of the full one.
const (
	Smallest = 0.001
	Largest  = 4
)

// fullSize is the number of houses that makes over 100,000 instances and 50 million triangles.
const fullSize = 1600

// New returns a share of the full town, between Smallest and Largest. The houses
// nearest the start are the same at every size.
func New(share float64) *scenes.Scene {
	t := town{
		kit:     newKit(),
		storeys: map[image.Point]int{},
		scene: &scenes.Scene{
			Lights: []scenes.Light{{
				Kind: scenes.Sun, Intensity: Vec3{1, 0.94, 0.84}.Mul(3.2), Direction: Vec3{0.3, -0.72, 0.62}.Normalize(),
			}},
			// In the road, short of a crossroads, facing the far end of the street.
			Start: &scenes.Viewpoint{Position: Vec3{-1.5, scenes.EyeHeight, 36}, LookAt: Vec3{0, scenes.EyeHeight, 136}},
		},
	}
	houses := nearestHouses(image.Pt(0, pitch-street/2), max(1, int(share*fullSize)))
	var extent image.Rectangle
	for _, h := range houses {
		extent = extent.Union(h.block)
		for square := range squares(h.plot) {
			t.storeys[square] = h.storeys
		}
	}
	paved := map[image.Rectangle]bool{}
	for _, h := range houses {
		if !paved[h.block] {
			paved[h.block] = true
			t.pavements[h.block.Size()].Place(t.scene, middle(h.block, 0))
		}
		t.build(h)
	}
	t.ground(extent.Inset(-street).Size()).Place(t.scene, middle(extent, 0))
	return t.scene
}

// town is a scene under construction.
type town struct {
	kit
	scene *scenes.Scene
	// storeys is the height of each square of the plan.
	storeys map[image.Point]int
}

func middle(r image.Rectangle, height float32) Mat4 {
	sum := r.Min.Add(r.Max)
	return Move(float32(sum.X)*bay/2, height, float32(sum.Y)*bay/2)
}

// facing is a frame at the foot of one side of a square of the plan, with +Z outward.
// It is exact, so that no crack opens between neighbouring walls.
func facing(square, out image.Point) Mat4 {
	x, z := float32(out.X), float32(out.Y)
	return Mat4{
		z, 0, -x, 0,
		0, 1, 0, 0,
		x, 0, z, 0,
		(float32(square.X) + (1+x)/2) * bay, 0, (float32(square.Y) + (1+z)/2) * bay, 1,
	}
}

// build raises every wall of a house that no neighbour covers, and roofs it.
func (t *town) build(h house) {
	for square := range squares(h.plot) {
		for _, out := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			frame, beyond := facing(square, out), square.Add(out)
			onStreet := !beyond.In(h.block)
			along := square.X*out.Y*out.Y + square.Y*out.X*out.X
			for floor := t.storeys[beyond]; floor < h.storeys; floor++ {
				t.facades[h.paint][h.styleAt(floor, along, onStreet)].Place(t.scene, Move(0, float32(floor)*storey, 0).Mul4(frame))
			}
			if onStreet {
				t.furnish(frame, along, Chance(square.X, square.Y))
			}
		}
	}
	t.roofs[h.plot.Size()].Place(t.scene, middle(h.plot, float32(h.storeys)*storey))
}

// furnish stands a tree, a lamp post or a bench before some bays, in a rhythm along the street.
func (t *town) furnish(wall Mat4, along int, luck float32) {
	kerbside := wall.Mul4(Move(0, kerb, pavement-0.9))
	switch modulo(along, 6) {
	case 1:
		t.trees[int(luck*float32(len(t.trees)))].Place(t.scene, kerbside.Mul4(AroundY(100*luck)))
	case 2:
		t.bench.Place(t.scene, kerbside)
	case 4:
		t.lamp.Place(t.scene, kerbside)
	}
}
