package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// textureInfoJSON is a material's use of a texture.
type textureInfoJSON struct {
	Index      optional[integer] `json:"index"`
	TexCoord   integer           `json:"texCoord"`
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

// matrix is nil for a transform that changes nothing.
func (t textureTransformJSON) matrix() (*mgl32.Mat3, error) {
	scale := t.Scale.or(vec2{1, 1})
	// The rotation is counter-clockwise in an image, where V points down.
	matrix := mgl32.Translate2D(t.Offset[0], t.Offset[1]).Mul3(mgl32.HomogRotate2D(-t.Rotation)).Mul3(mgl32.Scale2D(scale[0], scale[1]))
	switch {
	case !inRange(matrix[:]):
		return nil, outOfRange("KHR_texture_transform")
	case matrix == mgl32.Ident3():
		return nil, nil
	}
	return &matrix, nil
}

// slot is a material's place for a texture.
type slot struct {
	name    string
	info    optional[textureInfoJSON]
	texture *scenes.Texture
	standIn standIn
}

func (r *reader) fill(slots ...slot) (err error) {
	for _, slot := range slots {
		if !slot.info.present {
			continue
		}
		r.textureLock.Lock()
		*slot.texture, err = r.textureInfo(slot.info.value, slot.standIn)
		if r.textureLock.Unlock(); err != nil {
			return fmt.Errorf("%s: %w", slot.name, err)
		}
	}
	return nil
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
	MagFilter integer           `json:"magFilter"`
	WrapS     optional[integer] `json:"wrapS"`
	WrapT     optional[integer] `json:"wrapT"`
}

// glTF uses OpenGL's constants.
const (
	glNearest        = 9728
	glRepeat         = 10497
	glClampToEdge    = 33071
	glMirroredRepeat = 33648
)

var wraps = map[integer]scenes.Wrap{
	glRepeat:         scenes.Repeat,
	glClampToEdge:    scenes.Clamp,
	glMirroredRepeat: scenes.Mirror,
}

// textureInfo uses the stand-in in place of an image that cannot be read.
func (r *reader) textureInfo(info textureInfoJSON, standIn standIn) (scenes.Texture, error) {
	texture, err := r.textures.require("index", info.Index)
	if err != nil {
		return scenes.Texture{}, err
	}
	switch {
	case texture.Image != nil:
		texture.Image = r.forgiving(imageUse{texture.Image, standIn})
	case standIn == magenta:
		texture = scenes.Texture{Image: placeholder, Sampler: scenes.Sampler{Blocky: true}}
	default:
		return scenes.Texture{}, nil
	}
	transform := info.Extensions.Transform
	if texture.UVSet = int(transform.TexCoord.or(info.TexCoord)); texture.UVSet >= len(scenes.Mesh{}.UVs) {
		r.warnOnce(fmt.Sprintf("TEXCOORD_%d is not read: its textures use TEXCOORD_0", texture.UVSet))
		texture.UVSet = 0
	}
	texture.Transform, err = transform.matrix()
	return texture, err
}

func (r *reader) texture(t textureJSON) (texture scenes.Texture, err error) {
	// The first that can be read is used. The core source is the extensions' fallback.
	sources := [...]optional[integer]{t.Extensions.WebP.Source, t.Extensions.Basis.Source, t.Source}
	if sources == [len(sources)]optional[integer]{} {
		r.warnOnce("a texture has no PNG, JPEG, WebP or KTX2 source")
	}
	if texture.Sampler, err = r.samplers.find(t.Sampler); err != nil {
		return texture, err
	}
	for _, source := range sources {
		if texture.Image, err = r.images.find(source); texture.Image != nil || err != nil {
			break
		}
	}
	return texture, err
}

func sampler(s samplerJSON) (scenes.Sampler, error) {
	wrapS, wrapT := s.WrapS.or(glRepeat), s.WrapT.or(glRepeat)
	for _, wrap := range []integer{wrapS, wrapT} {
		if _, known := wraps[wrap]; !known {
			return scenes.Sampler{}, fmt.Errorf("wrap mode %d is unknown", wrap)
		}
	}
	return scenes.Sampler{WrapU: wraps[wrapS], WrapV: wraps[wrapT], Blocky: s.MagFilter == glNearest}, nil
}
