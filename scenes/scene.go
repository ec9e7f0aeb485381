// Package scenes holds what is drawn: meshes, materials and lights in glTF's
// units and axes. A scene owns no GPU object, so it outlives a device.
package scenes

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes/sky"
	"vrrender/visibility"
)

// Scene is a flat list of things in world space. Instances that point at one
// mesh, material or image share its GPU memory.
type Scene struct {
	Instances []Instance
	Lights    []Light
	// Nodes are those of its files, each after its parent.
	Nodes []*Node
	// Section is nil unless the scene is cut open.
	Section *Section
	// Animations write the motions, the beams and the animated materials for a time in seconds. They allocate nothing.
	Animations []func(seconds float64)
	// Duration is the seconds that the longest of them takes to come round.
	Duration float64
	// Sky surrounds and lights the scene, or is nil for a clear day that follows the sun.
	Sky *sky.Panorama
	// SkyStrength, if set, is a factor on its light. SkyTurn is the radians by which a picture is turned about +Y.
	SkyStrength *float32
	SkyTurn     float32
	// ToSun, if set, is the unit vector toward the main sun, be that the scene's own or the default. Below the horizon it is night.
	ToSun *mgl32.Vec3
	// Start is where a visit begins, or nil to let Viewpoint choose.
	Start   *Viewpoint
	Cameras []Camera
	// Offers has one for each file that it was read from.
	Offers []Offer
	// Files are those that the scene's own file refers to.
	Files []string
	// Origin is where the world's origin is in the file's coordinates, which may be too large for float32.
	Origin mgl64.Vec3
	// doublings is the logarithm of how much larger the world is than the file says.
	doublings float64
}

// Instance is one placement of a mesh.
type Instance struct {
	Mesh     *Mesh
	Material *Material
	// Variants are the other materials that it may be given once it is on a device.
	Variants []*Material
	// Transform may scale unevenly, and mirror.
	Transform mgl32.Mat4
	// Motion is nil for what never moves. Otherwise it overrules Transform, which is where it starts.
	Motion *Motion
	// Node is nil in a generated scene.
	Node   *Node
	Hidden bool
	// Backdrop says that it was added to set the scene off, and is no part of its bounds or its focus.
	Backdrop bool
}

// Bounds is the instance's box in world space, wherever it may move.
func (i *Instance) Bounds() visibility.Box {
	if i.Motion != nil {
		return i.Motion.Bounds
	}
	return i.Mesh.Bounds.Transformed(i.Transform)
}

// Topology is what a mesh's indices make.
type Topology uint8

// The topologies. Lines and points are a pixel wide.
const (
	Triangles Topology = iota // counter-clockwise
	Lines
	Points
)

// Corners is the indices that one triangle, line or point takes.
func (t Topology) Corners() int { return 3 - int(t) }

// Mesh is a non-empty list of triangles, lines or points. Each attribute is
// nil or has one finite value for each position; Normals is never nil.
type Mesh struct {
	Topology  Topology
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	// Tangents have the bitangent's sign in W. A normal map needs them.
	Tangents []mgl32.Vec4
	UVs      [2][]mgl32.Vec2
	// Colours are linear, and multiply the base colour.
	Colours []mgl32.Vec4
	// Influences and Targets deform the mesh, for an instance whose motion has joints or weights.
	Influences []Influences
	Targets    []MorphTarget
	Indices    []uint32
	Bounds     visibility.Box
}

// Merge adds everything in other, which it uses up. The first scene to name a start keeps it,
// and the first with instances keeps its origin.
func (s *Scene) Merge(other *Scene) {
	if len(s.Instances) == 0 {
		s.reframe(other.Origin, other.doublings)
	}
	other.reframe(s.Origin, s.doublings)
	for _, offer := range other.Offers {
		offer.First, offer.End = offer.First+len(s.Instances), offer.End+len(s.Instances)
		s.Offers = append(s.Offers, offer)
	}
	s.Cameras, s.Duration = append(s.Cameras, other.Cameras...), max(s.Duration, other.Duration)
	s.Instances = append(s.Instances, other.Instances...)
	s.Lights = append(s.Lights, other.Lights...)
	s.Nodes = append(s.Nodes, other.Nodes...)
	s.Animations = append(s.Animations, other.Animations...)
	s.Files = append(s.Files, other.Files...)
	if s.Start == nil {
		s.Start = other.Start
	}
}

// Bounds is the box around every instance but a backdrop.
func (s *Scene) Bounds() visibility.Box {
	box := visibility.BoxAround()
	for _, instance := range s.Instances {
		if !instance.Backdrop {
			box = box.Union(instance.Bounds())
		}
	}
	return box
}
