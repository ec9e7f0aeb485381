package prepare

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// materialTable has a row for every material that an instance has or may be given.
type materialTable struct {
	rows     []shaders.Material
	kinds    []MaterialKind
	rowOf    map[*scenes.Material]uint32
	textures textureSlots
	stale    span
	// animated are packed again for every frame, and sliding are the rows of mappings that they change.
	animated      []*scenes.Material
	mappings      []shaders.Mapping
	sliding       []slidingMapping
	staleMappings span
	// coverage is the content's, once its images are decoded.
	coverage map[cutKey]int32
	// enlargement is the metres of the world to one of the file.
	enlargement float32
}

type slidingMapping struct {
	row       int
	transform *mgl32.Mat3
}

func materialsOf(instance *scenes.Instance) iter.Seq[*scenes.Material] {
	return func(yield func(*scenes.Material) bool) {
		if yield(instance.Material) {
			slices.Values(instance.Variants)(yield)
		}
	}
}

func (l *Layout) listMaterials(c *Content, order []int) {
	t, textures := &l.materials, newTextureList()
	t.rowOf, t.textures, t.enlargement = map[*scenes.Material]uint32{}, textures.slots, l.source.Enlargement()
	for _, n := range order {
		for m := range materialsOf(&l.source.Instances[n]) {
			if _, known := t.rowOf[m]; known {
				continue
			}
			if m.Animated {
				t.animated = append(t.animated, m)
			}
			textures.addAll(m)
			l.HasGloss = l.HasGloss || isGlossy(m)
			row, _ := t.pack(m) // its textures have just been added
			t.rowOf[m], t.rows, t.kinds = uint32(len(t.rows)), append(t.rows, row), append(t.kinds, materialKindOf(m))
		}
	}
	l.HasTextures = len(textures.textures) > 0
	t.mappings, t.sliding = textures.mappings, textures.sliding
	l.HasMappings = t.sliding != nil || slices.ContainsFunc(textures.mappings, func(m shaders.Mapping) bool { return m != plainMapping })
	c.Materials, c.Mappings, c.Textures, c.Images = TableOf(t.rows), TableOf(textures.mappings), textures.textures, textures.images
}

// MaterialChanged takes up a material's values. Its textures must be among the scene's, and it may become
// another kind, such as blended or glowing, only if each of its instances has a variant of that kind.
func (l *Layout) MaterialChanged(m *scenes.Material) error {
	t := &l.materials
	n, known := t.rowOf[m]
	row, packed := t.pack(m)
	if !known || !packed || isGlossy(m) && !l.HasGloss {
		return ErrUnprepared
	}
	if kind := materialKindOf(m); kind != t.kinds[n] {
		if err := l.changeKind(m, kind); err != nil {
			return err
		}
	} else if kind.Alpha == scenes.Masked || kind.Translucent || kind.Dense || (l.HasShades || l.TintsSun) && (kind.Transmits || kind.Alpha == scenes.Blended) { // its shadow may have changed
		l.Revisions.Geometry++
	}
	t.rows[n] = row
	l.Revisions.Materials++
	t.stale.include(int(n), int(n)+1)
	return nil
}

// changeKind moves all of a material's instances to other rows, or none of them.
func (l *Layout) changeKind(m *scenes.Material, to MaterialKind) error {
	kinds := map[int]Kind{}
	for n := range min(l.Instances(), len(l.source.Instances)) {
		if l.source.Instances[n].Material != m {
			continue
		}
		kind, found := l.rowKindFor(n, to)
		if !found {
			return ErrUnprepared
		}
		kinds[n] = kind
	}
	for n, kind := range kinds {
		l.show(n, kind)
	}
	l.materials.kinds[l.materials.rowOf[m]] = to
	l.Revisions.Geometry++
	return nil
}

func isGlossy(m *scenes.Material) bool {
	return !m.Unlit && (m.Animated || m.Roughness < shaders.GlossyRoughness || m.MetallicRoughnessTexture.Image != nil || m.Clearcoat != nil)
}

// followMaterials takes up what animation has changed.
func (l *Layout) followMaterials() {
	t := &l.materials
	for _, m := range t.animated {
		n := int(t.rowOf[m])
		if row, packed := t.pack(m); packed && row != t.rows[n] {
			if row.BaseColour != t.rows[n].BaseColour || row.Emissive != t.rows[n].Emissive {
				l.Drift.Light++
			}
			t.rows[n] = row
			t.stale.include(n, n+1)
		}
	}
	for _, s := range t.sliding {
		t.mappings[s.row].Transform = mappingOf(scenes.Texture{Transform: s.transform}).Transform
		t.staleMappings.include(s.row, s.row+1)
	}
}

func (l *Layout) mappingRow(n int) shaders.Mapping { return l.materials.mappings[n] }

func (l *Layout) materialRow(n int) shaders.Material {
	t := &l.materials
	row := t.rows[n]
	row.CoverageSlot = t.coverageSlot(&row)
	return row
}

// pack fails if the material has a texture that the table lacks.
func (t *materialTable) pack(m *scenes.Material) (row shaders.Material, ok bool) {
	specular, coat, transmission := *cmp.Or(m.Specular, &commonSpecular), orZero(m.Clearcoat), orZero(m.Transmission)
	volume, diffuse, sheen, film, grain := orZero(m.Volume), orZero(m.DiffuseTransmission), orZero(m.Sheen), orZero(m.Iridescence), orZero(m.Anisotropy)
	sine, cosine := math.Sincos(float64(grain.Rotation))
	row = shaders.Material{
		BaseColour: m.BaseColour, Metallic: m.Metallic, Roughness: m.Roughness, NormalScale: m.NormalScale,
		OcclusionStrength: m.OcclusionStrength, Emissive: m.Emissive, Unlit: flag(m.Unlit), Blends: flag(m.Alpha == scenes.Blended),
		F0: specular.F0, SpecularWeight: specular.Weight, Transmission: transmission.Share,
		Clearcoat: coat.Strength, ClearcoatRoughness: coat.Roughness, ClearcoatNormalScale: coat.NormalScale,
		Absorption: absorption(volume.AttenuationColour, volume.AttenuationDistance*t.enlargement),
		Thickness:  volume.Thickness, Ior: max(volume.IOR, 1), Dispersion: volume.Dispersion,
		Translucency: diffuse.Share, TranslucentColour: diffuse.Colour, Sheen: sheen.Colour, SheenRoughness: sheen.Roughness,
		Film: film.Strength, FilmIor: max(film.IOR, 1), ThinnestFilm: film.Thinnest, ThickestFilm: film.Thickest,
		Anisotropy: grain.Strength, AnisotropyTurn: mgl32.Vec2{float32(cosine), float32(sine)},
	}
	if m.Alpha == scenes.Masked {
		row.AlphaCutoff = m.AlphaCutoff
	}
	keys := textureKeys(m)
	for slot, key := range keys {
		if row.Slots[slot], ok = t.textures.find(key); !ok {
			return row, false
		}
	}
	if keys[shaders.MetallicRoughnessSlot].normals != nil {
		row.Slots[shaders.NormalSlot] = shaders.PackedNormal
	}
	return row, true
}

var commonSpecular = scenes.Specular{F0: mgl32.Vec3{0.04, 0.04, 0.04}, Weight: 1}

// orZero stands in for an extension that a material lacks.
func orZero[T any](extension *T) (value T) {
	if extension != nil {
		value = *extension
	}
	return value
}

// absorption is the coefficient of Beer's law that leaves a colour after a distance. It is finite even for black.
func absorption(colour mgl32.Vec3, distance float32) (coefficient mgl32.Vec3) {
	if distance > 0 {
		for c := range colour {
			coefficient[c] = float32(min(-math.Log(max(float64(colour[c]), 1e-30))/float64(distance), 1e20))
		}
	}
	return coefficient
}
