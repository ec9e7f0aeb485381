package gltf

import (
	"image"
	"image/color"

	"vrrender/scenes"
)

// standIn is two colours, chequered, that take the place of an image that cannot be read.
type standIn [2]color.NRGBA

const (
	chequers = 8
	// mattReflectance is matt's colour, made linear.
	mattReflectance = 0.04
)

var (
	// A missing base colour should be noticed. Most other slots look as they would with no texture.
	magenta    = standIn{{R: 255, B: 255, A: 255}, {R: 64, B: 64, A: 255}}
	white      = standIn{{255, 255, 255, 255}, {255, 255, 255, 255}}
	flatNormal = standIn{{128, 128, 255, 255}, {128, 128, 255, 255}}
	// Exporters set a factor of one beside a texture that says where an effect is. With no texture, all would glow or be glass.
	nowhere = standIn{}
	// noRed does that for an amount in red, and spares a roughness or thickness in green, so that their image is still shared.
	noRed = standIn{{0, 255, 255, 255}, {0, 255, 255, 255}}
	// Likewise, a specular-glossiness material would be a mirror.
	matt = standIn{{56, 56, 56, 0}, {56, 56, 56, 0}}
)

// placeholder is the base colour of an image whose very size is unknown.
var placeholder = &scenes.Image{Name: "missing texture", Width: chequers, Height: chequers, Decode: magenta.paint}

func (s standIn) paint(into *image.NRGBA) error {
	size := into.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			into.SetNRGBA(into.Rect.Min.X+x, into.Rect.Min.Y+y, s[(x*chequers/size.X+y*chequers/size.Y)&1])
		}
	}
	return nil
}

// imageUse is an image in the slots that share a stand-in.
type imageUse struct {
	image   *scenes.Image
	standIn standIn
}

// forgiving returns the image, made to warn and give way if its pixels prove to be damaged.
func (r *reader) forgiving(use imageUse) *scenes.Image {
	if r.imageUses[use] == nil {
		warnOnce, forgiving := r.warnings.once, *use.image // not r, which would keep the whole file
		forgiving.Decode = func(into *image.NRGBA) error {
			if err := use.image.Decode(into); err != nil {
				warnOnce(err.Error())
				return use.standIn.paint(into)
			}
			return nil
		}
		r.imageUses[use] = &forgiving
	}
	return r.imageUses[use]
}
