package prepare

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// Texture is an index of the images, and how to read that one.
type Texture struct {
	Image   int
	Sampler scenes.Sampler
}

// imageKey identifies an image on the GPU.
type imageKey struct {
	image *scenes.Image
	// normals, if set, has its X and Y packed into the image's red and alpha.
	normals *scenes.Image
	srgb    bool
	// hasClear says that its alpha hides some of its colour.
	hasClear bool
}

// textureKey identifies an entry of the table.
type textureKey struct {
	imageKey
	sampler scenes.Sampler
	mapping shaders.Mapping
	// sliding, if set, is the mapping's transform, which an animation may change.
	sliding *mgl32.Mat3
}

var plainMapping = mappingOf(scenes.Texture{})

func mappingOf(t scenes.Texture) shaders.Mapping {
	m := mgl32.Ident3()
	if t.Transform != nil {
		m = *t.Transform
	}
	return shaders.Mapping{Transform: [3]mgl32.Vec2{m.Col(0).Vec2(), m.Col(1).Vec2(), m.Col(2).Vec2()}, SecondUVSet: uint32(t.UVSet), Turn: t.Turn}
}

// textureSlots says where in the table each texture is.
type textureSlots map[textureKey]int32

func (s textureSlots) find(key textureKey) (slot int32, found bool) {
	if key.image == nil {
		return shaders.NoTexture, true
	}
	if slot, found = s[key]; !found { // its material may have changed its alpha mode
		key.hasClear = !key.hasClear
		slot, found = s[key]
	}
	return slot, found
}

// textureList gathers each distinct texture and image once.
type textureList struct {
	textures []Texture
	mappings []shaders.Mapping
	sliding  []slidingMapping
	images   []Image
	slots    textureSlots
	imageOf  map[imageKey]int
}

func newTextureList() *textureList {
	return &textureList{slots: textureSlots{}, imageOf: map[imageKey]int{}}
}

// addAll adds the textures of a material.
func (t *textureList) addAll(m *scenes.Material) {
	for _, key := range textureKeys(m) {
		if t.add(key); key.hasClear {
			i := &t.images[t.imageOf[key.imageKey]]
			i.clearBelow = min(i.clearBelow, clearBelow(m))
			if least := leastShown(m.AlphaCutoff, m.BaseColour[3]); m.Alpha == scenes.Masked && least > 0 {
				i.addCut(least)
			}
		}
	}
}

// ImagesOf lists those that a material shows. One may come twice.
func ImagesOf(m *scenes.Material) (images []*scenes.Image) {
	for _, key := range textureKeys(m) {
		images = append(images, key.image, key.normals)
	}
	return slices.DeleteFunc(images, func(i *scenes.Image) bool { return i == nil })
}

// clearBelow is the least alpha of its base colour's texels at which a material shows them.
func clearBelow(m *scenes.Material) byte {
	const faintest = 3 // a lossy codec leaves less where there was none
	switch {
	case m.BaseColourTexture.Image == nil || m.Alpha == scenes.Opaque:
		return 0
	case m.Alpha == scenes.Blended || m.Animated: // its cutoff may fall
		return faintest
	}
	return leastShown(m.AlphaCutoff, 1)
}

func (t *textureList) add(key textureKey) {
	if _, listed := t.slots[key]; listed || key.image == nil {
		return
	}
	if _, listed := t.imageOf[key.imageKey]; !listed {
		t.imageOf[key.imageKey], t.images = len(t.images), append(t.images, key.newImage())
	}
	if t.slots[key] = int32(len(t.textures)); key.sliding != nil {
		t.sliding = append(t.sliding, slidingMapping{len(t.textures), key.sliding})
	}
	t.textures, t.mappings = append(t.textures, Texture{t.imageOf[key.imageKey], key.sampler}), append(t.mappings, key.mapping)
}

func (k imageKey) newImage() Image {
	i := Image{Name: k.image.Name, SRGB: k.srgb, fullSize: imageSize(k.image), decode: k.decode, encoded: k.image.Encoded}
	if i.hasNormals = k.normals != nil; i.hasNormals {
		i.Name += " with normals " + k.normals.Name
	}
	if k.hasClear {
		i.clearBelow = math.MaxUint8 // until a material lowers it
	}
	i.Compress = i.encoded != nil || k.image.Width*k.image.Height >= smallestCompressed
	return i
}

// canPack reports whether a normal map can ride in the two spare channels of a metallic-roughness texture.
func canPack(a, b scenes.Texture) bool {
	return a.Image != nil && b.Image != nil && a.Image.Encoded == nil && b.Image.Encoded == nil &&
		a.Sampler == b.Sampler && mappingOf(a) == mappingOf(b) && imageSize(a.Image) == imageSize(b.Image)
}

func (k imageKey) decode(texels []byte) error {
	picture := &image.NRGBA{Pix: texels, Stride: 4 * k.image.Width, Rect: image.Rectangle{Max: imageSize(k.image)}}
	if k.normals == nil {
		return k.image.Decode(picture)
	}
	if err := k.normals.Decode(picture); err != nil {
		return err
	}
	normals := make([][2]byte, len(texels)/4)
	for n := range normals {
		normals[n] = unitXY([4]byte(texels[4*n:]))
	}
	if err := k.image.Decode(picture); err != nil {
		return err
	}
	for n, xy := range normals {
		texels[4*n], texels[4*n+3] = xy[0], xy[1]
	}
	return nil
}

// unitXY normalises a normal map's texel, so that Z follows from X and Y.
func unitXY(texel [4]byte) [2]byte {
	const middle = 127.5
	x, y, z := float32(texel[0])-middle, float32(texel[1])-middle, float32(texel[2])-middle
	scale := middle / float32(math.Sqrt(float64(x*x+y*y+z*z)))
	return [2]byte{byte(x*scale + 128), byte(y*scale + 128)}
}

func imageSize(i *scenes.Image) image.Point { return image.Pt(i.Width, i.Height) }

// textureKeys says what each of a material's slots needs.
func textureKeys(m *scenes.Material) [shaders.TextureSlots]textureKey {
	key := func(t scenes.Texture, srgb bool) textureKey {
		var sliding *mgl32.Mat3
		if m.Animated {
			sliding, t.Transform = t.Transform, nil
		}
		return textureKey{imageKey{image: t.Image, srgb: srgb}, t.Sampler, mappingOf(t), sliding}
	}
	specular, coat, transmission := orZero(m.Specular), orZero(m.Clearcoat), orZero(m.Transmission)
	diffuse, sheen, film := orZero(m.DiffuseTransmission), orZero(m.Sheen), orZero(m.Iridescence)
	keys := [shaders.TextureSlots]textureKey{
		shaders.BaseColourSlot:         key(m.BaseColourTexture, true),
		shaders.MetallicRoughnessSlot:  key(m.MetallicRoughnessTexture, false),
		shaders.NormalSlot:             key(m.NormalTexture, false),
		shaders.OcclusionSlot:          key(m.OcclusionTexture, false),
		shaders.EmissiveSlot:           key(m.EmissiveTexture, true),
		shaders.F0Slot:                 key(specular.F0Texture, true),
		shaders.SpecularWeightSlot:     key(specular.WeightTexture, false),
		shaders.ClearcoatSlot:          key(coat.StrengthTexture, false),
		shaders.ClearcoatRoughnessSlot: key(coat.RoughnessTexture, false),
		shaders.ClearcoatNormalSlot:    key(coat.NormalTexture, false),
		shaders.TransmissionSlot:       key(transmission.ShareTexture, false),
		shaders.ThicknessSlot:          key(orZero(m.Volume).ThicknessTexture, false),
		shaders.TranslucencySlot:       key(diffuse.ShareTexture, false),
		shaders.TranslucentColourSlot:  key(diffuse.ColourTexture, true),
		shaders.SheenSlot:              key(sheen.ColourTexture, true),
		shaders.SheenRoughnessSlot:     key(sheen.RoughnessTexture, false),
		shaders.FilmSlot:               key(film.StrengthTexture, false),
		shaders.FilmThicknessSlot:      key(film.ThicknessTexture, false),
		shaders.AnisotropySlot:         key(orZero(m.Anisotropy).Texture, false),
	}
	keys[shaders.BaseColourSlot].hasClear = clearBelow(m) > 0
	if keys[shaders.MetallicRoughnessSlot].sliding == keys[shaders.NormalSlot].sliding && canPack(m.MetallicRoughnessTexture, m.NormalTexture) { // filtering is the G-buffer's main cost
		keys[shaders.MetallicRoughnessSlot].normals = m.NormalTexture.Image
		keys[shaders.NormalSlot] = textureKey{}
	}
	return keys
}
