package renderer

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

var (
	red    = color.NRGBA{R: 255, A: 255}
	green  = color.NRGBA{G: 255, A: 255}
	yellow = color.NRGBA{R: 255, G: 255, A: 255}
	white  = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	black  = color.NRGBA{A: 255}
)

// square has sides of 2 and faces +Z, with its texture upright.
var square = &scenes.Mesh{
	Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
	Normals:   []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
	Tangents:  []mgl32.Vec4{{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}},
	UVs:       [2][]mgl32.Vec2{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
	Indices:   []uint32{0, 1, 2, 0, 2, 3},
	Bounds:    visibility.Box{Min: mgl32.Vec3{-1, -1, 0}, Max: mgl32.Vec3{1, 1, 0}},
}

func matte(r, g, b float32) *scenes.Material {
	return &scenes.Material{BaseColour: mgl32.Vec4{r, g, b, 1}, Roughness: 1, NormalScale: 1, OcclusionStrength: 1}
}

// panel is a square at a pose, facing the pose's +Z.
func panel(at visibility.Pose, halfSide float32, material *scenes.Material) scenes.Instance {
	return scenes.Instance{Mesh: square, Material: material, Transform: at.Matrix().Mul4(mgl32.Scale3D(halfSide, halfSide, halfSide))}
}

// ahead is a pose that faces a head at the origin.
func ahead(x, y, distance float32) visibility.Pose {
	return visibility.Facing(mgl32.Vec3{x, y, -distance}, 0, 0)
}

func sceneOf(instances ...scenes.Instance) *scenes.Scene { return &scenes.Scene{Instances: instances} }

func painted(side int, paint func(x, y int) color.NRGBA) scenes.Texture {
	return scenes.Texture{Image: &scenes.Image{Name: "painted", Width: side, Height: side, Decode: func(into *image.NRGBA) error {
		for y := range side {
			for x := range side {
				into.SetNRGBA(x, y, paint(x, y))
			}
		}
		return nil
	}}}
}

func plain(side int, colour color.NRGBA) scenes.Texture {
	return painted(side, func(_, _ int) color.NRGBA { return colour })
}
