package capture

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes/sky"
	"vrrender/visibility"
)

// A face reaches so far from its axis, as a tangent. Beyond blendFrom it fades into its neighbours,
// which hides the edges of what is worked out from the picture itself.
const faceReach, blendFrom = 1.2, 0.85

// Panorama is the six views that make an equirectangular picture.
type Panorama struct {
	Faces [6]visibility.View
	width int
	level mgl32.Quat
}

// NewPanorama is level, with its middle where the head faces.
func NewPanorama(head visibility.Pose, width int) *Panorama {
	yaw := head.Yaw()
	p, half := &Panorama{width: width, level: mgl32.QuatRotate(yaw, visibility.Up)}, float32(math.Atan(faceReach))
	eye := visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), FOV: visibility.FOV{Left: -half, Right: half, Up: half, Down: -half}}
	for n, quarters := range [...][2]float32{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {0, 1}, {0, -1}} {
		p.Faces[n] = eye.View(visibility.Facing(head.Position, yaw+quarters[0]*math.Pi/2, quarters[1]*math.Pi/2))
	}
	return p
}

// FaceSize gives the middle of a face as many pixels to a degree as the panorama has.
func (p *Panorama) FaceSize() image.Point {
	side := int(math.Ceil(float64(p.width) * faceReach / math.Pi))
	return image.Pt(side, side)
}

// Join takes a picture for each face.
func (p *Panorama) Join(pictures []*image.NRGBA) *image.NRGBA {
	whole, sphere := image.NewNRGBA(image.Rect(0, 0, p.width, p.width/2)), sky.Panorama{Width: p.width, Height: p.width / 2}
	var toFace [len(p.Faces)]mgl32.Mat3
	for n, face := range p.Faces {
		toFace[n] = face.Pose.Orientation.Conjugate().Mul(p.level).Mat4().Mat3()
	}
	parallel.For(sphere.Height, 16, func(y int) {
		for x := range sphere.Width {
			direction, sum, weights := sphere.Direction(x, y), mgl32.Vec3{}, float32(0)
			for n, picture := range pictures {
				ray := toFace[n].Mul3x1(direction)
				across, down := ray.X()/-ray.Z(), ray.Y()/ray.Z()
				if weight := blend(across) * blend(down); ray.Z() < 0 && weight > 0 {
					sum, weights = sum.Add(bilinear(picture, 0.5+across/(2*faceReach), 0.5+down/(2*faceReach)).Mul(weight)), weights+weight
				}
			}
			pixel := whole.Pix[whole.PixOffset(x, y):]
			pixel[0], pixel[1], pixel[2], pixel[3] = byte(sum[0]/weights+0.5), byte(sum[1]/weights+0.5), byte(sum[2]/weights+0.5), 0xff
		}
	})
	return whole
}

func blend(tangent float32) float32 {
	return mgl32.Clamp((faceReach-mgl32.Abs(tangent))/(faceReach-blendFrom), 0, 1)
}

// bilinear reads a picture at shares of its width and height.
func bilinear(picture *image.NRGBA, u, v float32) (colour mgl32.Vec3) {
	last := picture.Rect.Size().Sub(image.Pt(1, 1))
	x, y := max(u*float32(last.X+1)-0.5, 0), max(v*float32(last.Y+1)-0.5, 0)
	left, top := int(x), int(y)
	for row, rowShare := range [...]float32{1 - (y - float32(top)), y - float32(top)} {
		for column, share := range [...]float32{1 - (x - float32(left)), x - float32(left)} {
			texel := picture.NRGBAAt(min(left+column, last.X), min(top+row, last.Y))
			colour = colour.Add(mgl32.Vec3{float32(texel.R), float32(texel.G), float32(texel.B)}.Mul(share * rowShare))
		}
	}
	return colour
}
