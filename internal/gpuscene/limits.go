package gpuscene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/scenes"
)

// maxLights bounds the light lists, which have room for every light in every tile.
const maxLights = 16384

// maxParts bounds the lists of draws, which have room for every part: some 400 million triangles.
const maxParts = 8 << 20

func checkLimits(scene *scenes.Scene) error {
	if len(scene.Lights) > maxLights {
		return fmt.Errorf("the scene has %d lights, and the limit is %d", len(scene.Lights), maxLights)
	}
	if count := len(distinctTextures(scene.Instances)); count > gpu.MaxTextures {
		return fmt.Errorf("the scene has %d textures, and the limit is %d", count, gpu.MaxTextures)
	}
	return nil
}

func distinctTextures(instances []scenes.Instance) map[textureKey]bool {
	textures := map[textureKey]bool{}
	for _, material := range distinctMaterials(instances) {
		for _, key := range textureKeys(material) {
			if key.image != nil {
				textures[key] = true
			}
		}
	}
	return textures
}

// checkMemory refuses a scene that cannot fit, before any of it is decoded.
func checkMemory(instances []scenes.Instance, device *gpu.Device) error {
	budget := device.Budget()
	free := budget.Limit - min(budget.Used, budget.Limit)
	if needed := videoBytes(instances) >> 20; uint64(needed) > free {
		return fmt.Errorf("it needs %d MB of video memory, and %s has %d MB free: shrink its textures, as with 'gltf-transform resize'",
			needed, device.Name, free)
	}
	return nil
}

// videoBytes counts a scene's images and meshes, beside which the rest is small.
func videoBytes(instances []scenes.Instance) (total int) {
	images, meshes := map[imageKey]bool{}, map[*scenes.Mesh]bool{}
	for key := range distinctTextures(instances) {
		if !images[key.imageKey] {
			total += 4 * key.image.Width * key.image.Height * 4 / 3 // with its mipmaps
		}
		images[key.imageKey] = true
	}
	for _, instance := range instances {
		total += gpu.SizeOf[instanceData](1)
		vertices := len(instance.Mesh.Positions)
		if !meshes[instance.Mesh] {
			total += gpu.SizeOf[mgl32.Vec3](vertices) + gpu.SizeOf[vertexAttributes](vertices) + gpu.SizeOf[uint32](len(instance.Mesh.Indices))
		}
		if meshes[instance.Mesh] = true; instance.Motion.Bends() {
			total += gpu.SizeOf[restVertex](vertices) + gpu.SizeOf[mgl32.Vec3](vertices*(1+3*targetsOf(instance)))
		}
	}
	return total
}
