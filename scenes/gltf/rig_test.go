package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// numbers is an accessor's properties and its data.
type numbers struct {
	properties string
	data       any
}

func floats(kind string, values ...float32) numbers { return typed(kind, float, "", values) }

func typed(kind string, component componentType, more string, data any) numbers {
	count := binary.Size(data) / component.size() / componentCounts[kind]
	return numbers{fmt.Sprintf(`"type":%q,"componentType":%d,"count":%d%s`, kind, component, count, more), data}
}

// withAccessors adds accessors from 1 on, after the triangle's positions.
func (p properties) withAccessors(added ...numbers) properties {
	var parts []any
	var accessors []string
	for i, a := range slices.Concat([]numbers{typed("VEC3", float, "", corners)}, added) {
		parts, accessors = append(parts, a.data), append(accessors, fmt.Sprintf(`{"bufferView":%d,%s}`, i, a.properties))
	}
	return p.withBuffer(parts...).with(properties{"accessors": list(accessors...)})
}

func animation(node int, path, interpolation string, input, output int) string {
	return fmt.Sprintf(`{"channels":[{"sampler":0,"target":{"node":%d,"path":%q}}],"samplers":[{"input":%d,"output":%d,"interpolation":%q}]}`,
		node, path, input, output, interpolation)
}

// animated has one track on the triangle's node.
func animated(path, interpolation string, times []float32, values numbers) properties {
	return triangle.withAccessors(floats("SCALAR", times...), values).with(properties{"animations": list(animation(0, path, interpolation, 1, 2))})
}

// rigData has corner 0 on joint 0, corner 1 on joint 1, and corner 2 on both through the second set.
var rigData = []numbers{
	typed("VEC4", unsignedByte, "", []uint8{0, 9, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}),                         // 1: JOINTS_0
	typed("VEC4", unsignedByte, `,"normalized":true`, []uint8{255, 0, 0, 0, 255, 0, 0, 0, 100, 0, 0, 0}), // 2: WEIGHTS_0
	typed("VEC4", unsignedShort, "", []uint16{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0}),                       // 3: JOINTS_1
	typed("VEC4", unsignedByte, `,"normalized":true`, []uint8{0, 0, 0, 0, 0, 0, 0, 0, 0, 100, 0, 0}),     // 4: WEIGHTS_1
	typed("MAT4", float, "", []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(-1, 0, 0)}),                  // 5: inverse binds
	floats("VEC3", 0, 0, 0, 0, 0, 1, 0, 0, 0),                                                            // 6: a target
	floats("SCALAR", 0, 2),           // 7: times
	floats("VEC3", 1, 0, 4, 1, 0, 8), // 8: translations
	typed("SCALAR", unsignedByte, `,"normalized":true`, []uint8{0, 255}), // 9: weights
}

// rig is a skinned and morphed triangle that no animation moves yet.
var rig = triangle.withAccessors(rigData...).with(properties{
	"scenes": `[{"nodes":[0,1]}]`,
	"nodes":  `[{"mesh":0,"skin":0,"translation":[50,0,0]},{"children":[2],"translation":[0,3,0]},{"translation":[1,0,4]}]`,
	"skins":  `[{"joints":[1,2],"inverseBindMatrices":5}]`,
	"meshes": `[{"weights":[0.5],"primitives":[{"targets":[{"POSITION":6}],
		"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4}}]}]`,
})

var (
	jointAnimation  = animation(2, "translation", "LINEAR", 7, 8)
	weightAnimation = animation(0, "weights", "LINEAR", 7, 9)
	movingRig       = rig.with(properties{"animations": list(jointAnimation, weightAnimation)})
)

// worldPosition follows the description of [scenes.Motion].
func worldPosition(instance scenes.Instance, vertex int) mgl32.Vec3 {
	position, motion := instance.Mesh.Positions[vertex], instance.Motion
	if motion == nil {
		return mgl32.TransformCoordinate(position, instance.Transform)
	}
	for i, weight := range motion.Weights {
		if offsets := instance.Mesh.Targets[i].Positions; offsets != nil {
			position = position.Add(offsets[vertex].Mul(weight))
		}
	}
	if len(motion.Joints) > 0 {
		var blended mgl32.Vec3
		for i, joint := range instance.Mesh.Influences[vertex].Joints {
			blended = blended.Add(mgl32.TransformCoordinate(position, motion.Joints[joint]).Mul(instance.Mesh.Influences[vertex].Weights[i]))
		}
		position = blended
	}
	return mgl32.TransformCoordinate(position, motion.Transform)
}

func wantCorners(t failer, scene *scenes.Scene, seconds float64, want ...mgl32.Vec3) {
	t.Helper()
	scene.Animate(seconds)
	for vertex, position := range want {
		wantNear(t, fmt.Sprintf("corner %d at %v s", vertex, seconds), worldPosition(scene.Instances[0], vertex), position)
	}
}

// checkMotions tests what package scenes says of what moves, and leaves the scene at time 0.
func checkMotions(t failer, scene *scenes.Scene) {
	t.Helper()
	for _, seconds := range []float64{0.37, 1.9, 1e4 / 7.0, 0} {
		scene.Animate(seconds)
		for _, light := range scene.Lights {
			if now := scene.Now(light); !isUnit(now.Direction) || !inRange(now.Intensity[:]) {
				t.Fatalf("after %v s a light is %v", seconds, now)
			}
		}
		for _, instance := range scene.Instances {
			motion, mesh := instance.Motion, instance.Mesh
			if motion == nil {
				continue
			}
			if len(motion.Weights) != 0 && len(motion.Weights) != len(mesh.Targets) || motion.Bounds.Empty() || !boxInRange(motion.Bounds) {
				t.Fatalf("bad motion %v for %d targets", motion, len(mesh.Targets))
			}
			if seconds == 0 && motion.Transform != instance.Transform {
				t.Fatalf("the motion starts at %v, and its instance at %v", motion.Transform, instance.Transform)
			}
			for vertex := range min(len(mesh.Positions), 100) {
				if position := worldPosition(instance, vertex); math.IsNaN(float64(position.Len())) {
					t.Fatalf("a vertex is at %v after %v s", position, seconds)
				}
			}
		}
	}
}

// wantWithinBounds tries every vertex at many times, and returns the span of them all.
func wantWithinBounds(t failer, scene *scenes.Scene, times int) (span float32) {
	t.Helper()
	seen := new(scenes.Scene).Bounds()
	for i := range times {
		seconds := float64(i) * math.Phi / 10
		scene.Animate(seconds)
		for _, instance := range scene.Instances {
			bounds := instance.Bounds()
			bounds = widened(bounds, 1e-5*(1+farthest(bounds)))
			for vertex := range instance.Mesh.Positions {
				position, grown := worldPosition(instance, vertex), bounds
				if grown.Grow(&position); grown != bounds {
					t.Fatalf("after %v s, %v is outside %v", seconds, position, bounds)
				}
				seen.Grow(&position)
			}
		}
	}
	return seen.Span()
}

// A volume's thickness is scaled by the instance's transform, and not by the joints within it.
func TestAnArmaturesScaleIsInItsMeshesTransform(t *testing.T) {
	for name, file := range map[string]properties{"baked": rig, "moving": movingRig} {
		for _, size := range []float32{0.01, 40, -2} {
			plain := file.scene(t).Instances[0]
			scaled := file.edited(`"children":[2]`, fmt.Sprintf(`"children":[2],"scale":[%v,%[1]v,%[1]v]`, size)).scene(t).Instances[0]
			transform, root := scaled.Transform, mgl32.Vec3{0, 3, 0}
			if scaled.Motion != nil {
				transform = scaled.Motion.Transform
			}
			wantNear(t, name+" scale", transform.Mat3().Diag(), mgl32.Vec3{size, mgl32.Abs(size), mgl32.Abs(size)})
			wantNear(t, name+" corner", worldPosition(scaled, 2), worldPosition(plain, 2).Sub(root).Mul(size).Add(root))
		}
	}
}
