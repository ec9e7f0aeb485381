package prepare

import (
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// maxClusterInstances bounds the lists of draws, which have room for all: some 400 million triangles.
const maxClusterInstances = 8 << 20

// Limits are those of the device that a scene is prepared for.
type Limits struct {
	Device                  string
	FreeMB, Textures, Draws int
}

// checkSize refuses a scene that cannot fit, before any of it is cut or decoded.
func (limits Limits) checkSize(source *scenes.Scene, c *Content, meshes []*mesh) error {
	if len(source.Lights) > shaders.MaxLights {
		return fmt.Errorf("the scene has %d lights, and the limit is %d", len(source.Lights), shaders.MaxLights)
	}
	if len(c.Textures) > limits.Textures {
		return fmt.Errorf("the scene has %d textures, and the limit is %d", len(c.Textures), limits.Textures)
	}
	if needed := videoBytes(len(source.Instances), meshes) >> 20; needed > limits.FreeMB {
		return fmt.Errorf("its geometry needs %d MB of video memory, and %s has %d MB free", needed, limits.Device, limits.FreeMB)
	}
	return nil
}

// videoBytes counts a scene's instances and meshes. Its textures are shrunk to fit what is left.
func videoBytes(instances int, meshes []*mesh) int {
	total := instances * sizeOf[shaders.Instance]()
	for _, m := range meshes {
		vertex := sizeOf[mgl32.Vec3]() + sizeOf[shaders.VertexAttributes]()
		if m.deformedBy != nil {
			vertex += sizeOf[shaders.RestVertex]() + (1+3*m.targets())*sizeOf[mgl32.Vec3]()
		}
		total += m.ownVertices()*vertex + len(m.Indices)*sizeOf[uint32]()
	}
	return total
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// surelyAllowDraws needs no clusters, since each will have at least one triangle, line or point.
func (limits Limits) surelyAllowDraws(instances []scenes.Instance) bool {
	most := 0
	for n := range instances {
		most += len(instances[n].Mesh.Indices) / instances[n].Mesh.Topology.Corners()
	}
	return limits.checkDraws(most, most) == nil
}

func (limits Limits) checkDraws(triangles, draws int) error {
	if limit := min(maxClusterInstances, limits.Draws); draws > limit {
		return fmt.Errorf("its %d triangles make %d clusters, and the limit is %d", triangles, draws, limit)
	}
	return nil
}
