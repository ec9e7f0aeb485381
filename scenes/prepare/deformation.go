package prepare

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

const floatsPerJoint = 12

// packDeformation keeps the vertices that joints or morph targets change, as they are at rest.
func (l *Layout) packDeformation(c *Content, meshes []*mesh) {
	if rigid := slices.IndexFunc(meshes, func(m *mesh) bool { return m.deformedBy == nil }); rigid >= 0 {
		meshes = meshes[:rigid]
	}
	poseOf, deltaOf, deltas := map[*scenes.Motion]int{}, map[*mesh]int{}, 0
	for _, m := range meshes {
		l.DeformedVertices, l.DeformedClusters = l.DeformedVertices+len(m.Positions), l.DeformedClusters+len(m.clusters)
		deltaOf[m], deltas = deltas, deltas+len(m.Positions)*m.targets()
		if _, known := poseOf[m.deformedBy]; !known {
			poseOf[m.deformedBy], l.poses = l.PoseLength, append(l.poses, m.deformedBy)
			l.PoseLength += floatsPerJoint*len(m.deformedBy.Joints) + len(m.deformedBy.Weights)
		}
	}
	c.RestVertices = vertexTable(meshes, func(m *mesh, v int) shaders.RestVertex {
		return m.rest(v, poseOf[m.deformedBy], deltaOf[m]+v*m.targets())
	})
	c.MorphDeltas, _ = joined(len(meshes), func(n int) int { return len(meshes[n].Positions) * meshes[n].targets() }, func(n, first int, to [][3]mgl32.Vec3) {
		fill(to, first, func(delta int) [3]mgl32.Vec3 {
			t, v := &meshes[n].Targets[delta%meshes[n].targets()], delta/meshes[n].targets()
			return [3]mgl32.Vec3{at(t.Positions, v, mgl32.Vec3{}), at(t.Normals, v, mgl32.Vec3{}), at(t.Tangents, v, mgl32.Vec3{})}
		})
	})
}

func (m *mesh) targets() int { return min(len(m.Targets), len(m.deformedBy.Weights)) }

func (m *mesh) rest(v, pose, firstDelta int) shaders.RestVertex {
	joints := len(m.deformedBy.Joints)
	rest := shaders.RestVertex{
		Position: m.Positions[v], Normal: m.Normals[v], Tangent: at(m.Tangents, v, mgl32.Vec4{}),
		FirstJoint: shaders.NoJoints, FirstWeight: uint32(pose + floatsPerJoint*joints),
		Targets: uint32(m.targets()), FirstDelta: uint32(firstDelta),
	}
	if joints > 0 && m.Influences != nil {
		from := &m.Influences[v]
		rest.FirstJoint, rest.JointWeights = uint32(pose), [2]mgl32.Vec4{mgl32.Vec4(from.Weights[:4]), mgl32.Vec4(from.Weights[4:])}
		for n := range rest.Joints {
			rest.Joints[n] = word(from.Joints[2*n], from.Joints[2*n+1])
		}
	}
	return rest
}

// Pose writes the joints and the weights as they now are.
func (l *Layout) Pose(to []float32) {
	for _, motion := range l.poses {
		for n := range motion.Joints {
			rows := motion.Joints[n].Transpose()
			to = to[copy(to, rows[:floatsPerJoint]):]
		}
		to = to[copy(to, motion.Weights):]
	}
}
