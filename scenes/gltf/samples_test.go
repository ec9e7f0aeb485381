package gltf

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
	"vrrender/scenes"
)

func sponzaPath(t testing.TB) string { return testenv.Shared(t, "scenes", "sponza", "Sponza.gltf") }

func countTriangles(scene *scenes.Scene) (count int) {
	for _, instance := range scene.Instances {
		if instance.Mesh.Topology == scenes.Triangles {
			count += len(instance.Mesh.Indices) / 3
		}
	}
	return count
}

func images(scene *scenes.Scene) map[*scenes.Image]bool {
	used := map[*scenes.Image]bool{}
	for _, instance := range scene.Instances {
		m := instance.Material
		for _, texture := range []scenes.Texture{
			m.BaseColourTexture, m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture,
		} {
			if texture.Image != nil {
				used[texture.Image] = true
			}
		}
	}
	return used
}

// drawnTriangles overrides the index, which counts each of a file's meshes once,
// where the default scene leaves a mesh out or repeats it.
var drawnTriangles = map[string]int{
	"SimpleInstancing/glTF-Binary/SimpleInstancing.glb":   125 * 12,
	"MultipleScenes/glTF/MultipleScenes.gltf":             2,
	"NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb": 7724,
	"TextureTransformTest/glTF/TextureTransformTest.gltf": 24,
}

func TestSamplesLoadOrAreRefusedByName(t *testing.T) {
	index := must(os.ReadFile(testenv.Shared(t, "gltf", "INDEX.tsv")))
	for _, row := range strings.Split(strings.TrimSuffix(string(index), "\n"), "\n")[1:] {
		columns := strings.Split(row, "\t")
		name, triangles, cause := columns[0], must(strconv.Atoi(columns[1])), unsupported(strings.Fields(columns[2]))
		if name == "AssetGenerator/Compatibility_04.gltf" {
			cause = "minVersion"
		}
		t.Run(name, func(t *testing.T) {
			path := testenv.Shared(t, "gltf", name)
			if cause != "" {
				_, err := Load(path, func(string) {})
				wantMention(t, fmt.Sprint(err), path, cause)
				return
			}
			scene, warnings := mustLoad(t, path)
			wantEqual(t, "the number of triangles", countTriangles(scene), cmp.Or(drawnTriangles[name], triangles))
			if strings.Contains(fmt.Sprint(warnings), "cannot read") {
				t.Error(warnings)
			}
			for picture := range images(scene) {
				if _, err := decode(picture); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestSponza(t *testing.T) {
	scene, warnings := mustLoad(t, sponzaPath(t))
	wantSlice(t, "the warnings", warnings, nil)
	wantEqual(t, "the number of instances", len(scene.Instances), 103)
	wantEqual(t, "the number of triangles", countTriangles(scene), 262267)
	wantEqual(t, "the number of images", len(images(scene)), 65)
	bounds := scene.Bounds()
	wantEqual(t, "the bounds", fmt.Sprintf("%.2f", bounds), "{[-15.37 -1.01 -9.46] [14.40 11.44 8.84]}")
}

func TestAFileOfLightsAlone(t *testing.T) {
	scene, warnings := mustLoad(t, testenv.Shared(t, "bench", "lights-16.gltf"))
	wantSlice(t, "the warnings", warnings, nil)
	wantEqual(t, "the number of lights", len(scene.Lights), 17)
	wantNear(t, "the sun", scene.Lights[0].Intensity, mgl32.Vec3{3, 2.85, 2.55})
}

func TestGeneratedTangentsMatchSuppliedOnes(t *testing.T) {
	const wantShare = 0.998
	for _, path := range []string{
		sponzaPath(t),
		testenv.Shared(t, "gltf", "NormalTangentMirrorTest", "glTF-Binary", "NormalTangentMirrorTest.glb"),
	} {
		scene, _ := mustLoad(t, path)
		var agreeing, total float64
		for _, instance := range scene.Instances {
			supplied, generated := instance.Mesh, *instance.Mesh
			if supplied.Tangents == nil {
				continue
			}
			if err := generated.GenerateTangents(scenes.Texture{}); err != nil {
				t.Fatal(err)
			}
			for corner, vertex := range supplied.Indices {
				got, want := generated.Tangents[generated.Indices[corner]], supplied.Tangents[vertex]
				if total++; got.W() == want.W() && got.Vec3().Dot(want.Vec3()) > 0.99985 { // 1°
					agreeing++
				}
			}
		}
		if share := agreeing / total; !(share >= wantShare) {
			t.Errorf("%s: %.4f of the corners agree, want %v", path, share, wantShare)
		}
	}
}

func BenchmarkLoadSponza(b *testing.B) {
	path := sponzaPath(b)
	b.ReportAllocs()
	for b.Loop() {
		must(Load(path, func(message string) { b.Error(message) }))
	}
}

func BenchmarkDecodeSponzaImages(b *testing.B) {
	scene, _ := mustLoad(b, sponzaPath(b))
	b.ReportAllocs()
	for b.Loop() {
		for picture := range images(scene) {
			must(decode(picture))
		}
	}
}
