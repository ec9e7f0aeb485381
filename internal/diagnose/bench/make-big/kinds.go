package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/draw"

	"vrrender/internal/parallel"
	"vrrender/visibility"
)

var kinds = map[string]func(d *document, count int){
	"scan": scan, "cad": cad, "textures": textures, "animated": animated, "blockout": blockout, "dome": dome, "sheets": sheets,
	"mirrors": mirrors, "glass": glass, "trees": trees,
}

var (
	origin = mgl32.Vec3{}
	one    = mgl32.Vec3{1, 1, 1}
	grey   = one.Mul(0.7)
)

func vec3(x, y, z float64) mgl32.Vec3 { return mgl32.Vec3{float32(x), float32(y), float32(z)} }

// spot is the nth place in a square of so many.
func spot(n, count int, gap float64) mgl32.Vec3 {
	side := int(math.Ceil(math.Sqrt(float64(count))))
	return vec3(gap*(float64(n%side)-float64(side)/2), 0, gap*(float64(n/side)-float64(side)/2))
}

// surface is a grid over the unit square.
func surface(columns, rows int, at func(u, v float64) mgl32.Vec3) (s shape) {
	points := make([]mgl32.Vec3, (columns+1)*(rows+1))
	parallel.For(len(points), 1<<12, func(n int) {
		points[n] = at(float64(n%(columns+1))/float64(columns), float64(n/(columns+1))/float64(rows))
	})
	index := func(x, y int) uint32 { return uint32(min(max(y, 0), rows)*(columns+1) + min(max(x, 0), columns)) }
	for n, point := range points {
		x, y := n%(columns+1), n/(columns+1)
		normal := points[index(x, y+1)].Sub(points[index(x, y-1)]).Cross(points[index(x+1, y)].Sub(points[index(x-1, y)])).Normalize()
		if s.positions, s.normals = append(s.positions, point[:]...), append(s.normals, normal[:]...); x < columns && y < rows {
			s.indices = append(s.indices, index(x, y), index(x, y+1), index(x+1, y), index(x+1, y), index(x, y+1), index(x+1, y+1))
		}
	}
	return s
}

func (s *shape) addQuad(centre, normal, across, up mgl32.Vec3) {
	first := uint32(len(s.positions) / 3)
	for _, uv := range [...]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		corner := centre.Add(across.Mul(uv[0] - 0.5)).Add(up.Mul(uv[1] - 0.5))
		s.positions, s.normals, s.uvs = append(s.positions, corner[:]...), append(s.normals, normal[:]...), append(s.uvs, uv[:]...)
	}
	s.indices = append(s.indices, first, first+1, first+2, first, first+2, first+3)
}

func ball() shape {
	return surface(32, 32, func(u, v float64) mgl32.Vec3 {
		ring, height := math.Sincos(0.01 + 3.12*v)
		return vec3(ring*math.Sin(2*math.Pi*u), height, ring*math.Cos(2*math.Pi*u))
	})
}

func cube() (s shape) {
	for face := range 6 {
		var normal, across, up mgl32.Vec3
		sign := float32(1 - 2*(face%2))
		normal[face/2], across[(face/2+1)%3], up[(face/2+2)%3] = sign, sign, 1
		s.addQuad(normal.Mul(0.5), normal, across, up)
	}
	return s
}

func scan(d *document, triangles int) {
	side := int(math.Sqrt(float64(triangles) / 2))
	terrain := surface(side, side, func(u, v float64) mgl32.Vec3 {
		height, depth, frequency := 0.0, 0.4, 1.0
		for octave := range 8 {
			sin, cos := math.Sincos(float64(octave))
			height += depth * math.Sin(7*frequency*(u*cos+v*sin)+float64(octave)) * math.Cos(5*frequency*(v*cos-u*sin))
			depth, frequency = depth/2.1, 2*frequency
		}
		return vec3(10*u-5, height, 10*v-5)
	})
	d.node(d.mesh(terrain, d.material(grey, "")), origin, one)
}

func cad(d *document, count int) {
	for n := range count {
		radius, height := 0.02+0.08*d.random.Float64(), 0.3+2*d.random.Float64()
		pipe := surface(24, 4, func(u, v float64) mgl32.Vec3 {
			return vec3(radius*math.Cos(2*math.Pi*u), height*v, radius*math.Sin(2*math.Pi*u))
		})
		d.node(d.mesh(pipe, d.material(d.within(visibility.Box{Max: one}), "")), spot(n, count, 0.25), one)
	}
}

func textures(d *document, count int) {
	noise, files := make([]*image.RGBA, count), make([]bytes.Buffer, count)
	for n := range noise {
		noise[n] = image.NewRGBA(image.Rect(0, 0, 64, 64))
		for texel := range 64 * 64 {
			bits := d.random.Uint32()
			noise[n].SetRGBA(texel%64, texel/64, color.RGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), 255})
		}
	}
	parallel.For(count, 1, func(n int) {
		picture := image.NewRGBA(image.Rect(0, 0, 4096, 4096))
		draw.CatmullRom.Scale(picture, picture.Rect, noise[n], noise[n].Rect, draw.Src, nil)
		_ = jpeg.Encode(&files[n], picture, nil) // a buffer takes any write
	})
	for n := range files {
		texture := fmt.Sprintf(`,"baseColorTexture":{"index":%d}`, d.texture(files[n].Bytes(), "image/jpeg"))
		d.node(d.mesh(cube(), d.material(one, texture)), spot(n, count, 1.5), one)
	}
}

func animated(d *document, count int) {
	const keys = 30
	var times []float32
	for key := range keys {
		times = append(times, 2*float32(key)/(keys-1))
	}
	box, input := d.mesh(cube(), d.material(grey, "")), accessor(d, 1, times)
	var samplers, channels []string
	for n := range count {
		var places []float32
		for _, seconds := range times {
			place := spot(n, count, 1.5).Add(vec3(0, math.Sin(math.Pi*float64(seconds)+float64(n)), 0))
			places = append(places, place[:]...)
		}
		samplers = append(samplers, fmt.Sprintf(`{"input":%d,"output":%d}`, input, accessor(d, 3, places)))
		channels = append(channels, fmt.Sprintf(`{"sampler":%d,"target":{"node":%d,"path":"translation"}}`, n, d.node(box, origin, one)))
	}
	d.add("animations", `{"samplers":`+list(samplers)+`,"channels":`+list(channels)+`}`)
}

func blockout(d *document, count int) {
	box := d.mesh(cube(), d.material(grey, ""))
	d.node(box, mgl32.Vec3{0, -0.1, 0}, mgl32.Vec3{100, 0.2, 100})
	for range count {
		d.node(box, d.within(visibility.Box{Min: mgl32.Vec3{-49, 0.25, -49}, Max: mgl32.Vec3{49, 3, 49}}), one.Mul(0.5))
	}
}

func dome(d *document, count int) {
	sphere := d.mesh(ball(), d.material(grey, ""))
	d.node(sphere, mgl32.Vec3{0, -50, 0}, one.Mul(50))
	for range count {
		d.node(sphere, d.within(visibility.Box{Min: mgl32.Vec3{-9, 0.3, -9}, Max: mgl32.Vec3{9, 3, 9}}), one.Mul(0.2))
	}
}

func sheets(d *document, count int) {
	material := d.material(grey, "")
	for n := range count {
		sheet := surface(1, 1, func(u, v float64) mgl32.Vec3 { return vec3(20*u, 20*float64(n)/float64(count), 20*v) })
		d.node(d.mesh(sheet, material), origin, one)
	}
}
