package renderer

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/internal/testenv"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/gltf"
	"vrrender/visibility"
)

var sampleSize = image.Pt(96, 96)

// posed is an instance's mesh and transform as they stand now.
func posed(instance scenes.Instance) (*scenes.Mesh, mgl32.Mat4) {
	mesh, motion := instance.Mesh, instance.Motion
	if motion == nil {
		return mesh, instance.Transform
	}
	if mesh = mesh.Morphed(motion.Weights); len(motion.Joints) > 0 {
		mesh = mesh.Skinned(motion.Joints)
	}
	return mesh, motion.Transform
}

// outline is what the CPU finds at each pixel: one over the distance of the nearest opaque triangle,
// and whether anything lies there whose depth is not known, such as a line or a cutout.
type outline struct {
	nearness map[eyePixel]float32
	unsure   map[eyePixel]bool
	// strokes are the middles of lines, and points.
	strokes []eyePixel
}

func outlineOf(scene *scenes.Scene, views []visibility.View) outline {
	o := outline{nearness: map[eyePixel]float32{}, unsure: map[eyePixel]bool{}}
	for _, instance := range scene.Instances {
		mesh, transform := posed(instance)
		m, front := instance.Material, -transform.Mat3().Det()
		for eye, view := range views {
			onScreen := make([]mgl32.Vec3, len(mesh.Positions))
			for n, position := range mesh.Positions {
				world := mgl32.TransformCoordinate(position, transform)
				onScreen[n] = project(view, sampleSize, world).Vec3(-1 / view.Pose.Inverse().Apply(world).Z())
			}
			for corners := range slices.Chunk(mesh.Indices, mesh.Topology.Corners()) {
				a, b, c := onScreen[corners[0]], onScreen[corners[len(corners)/2]], onScreen[corners[len(corners)-1]]
				if mesh.Topology != scenes.Triangles {
					o.stroke(eye, a, c)
				} else if m.DoubleSided || doubleArea(a, b, c)*front > 0 {
					o.fill(eye, a, b, c, m.Alpha == scenes.Opaque && m.Transmission == nil)
				}
			}
		}
	}
	return o
}

func doubleArea(a, b, c mgl32.Vec3) float32 { return b.Sub(a).Cross(c.Sub(a)).Z() }

func (o *outline) fill(eye int, a, b, c mgl32.Vec3, opaque bool) {
	box, whole := visibility.BoxAround(a, b, c), doubleArea(a, b, c)
	for y := int(box.Min.Y()); y <= int(box.Max.Y()); y++ {
		for x := int(box.Min.X()); x <= int(box.Max.X()); x++ {
			p, centre := eyePixel{eye, x, y}, mgl32.Vec3{float32(x) + 0.5, float32(y) + 0.5}
			u, v := doubleArea(centre, b, c)/whole, doubleArea(a, centre, c)/whole
			switch {
			case !(min(u, v, 1-u-v) >= 0):
			case opaque:
				o.nearness[p] = max(o.nearness[p], u*a.Z()+v*b.Z()+(1-u-v)*c.Z())
			default:
				o.unsure[p] = true
			}
		}
	}
}

func (o *outline) stroke(eye int, from, to mgl32.Vec3) {
	const steps = 100
	for step := range steps + 1 {
		at := from.Add(to.Sub(from).Mul(float32(step) / steps))
		p := eyePixel{eye, int(at.X()), int(at.Y())}
		for _, near := range p.neighbourhood() {
			o.unsure[near] = true
		}
		if step == steps/2 {
			o.strokes = append(o.strokes, p)
		}
	}
}

func (p eyePixel) neighbourhood() (pixels []eyePixel) {
	for n := range 9 {
		pixels = append(pixels, eyePixel{p.eye, p.x + n%3 - 1, p.y + n/3 - 1})
	}
	return pixels
}

func TestEverySampleIsDrawnWhereItsTrianglesAre(t *testing.T) {
	index, err := os.ReadFile(testenv.Shared(t, "gltf", "INDEX.tsv"))
	must(t, err)
	headset := headsettest.Load(t, "quest3")
	for _, row := range strings.Split(strings.TrimSuffix(string(index), "\n"), "\n")[1:] {
		name, _, _ := strings.Cut(row, "\t")
		if name == "AssetGenerator/Compatibility_04.gltf" || name == "AssetGenerator/Compatibility_05.gltf" {
			continue // these are to be refused
		}
		t.Run(name, func(t *testing.T) {
			scene, err := gltf.Load(testenv.Shared(t, "gltf", name), func(string) {})
			must(t, err)
			scene.EnlargeAbout(scene.Bounds().Centre(), 2/float64(scene.Bounds().Span()))
			scene.Start = nil
			start := scene.Viewpoint()
			// Under an even sky alone, a white surface is as bright as the sky.
			scene.Sky, scene.Lights = evenSky(0.05), []scenes.Light{sunFrom(start.Position.Sub(start.LookAt), 2)}
			views := viewsOf(headset, visibility.LookAt(start.Position, start.LookAt))
			settings := everyPixel()
			s := newStage(t, scene, settings, sampleSize)
			finished := s.picture(views)
			s.restart(with(settings, passes.Depth))
			depth, want := s.picture(views), outlineOf(scene, views)

			var covered, misplaced, likeTheSky [2]int
			for p := range bothEyes(sampleSize) {
				if want.unsure[p] {
					continue
				}
				nearness := want.nearness[p]
				covered[p.eye] += gpu.Flag(nearness > 0)
				misplaced[p.eye] += gpu.Flag(mgl32.Abs(p.codes(depth).X()-255*nearness/(nearness+0.25)) > 1)
				likeTheSky[p.eye] += gpu.Flag(nearness > 0 && p.codes(finished) == eyePixel{}.codes(finished))
			}
			requireEnough(t, "of the model", covered)
			for eye := range views {
				// A pixel's centre may lie on an edge, and a surface may happen to match the sky.
				if misplaced[eye] > 1+covered[eye]/100 || likeTheSky[eye] > covered[eye]/4 {
					t.Errorf("eye %d: the model covers %d pixels, but %d have the wrong depth and %d the sky's colour; see %s",
						eye, covered[eye], misplaced[eye], likeTheSky[eye], keep(t, append(finished, depth...)))
				}
			}
			for _, p := range want.strokes {
				if !slices.ContainsFunc(p.neighbourhood(), func(near eyePixel) bool { return near.codes(depth).X() > 0 }) {
					t.Errorf("there is no line or point at %+v; see %s", p, keep(t, depth))
				}
			}
		})
	}
}
