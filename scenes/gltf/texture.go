package gltf

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// textureInfoJSON is a material's use of a texture.
type textureInfoJSON struct {
	Index      optional[integer] `json:"index"`
	TexCoord   optional[integer] `json:"texCoord"`
	Scale      optional[float32] `json:"scale"`    // of a normal map
	Strength   optional[float32] `json:"strength"` // of an occlusion map
	Extensions struct {
		Transform textureTransformJSON `json:"KHR_texture_transform"`
	} `json:"extensions"`
}

type textureTransformJSON struct {
	Offset   vec2              `json:"offset"`
	Rotation float32           `json:"rotation"`
	Scale    optional[vec2]    `json:"scale"`
	TexCoord optional[integer] `json:"texCoord"`
}

func (t *textureTransformJSON) matrix() mgl32.Mat3 {
	scale := t.Scale.or(vec2{1, 1})
	// The rotation is counter-clockwise in an image, where V points down.
	return mgl32.Translate2D(t.Offset[0], t.Offset[1]).Mul3(mgl32.HomogRotate2D(-t.Rotation)).Mul3(mgl32.Scale2D(scale[0], scale[1]))
}

// fill puts a texture in one of the material's slots, if the entry has one for it. That one is lost if it cannot be used.
func (m *mixer) fill(name string, info *optional[textureInfoJSON], slot *scenes.Texture, standIn standIn) (lost bool) {
	if slot.Transform != nil {
		*slot.Transform = info.value.Extensions.Transform.matrix()
	}
	if info.value.Index.present && m.reader != nil {
		texture, err := m.texture(&info.value, standIn, m.pointed.mention(name+"/extensions"))
		if m.err = cmp.Or(m.err, m.at.forgive(within(name, err), "the texture is left out")); err == nil {
			*slot = texture
		}
	}
	return info.value.Index.present && slot.Image == nil
}

func (m *mixer) texture(info *textureInfoJSON, standIn standIn, slides bool) (scenes.Texture, error) {
	texture, err := m.reader.usableTexture(info.Index.value, standIn)
	if texture.Image == nil {
		return scenes.Texture{}, err
	}
	transform := &info.Extensions.Transform
	set := transform.TexCoord.or(info.TexCoord.value)
	if texture.UVSet = m.uvSets.slotFor(set); texture.UVSet < 0 {
		return texture, fmt.Errorf("%s is one more than the %d UV sets that a material can read", uvName(set), uvSlots)
	}
	switch matrix := transform.matrix(); {
	case !inRange(matrix[:]):
		return texture, errors.New("KHR_texture_transform is too large to leave any meaning in its UVs")
	case slides || matrix != mgl32.Ident3():
		texture.Transform = new(matrix)
	}
	return texture, nil
}

type textureJSON struct {
	Source  optional[integer] `json:"source"`
	Sampler optional[integer] `json:"sampler"`

	Extensions struct {
		WebP  sourceJSON `json:"EXT_texture_webp"`
		Basis sourceJSON `json:"KHR_texture_basisu"`
	} `json:"extensions"`
}

type sourceJSON struct {
	Source optional[integer] `json:"source"`
}

type samplerJSON struct {
	MagFilter optional[integer] `json:"magFilter"`
	MinFilter optional[integer] `json:"minFilter"`
	WrapS     optional[integer] `json:"wrapS"`
	WrapT     optional[integer] `json:"wrapT"`
}

// glTF uses OpenGL's constants.
const (
	glNearest              = 9728
	glLinear               = 9729
	glNearestMipmapNearest = 9984
	glLinearMipmapNearest  = 9985
	glNearestMipmapLinear  = 9986
	glLinearMipmapLinear   = 9987
	glRepeat               = 10497
	glClampToEdge          = 33071
	glMirroredRepeat       = 33648
)

var magnifications = map[integer]bool{glNearest: true, glLinear: false}

var minifications = map[integer]scenes.Minification{
	glNearest:              {Nearest: true, Mipmaps: scenes.NoMipmaps},
	glLinear:               {Mipmaps: scenes.NoMipmaps},
	glNearestMipmapNearest: {Nearest: true, Mipmaps: scenes.NearestMipmap},
	glLinearMipmapNearest:  {Mipmaps: scenes.NearestMipmap},
	glNearestMipmapLinear:  {Nearest: true},
	glLinearMipmapLinear:   {},
}

var wraps = map[integer]scenes.Wrap{
	glRepeat:         scenes.Repeat,
	glClampToEdge:    scenes.Clamp,
	glMirroredRepeat: scenes.Mirror,
}

// usableTexture uses the stand-in in place of an image that cannot be read.
func (r *reader) usableTexture(index integer, standIn standIn) (scenes.Texture, error) {
	r.textureLock.Lock()
	defer r.textureLock.Unlock()
	texture, err := r.textures.get(index)
	switch {
	case err != nil:
		return scenes.Texture{}, err
	case texture.Image != nil:
		texture.Image = r.forgiving(imageUse{texture.Image, standIn})
	case standIn == magenta:
		texture = scenes.Texture{Image: placeholder, Sampler: scenes.Sampler{Nearest: true}}
	}
	return texture, nil
}

func (r *reader) texture(at place, t textureJSON) (texture scenes.Texture, err error) {
	// The first that can be read is used. The core source is the extensions' fallback.
	sources := [...]optional[integer]{t.Extensions.WebP.Source, t.Extensions.Basis.Source, t.Source}
	if sources == [len(sources)]optional[integer]{} {
		at.mend("it has no PNG, JPEG, WebP or KTX2 source", leftOut)
	}
	if texture.Sampler, err = r.samplers.findOr(at, t.Sampler, "the default sampler is used"); err != nil {
		return texture, err
	}
	for _, source := range sources {
		if texture.Image, err = r.images.findOr(at, source, "the image is left out"); texture.Image != nil || err != nil {
			break
		}
	}
	return texture, err
}

func sampler(at place, s samplerJSON) (scenes.Sampler, error) {
	return scenes.Sampler{
		WrapU: constant(at, "wrapS", s.WrapS, wraps), WrapV: constant(at, "wrapT", s.WrapT, wraps),
		Nearest: constant(at, "magFilter", s.MagFilter, magnifications), Minify: constant(at, "minFilter", s.MinFilter, minifications),
	}, nil
}

// constant gives the meaning of one of OpenGL's. The zero value is each one's default.
func constant[T any](at place, property string, number optional[integer], meanings map[integer]T) T {
	meaning, known := meanings[number.value]
	if number.present && !known {
		at.mend(fmt.Sprintf("%s %d is unknown", property, number.value), ignored)
	}
	return meaning
}
