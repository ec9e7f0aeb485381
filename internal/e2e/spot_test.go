package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// spotCentre is the middle of the white square that is all of the spot scene. It faces +Z.
var spotCentre = mgl32.Vec3{1.5, 1.2, 0}

// spotScene writes the scene, and returns the arguments that show the spot on black.
func (m machine) spotScene(side float32) []string {
	m.t.Helper()
	var corners bytes.Buffer
	for _, corner := range []mgl32.Vec3{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}} {
		check(m.t, binary.Write(&corners, binary.LittleEndian, corner))
	}
	m.write("spot.gltf", fmt.Appendf(nil, `{
		"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
		"nodes": [{"mesh": 0, "translation": [%g, %g, %g], "scale": [%[4]g, %[4]g, %[4]g]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
		"bufferViews": [{"buffer": 0, "byteLength": 72}],
		"buffers": [{"byteLength": 72, "uri": "data:application/octet-stream;base64,%s"}]}`,
		spotCentre.X(), spotCentre.Y(), spotCentre.Z(), side/2, base64.StdEncoding.EncodeToString(corners.Bytes())))
	return []string{"--scene", "spot.gltf", "--show", "albedo"}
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

// pinhole is a camera with a centred axis, which owes nothing to the renderer's geometry.
type pinhole struct {
	toWorld mgl32.Mat4
	// picture is where on the screen it shows. Its edges are right and up of the axis, a metre away.
	picture   image.Rectangle
	right, up float64
}

// sees returns nil if the spot is within a pixel of where the camera would see it.
func (p pinhole) sees(screen image.Image) error {
	at := mgl32.TransformCoordinate(spotCentre, p.toWorld.Inv())
	x := float64(p.picture.Dx()) / 2 * (1 + float64(at.X()/-at.Z())/p.right)
	y := float64(p.picture.Dy()) / 2 * (1 - float64(at.Y()/-at.Z())/p.up)
	if got := findSpot(screen, p.picture); got.pixels == 0 || math.Hypot(got.x-x, got.y-y) > 1 {
		return fmt.Errorf("in %v the spot is at (%.1f, %.1f), want (%.1f, %.1f)", p.picture, got.x, got.y, x, y)
	}
	return nil
}

const degree = math.Pi / 180

// placed is a position, with a turn to the left and then one upward, in degrees.
func placed(x, y, z, yaw, pitch float32) mgl32.Mat4 {
	return mgl32.Translate3D(x, y, z).Mul4(mgl32.HomogRotate3DY(yaw * degree)).Mul4(mgl32.HomogRotate3DX(pitch * degree))
}
