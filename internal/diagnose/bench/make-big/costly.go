package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// These scenes are small, and costly for each pixel.

// room is 6 m square and 3 m high, with a skylight along one wall.
func room(d *document, walls int) {
	slab := d.mesh(cube(), walls)
	d.node(d.mesh(cube(), d.material(grey, "")), mgl32.Vec3{0, -0.05, 0}, mgl32.Vec3{6.2, 0.1, 6.2})
	d.node(slab, mgl32.Vec3{0, 3.05, 1}, mgl32.Vec3{6.2, 0.1, 4.2})
	for _, side := range []float32{-3.05, 3.05} {
		d.node(slab, mgl32.Vec3{side, 1.5, 0}, mgl32.Vec3{0.1, 3, 6.2})
		d.node(slab, mgl32.Vec3{0, 1.5, side}, mgl32.Vec3{6, 3, 0.1})
	}
}

func scatterBalls(d *document, count, material int) {
	mesh := d.mesh(ball(), material)
	for range count {
		d.node(mesh, d.within(visibility.Box{Min: mgl32.Vec3{-2.5, 0.25, -2.5}, Max: mgl32.Vec3{2.5, 2.5, 1.5}}), one.Mul(0.25))
	}
}

func mirrors(d *document, count int) {
	room(d, d.add("materials", `{"pbrMetallicRoughness":{"baseColorFactor":[0.9,0.9,0.9,1],"roughnessFactor":0}}`))
	scatterBalls(d, count, d.material(mgl32.Vec3{0.7, 0.2, 0.1}, ""))
}

func glass(d *document, count int) {
	room(d, d.material(grey, ""))
	d.arrays["extensionsUsed"] = []string{`"KHR_materials_transmission"`, `"KHR_materials_volume"`}
	scatterBalls(d, count, d.add("materials", `{"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.05},`+
		`"extensions":{"KHR_materials_transmission":{"transmissionFactor":1},"KHR_materials_volume":{"thicknessFactor":2}}}`))
}

func trees(d *document, count int) {
	const cardsEach, side, leaf = 400, 256, 64
	leaves := image.NewNRGBA(image.Rect(0, 0, side, side))
	for texel := range side * side {
		x, y, colour := texel%side, texel/side, color.NRGBA{R: 70, G: 130, B: 40}
		if math.Hypot(float64(x%leaf-leaf/2)/0.3, float64(y%leaf-leaf/2)/0.45) < leaf {
			colour.A = 255
		}
		leaves.SetNRGBA(x, y, colour)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, leaves) // a buffer takes any write
	foliage := d.add("materials", fmt.Sprintf(`{"alphaMode":"MASK","doubleSided":true,"pbrMetallicRoughness":{"metallicFactor":0,"baseColorTexture":{"index":%d}}}`,
		d.texture(file.Bytes(), "image/png")))

	var cards shape
	around := visibility.Box{Min: one.Mul(-1), Max: one}
	for range cardsEach {
		centre, normal := d.within(around).Normalize().Mul(1+d.random.Float32()), d.within(around).Normalize()
		across := normal.Cross(d.within(around)).Normalize().Mul(0.7)
		cards.addQuad(centre, normal, across, normal.Cross(across))
	}
	crown, box := d.mesh(cards, foliage), d.mesh(cube(), d.material(grey, ""))
	d.node(box, mgl32.Vec3{0, -0.1, 0}, mgl32.Vec3{100, 0.2, 100})
	for n := range count {
		foot := spot(n, count, 4).Add(d.within(visibility.Box{Max: mgl32.Vec3{1, 0, 1}}))
		d.node(box, foot.Add(mgl32.Vec3{0, 2, 0}), mgl32.Vec3{0.25, 4, 0.25})
		d.node(crown, foot.Add(mgl32.Vec3{0, 5, 0}), one)
	}
}
