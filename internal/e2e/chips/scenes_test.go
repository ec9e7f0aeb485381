//go:build linux

package chips

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/sky"
	"vrrender/visibility"
)

var (
	room    = visibility.Box{Min: mgl32.Vec3{-9, -9, -9}, Max: mgl32.Vec3{9, 9, 9}}
	white   = mgl32.Vec3{1, 1, 1}
	texture = scenes.Texture{Image: &scenes.Image{Name: "blank", Width: 4, Height: 4, Decode: func(*image.NRGBA) error { return nil }}}
	sun     = scenes.Light{Kind: scenes.Sun, Intensity: white, Direction: mgl32.Vec3{0, -1, 0}}
)

// square has six indices, which make triangles, lines or points.
func square(topology scenes.Topology) *scenes.Mesh {
	corners := []mgl32.Vec3{{-1, -1, -2}, {1, -1, -2}, {1, 1, -2}, {-1, 1, -2}}
	return &scenes.Mesh{
		Topology: topology, Positions: corners, Indices: []uint32{0, 1, 2, 0, 2, 3}, Bounds: visibility.BoxAround(corners...),
		Normals: slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 4), Tangents: slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, 4),
		UVs: [2][]mgl32.Vec2{make([]mgl32.Vec2, 4)},
	}
}

func textured() scenes.Material {
	return scenes.Material{
		BaseColour: white.Vec4(1), Roughness: 1, NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
		BaseColourTexture: texture, MetallicRoughnessTexture: texture, NormalTexture: texture, OcclusionTexture: texture,
	}
}

// materials are the common one, each of its additions, and all of those at once.
func materials() []scenes.Material {
	additions := []func(*scenes.Material){
		func(m *scenes.Material) { m.Roughness = 0 },
		func(m *scenes.Material) { m.Emissive, m.EmissiveTexture = white, texture },
		func(m *scenes.Material) {
			m.Specular = &scenes.Specular{F0: white, Weight: 1, F0Texture: texture, WeightTexture: texture}
			m.Clearcoat = &scenes.Clearcoat{Strength: 1, NormalScale: 1, StrengthTexture: texture, RoughnessTexture: texture, NormalTexture: texture}
		},
		func(m *scenes.Material) { m.Transmission = &scenes.Transmission{Share: 1, ShareTexture: texture} },
	}
	unlit, all := textured(), textured()
	unlit.Unlit = true
	all.NormalTexture.UVSet, all.BaseColourTexture.Transform = 1, new(mgl32.Scale2D(2, 2))
	list := []scenes.Material{textured(), unlit}
	for _, add := range additions {
		list = append(list, textured())
		add(&list[len(list)-1])
		add(&all)
	}
	return append(list, all)
}

// lobes are each material that few scenes have, and all of those at once on top of every other: solid, blended, and as glass.
func lobes() (list []scenes.Material) {
	volume := &scenes.Volume{Thickness: 1, ThicknessTexture: texture, IOR: 1.5}
	all := materials()[len(materials())-1]
	for _, add := range []func(*scenes.Material){
		func(m *scenes.Material) {
			m.Sheen = &scenes.Sheen{Colour: white, ColourTexture: texture, RoughnessTexture: texture}
		},
		func(m *scenes.Material) {
			m.Iridescence = &scenes.Iridescence{Strength: 1, StrengthTexture: texture, ThicknessTexture: texture}
		},
		func(m *scenes.Material) { m.Anisotropy = &scenes.Anisotropy{Strength: 1, Texture: texture} },
		func(m *scenes.Material) {
			m.DiffuseTransmission = &scenes.DiffuseTransmission{Share: 1, ShareTexture: texture, ColourTexture: texture}
		},
		func(m *scenes.Material) { m.Transmission, m.Volume = &scenes.Transmission{Share: 1}, volume },
	} {
		list = append(list, textured())
		add(&list[len(list)-1])
		add(&all)
	}
	for _, transmission := range []*scenes.Transmission{nil, all.Transmission} {
		for _, alpha := range []scenes.AlphaMode{scenes.Masked, scenes.Blended} {
			all.Transmission, all.Alpha = transmission, alpha
			list = append(list, all)
		}
	}
	return list
}

func moving() *scenes.Motion { return &scenes.Motion{Transform: mgl32.Ident4(), Bounds: room} }

// everything has every common kind of material, all but glass on every topology, every kind of motion and of light, and room for cascades.
func everything() *scenes.Scene {
	scene := &scenes.Scene{Lights: []scenes.Light{sun}}
	add := func(mesh *scenes.Mesh, material scenes.Material, transform mgl32.Mat4, motion *scenes.Motion) {
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: mesh, Material: &material, Transform: transform, Motion: motion})
	}
	deformed := square(scenes.Triangles)
	deformed.Influences = slices.Repeat([]scenes.Influences{{Weights: [8]float32{1}}}, 4)
	deformed.Targets = []scenes.MorphTarget{{Positions: deformed.Normals, Normals: deformed.Normals, Tangents: deformed.Normals}}
	for _, alpha := range []scenes.AlphaMode{scenes.Opaque, scenes.Masked, scenes.Blended} {
		for _, topology := range []scenes.Topology{scenes.Triangles, scenes.Lines, scenes.Points} {
			mesh := square(topology)
			mesh.Colours, mesh.UVs[1] = mesh.Tangents, mesh.UVs[0]
			for _, material := range materials() {
				if material.Alpha = alpha; material.Transmission == nil || topology == scenes.Triangles { // glass has many pipelines
					add(mesh, material, mgl32.Ident4(), nil)
				}
			}
			material := textured()
			material.Alpha = alpha
			add(mesh, material, mgl32.Ident4(), moving())
		}
		material, deforming := textured(), moving()
		material.Alpha, deforming.Joints, deforming.Weights = alpha, []mgl32.Mat4{mgl32.Ident4()}, []float32{1}
		add(square(scenes.Triangles), material, mgl32.Scale3D(-100, 100, 100), nil)
		material.DoubleSided = true
		add(deformed, material, mgl32.Ident4(), deforming)
	}
	for n := range 300 {
		light := scenes.Light{Kind: []scenes.LightKind{scenes.Point, scenes.Spot}[n%2], Intensity: white, Direction: visibility.Forward, OuterCone: 0.5, Range: float32(n % 5)}
		if n < 2 {
			light.Motion = moving()
		}
		scene.Lights = append(scene.Lights, light)
	}
	scene.Lights = append(scene.Lights, sun)
	return scene
}

// lobed is everything's lights, motion and unlit material, with the lobes and glass lines and points in place of the other materials.
func lobed() *scenes.Scene {
	scene := everything()
	scene.Instances = slices.DeleteFunc(scene.Instances, func(i scenes.Instance) bool { return i.Motion == nil && !i.Material.Unlit })
	for _, material := range lobes() {
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: square(scenes.Triangles), Material: &material, Transform: mgl32.Ident4()})
	}
	for _, topology := range []scenes.Topology{scenes.Lines, scenes.Points} {
		glass := &scenes.Material{Transmission: &scenes.Transmission{Share: 1}}
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: square(topology), Material: glass, Transform: mgl32.Ident4()})
	}
	return scene
}

// plain has none of those, and a sky of its own, so its shaders are compiled with their options off.
func plain() *scenes.Scene {
	return &scenes.Scene{
		Instances: []scenes.Instance{{Mesh: square(scenes.Triangles), Material: new(textured()), Transform: mgl32.Ident4()}},
		Sky:       &sky.Panorama{Width: 16, Height: 8, At: func(_, _ int) mgl32.Vec3 { return white }},
	}
}

// cutOpen is everything's lights and motion, and a mirror, with a section that has a cap.
func cutOpen() *scenes.Scene {
	scene := everything()
	scene.Instances = slices.DeleteFunc(scene.Instances, func(i scenes.Instance) bool { return i.Motion == nil })
	scene.Instances = append(scene.Instances, scenes.Instance{Mesh: square(scenes.Triangles), Material: &scenes.Material{Metallic: 1, Emissive: white}, Transform: mgl32.Ident4()})
	scene.Section = &scenes.Section{Caps: []scenes.Outline{{Points: []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}}, High: mgl32.Vec2{1, 1}, Area: 0.5}}}
	return scene
}

// crowd is mostly triangles that move, before a wall that does not.
func crowd() *scenes.Scene {
	scene, many := plain(), square(scenes.Triangles)
	many.Indices = slices.Repeat(many.Indices, 128)
	mover := scenes.Instance{Mesh: many, Material: new(textured()), Transform: mgl32.Ident4(), Motion: moving()}
	scene.Instances = append(scene.Instances, slices.Repeat([]scenes.Instance{mover}, 400)...)
	return scene
}
