package gpuscene

import (
	"fmt"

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
	textures := map[textureKey]bool{}
	for _, material := range distinctMaterials(scene.Instances) {
		for _, key := range textureKeys(material) {
			if key.image != nil {
				textures[key] = true
			}
		}
	}
	if len(textures) > gpu.MaxTextures {
		return fmt.Errorf("the scene has %d textures, and the limit is %d", len(textures), gpu.MaxTextures)
	}
	return nil
}
