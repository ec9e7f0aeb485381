package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/testenv"
)

// levels lists a picture's pixels, row by row, from 0 to 255.
func levels(picture image.Image) (pixels []mgl64.Vec3) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			pixels = append(pixels, mgl64.Vec3{float64(r >> 8), float64(g >> 8), float64(b >> 8)})
		}
	}
	return pixels
}

func largestPart(v mgl64.Vec3) float64 { return max(slices.Max(v[:]), -slices.Min(v[:])) }

// TestWhatExportersWriteIsDrawnAsItsAuthorMeant holds each file to the rule that its folder's README gives.
func TestWhatExportersWriteIsDrawnAsItsAuthorMeant(t *testing.T) {
	const side = 128
	index, err := os.ReadFile(testenv.Shared(t, "files", "INDEX.tsv"))
	check(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		columns := strings.Split(row, "\t")
		name, rule, flags := columns[0], columns[1], strings.Fields(columns[2])
		t.Run(name, func(t *testing.T) {
			m := bare(t)
			draw := func(pattern string) ([]mgl64.Vec3, string) {
				files, err := filepath.Glob(testenv.Shared(t, "files", name, pattern))
				check(t, err)
				r := m.run(slices.Concat(flags, files, []string{
					"--offscreen", "--foveation", "off", "--headset", testenv.Shared(t, "files", "eye.json"), "--eye-size", "128x128", "--screenshot", "out.png",
				})...).succeeded()
				return levels(m.picture("out.png")), r.stderr
			}
			got, said := draw("case.*")
			want, saidOfClean := draw("clean.gltf")
			var mean mgl64.Vec3
			var apart float64
			green := 0
			for n, pixel := range got {
				difference := pixel.Sub(want[n]).Mul(1 / float64(len(got)))
				if mean, apart = mean.Add(difference), apart+largestPart(difference); pixel[1] > 128+max(pixel[0], pixel[2]) {
					green++
				}
			}
			const middle = side/2*2*side + side/2
			centre := got[middle].Sub(want[middle])
			if !map[string]bool{
				"same": apart <= 1, "centre": largestPart(centre) <= 25, "average": largestPart(mean) <= 8, "green": green >= 20,
				"message": strings.Contains(said, "nothing to draw") && !strings.Contains(saidOfClean, "nothing to draw"),
			}[rule] {
				t.Errorf("it breaks the rule %q: %.1f levels apart, %.1f in the mean and %.0f at the centre, with %d green pixels\n%s", rule, apart, mean, centre, green, said)
			}
		})
	}
}

func TestAVariantIsChosenOrTheChoicesAreListed(t *testing.T) {
	m, sofa, box := bare(t), testenv.Shared(t, "materials", "GlamVelvetSofa.glb"), sampleModel(t, "Box/glTF/Box.gltf")
	drawn := func(arguments ...string) string {
		m.glance(append(arguments, sofa, "--show", "albedo", "--screenshot", "out.png")...).succeeded()
		return string(m.read("out.png"))
	}
	if navy, pink := drawn(), drawn("--variant", "Pale Pink"); navy == pink || drawn("--variant", "1") != navy {
		t.Error("the pink sofa is as the file's own, or the navy one is not")
	}
	m.glance(box, sofa, "--variant", "4", "--show", "albedo").succeeded()
	m.glance(sofa, "--variant", "5").refused(1, `no variant "5"`, `0 "Champagne", 1 "Navy"`)
	m.glance(box, "--variant", "Navy").refused(1, `no variant "Navy": it has none`)
}

func TestPointersReachTheFinishedPicture(t *testing.T) {
	m := bare(t)
	// Its one track goes from 0,0,0 to 2,0,0 in two seconds.
	var compact bytes.Buffer
	check(t, json.Compact(&compact, m.read(testenv.Shared(t, "files", "animation-pointer", "case.gltf"))))
	const lights = `"extensions":{"KHR_lights_punctual":{"lights":[{"type":"directional","color":[%s]}]}},
		"nodes":[{"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}}]`
	drawn := func(pointer, glow, sun string) []mgl64.Vec3 {
		m.write("a.gltf", []byte(strings.NewReplacer("/nodes/0/translation", pointer, `"nodes":[{"mesh":0}]`, fmt.Sprintf(lights, sun),
			`"materials":[{`, `"materials":[{"emissiveFactor":[`+glow+`],`).Replace(compact.String())))
		m.glance("a.gltf", "--time", "1", "--exposure", "0", "--position", "0,0,1", "--screenshot", "out.png", "--validate").succeeded().valid()
		return levels(m.picture("out.png"))
	}
	const none, red, white = "0,0,0", "1,0,0", "1,1,1"
	unchanged := drawn("", none, white)
	for pointer, want := range map[string][]mgl64.Vec3{
		"/materials/0/emissiveFactor": drawn("", red, white), "/extensions/KHR_lights_punctual/lights/0/color": drawn("", none, red),
	} {
		near := func(a, b mgl64.Vec3) bool { return largestPart(a.Sub(b)) <= 2 }
		if got := drawn(pointer, none, white); !slices.EqualFunc(got, want, near) || slices.EqualFunc(got, unchanged, near) {
			t.Errorf("animated, %s does not look as it does when written so", pointer)
		}
	}
}
