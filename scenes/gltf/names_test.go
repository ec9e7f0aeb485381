package gltf

import "testing"

func TestANodeKnowsTheNameOfWhatItShows(t *testing.T) {
	file := triangle.withMaterial(`{"name":"oak"}`)
	wantEqual(t, "the material's", file.scene(t).Instances[0].Node.Shows, "oak")
	file = file.with(properties{"meshes": `[{"name":"leg","primitives":[{"attributes":{"POSITION":0},"material":0}]}]`})
	wantEqual(t, "the mesh's", file.scene(t).Instances[0].Node.Shows, "leg")
}

func TestHidingANodeHidesItsChildrenAndNamesakes(t *testing.T) {
	scene := triangle.with(properties{
		"scenes": `[{"nodes":[0,2,3,4]}]`,
		"nodes": `[{"name":"屋根","children":[1]},{"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}},
			{"name":"wall","mesh":0},{"name":"屋根","mesh":0},{"mesh":0}]`,
		"extensions": `{"KHR_lights_punctual":{"lights":[{"type":"point"}]}}`,
	}).scene(t)
	wantSlice(t, "labels", scene.Labels(), []string{"node 1", "node 4", "wall", "屋根"})
	wantEqual(t, "an unknown name", scene.Hide("roof"), false)
	wantEqual(t, "a known name", scene.Hide("屋根"), true)
	var shown []string
	for n, instance := range scene.Instances {
		if !instance.Hidden {
			shown = append(shown, scene.Label(n))
		}
	}
	wantSlice(t, "what is shown", shown, []string{"wall", "node 4"})
	wantEqual(t, "the lamp's intensity", scene.Now(scene.Lights[0]).Intensity.Len(), 0)
}
