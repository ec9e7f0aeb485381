package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// spotCentre is the middle of the white square that is all of the spot scene. It faces +Z.
var spotCentre = mgl32.Vec3{1.5, 1.2, 0}

// spotScene writes the scene, and returns the arguments that show the spot on black.
func (m machine) spotScene(side float32) []string {
	m.t.Helper()
	x, y, z := spotCentre.Elem()
	m.writeQuad("spot.gltf", fmt.Sprintf(`"translation": [%g, %g, %g], "scale": [%[4]g, %[4]g, %[4]g]`, x, y, z, side/2), 1)
	return []string{"--scene", "spot.gltf", "--show", "albedo"}
}

// writeQuad writes a scene of one grey square, from -1 to 1 until its node's JSON members place it.
func (m machine) writeQuad(name, placement string, grey float32) {
	m.t.Helper()
	var corners bytes.Buffer
	for _, corner := range []mgl32.Vec3{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}} {
		check(m.t, binary.Write(&corners, binary.LittleEndian, corner))
	}
	m.write(name, fmt.Appendf(nil, `{
		"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
		"nodes": [{"mesh": 0, %s}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [%[2]g, %[2]g, %[2]g, 1]}}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
		"bufferViews": [{"buffer": 0, "byteLength": 72}],
		"buffers": [{"byteLength": 72, "uri": "data:application/octet-stream;base64,%s"}]}`,
		placement, grey, base64.StdEncoding.EncodeToString(corners.Bytes())))
}

// spot is the white in a part of a picture: its centre, from that part's corner, and its area.
type spot struct{ x, y, pixels float64 }

func findSpot(picture image.Image, within image.Rectangle) (s spot) {
	for y := range within.Dy() {
		for x := range within.Dx() {
			if r, g, b, _ := picture.At(within.Min.X+x, within.Min.Y+y).RGBA(); min(r, g, b) > 0xBC00 { // half of white's light
				s = spot{s.x + float64(x) + 0.5, s.y + float64(y) + 0.5, s.pixels + 1}
			}
		}
	}
	return spot{s.x / s.pixels, s.y / s.pixels, s.pixels}
}

// unlike is the box around the pixels of an area that are not a background's colour.
func unlike(picture image.Image, area image.Rectangle, background color.Color) (box image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if picture.At(x, y) != background {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// pinhole is a camera with a centred axis, which owes nothing to the renderer's geometry.
type pinhole struct {
	toWorld mgl32.Mat4
	// picture is where on the screen it shows. Its edges are right and up of the axis, a metre away.
	picture   image.Rectangle
	right, up float64
}

// sees returns nil if the spot is within a pixel of where the camera would see it.
func (p pinhole) sees(screen image.Image) error {
	return p.seesWithin(screen, image.Rectangle{Max: p.picture.Size()}, 1)
}

// project is where a point of the world is in the camera's picture.
func (p pinhole) project(point mgl32.Vec3) (x, y float64) {
	at := mgl32.TransformCoordinate(point, p.toWorld.Inv())
	return float64(p.picture.Dx()) / 2 * (1 + float64(at.X()/-at.Z())/p.right), float64(p.picture.Dy()) / 2 * (1 - float64(at.Y()/-at.Z())/p.up)
}

// seesWithin looks only in a part of the camera's picture, and allows so many pixels.
func (p pinhole) seesWithin(screen image.Image, part image.Rectangle, slack float64) error {
	x, y := p.project(spotCentre)
	got := findSpot(screen, part.Add(p.picture.Min))
	if got.x, got.y = got.x+float64(part.Min.X), got.y+float64(part.Min.Y); got.pixels == 0 || math.Hypot(got.x-x, got.y-y) > slack {
		return fmt.Errorf("in %v the spot is at (%.1f, %.1f), want (%.1f, %.1f)", p.picture, got.x, got.y, x, y)
	}
	return nil
}

const degree = math.Pi / 180

// placed is a position, with a turn to the left and then one upward, in degrees.
func placed(x, y, z, yaw, pitch float32) mgl32.Mat4 {
	return mgl32.Translate3D(x, y, z).Mul4(mgl32.HomogRotate3DY(yaw * degree)).Mul4(mgl32.HomogRotate3DX(pitch * degree))
}
