// Package gltf reads .gltf and .glb files into scenes.
//
// Reading starts at the scene's root nodes and follows their references, so a
// part of the file that is not drawn is neither parsed nor opened. An error
// lists the references that led to the fault:
//
//	chair.glb: nodes[2]: meshes[0]: primitives[1]: NORMAL: accessors[3]: element 7 is not finite
package gltf

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// Load reads the default scene of a file. It calls warn once for each thing that
// will not look as the file intends: during the load, or from the goroutine that later
// decodes a damaged image, but never from two at a time.
func Load(path string, warn func(message string)) (*scenes.Scene, error) {
	return LoadScene(path, "", warn)
}

// LoadScene is [Load] for the scene that has the choice as its name or its number, counted from 0.
func LoadScene(path, choice string, warn func(message string)) (*scenes.Scene, error) {
	scene, err := load(path, choice, func(message string) { warn(path + ": " + message) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scene, nil
}

func load(path, choice string, warn func(message string)) (*scenes.Scene, error) {
	file, err := openSceneFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return convert(file, filepath.Dir(path), choice, warn)
}

// convert reads a file. Its URIs are relative to directory.
func convert(file *content, directory, choice string, warn func(message string)) (*scenes.Scene, error) {
	doc, binaryChunk, err := parseContainer(file)
	if err != nil {
		return nil, err
	}
	r := &reader{doc: doc, shared: &shared{
		binaryChunk: binaryChunk, folder: newFolder(directory), warnings: &warnings{warn: warn, given: map[string]bool{}},
		imageUses: map[imageUse]*scenes.Image{}, firstImages: map[imageDescription]sourcedImage{}, defaultMaterial: defaultMaterial(),
	}}
	r.warnOnce = r.warnings.once
	r.budget.earn(int(file.Size()))
	if binaryChunk != nil {
		r.budget.refund(binaryChunk.size()) // reading the scene's own file once is free
	}
	r.connectTables()
	if err := r.checkSupport(); err != nil {
		return nil, err
	}
	scene, err := r.scene(choice)
	if err != nil {
		return nil, &Error{err, r.namedFiles()}
	}
	scene.Files = r.namedFiles()
	return scene, nil
}

// Error is a failure that may lie in one of the files that the scene's own refers to.
type Error struct {
	error
	// Files are those, whether or not they exist.
	Files []string
}

func (e *Error) Unwrap() error { return e.error }

// shared is the state of one load that its goroutines change.
type shared struct {
	binaryChunk *buffer
	folder      *folder
	budget      budget
	warnings    *warnings
	warnOnce    func(message string)

	// textureLock guards the two maps, and is held for all that follows from a material's use of a texture.
	textureLock     sync.Mutex
	imageUses       map[imageUse]*scenes.Image
	firstImages     map[imageDescription]sourcedImage
	bufferFiles     memo[string, *buffer]
	geometries      memo[geometry, *scenes.Mesh]
	unlitCopies     memo[*scenes.Material, *scenes.Material]
	roughnessImages memo[glossiness, *scenes.Image]
	defaultMaterial *scenes.Material
	tree            tree
}

// reader follows references. A Draco primitive has a copy, whose tables have its decoded accessors too.
type reader struct {
	*shared
	doc *document

	buffers   table[bufferJSON, bufferPart]
	views     table[viewJSON, view]
	indices   table[accessorJSON, []uint32]
	positions table[accessorJSON, []mgl32.Vec3]
	normals   table[accessorJSON, []mgl32.Vec3]
	tangents  table[accessorJSON, []mgl32.Vec4]
	uvs       table[accessorJSON, []mgl32.Vec2]
	colours   table[accessorJSON, []mgl32.Vec4]
	quads     table[accessorJSON, []mgl32.Vec4]
	matrices  table[accessorJSON, []mgl32.Mat4]
	times     table[accessorJSON, []float32]
	keys      table[accessorJSON, keyValues]
	skins     table[skinJSON, *skin]
	meshes    table[meshJSON, *model]
	materials table[materialJSON, *scenes.Material]
	textures  table[textureJSON, scenes.Texture]
	samplers  table[samplerJSON, scenes.Sampler]
	images    table[imageJSON, *scenes.Image]
	lights    table[lightJSON, scenes.Light]
	cameras   table[cameraJSON, cameraJSON]
}

func (r *reader) connectTables() {
	doc := r.doc
	r.buffers = newTable("buffers", doc.Buffers, r.buffer)
	r.views = newTable("bufferViews", doc.BufferViews, r.view)
	r.indices = newTable("accessors", doc.Accessors, r.readIndices)
	r.positions = newTable("accessors", doc.Accessors, r.readPositions)
	r.normals = newTable("accessors", doc.Accessors, r.readNormals)
	r.tangents = newTable("accessors", doc.Accessors, r.readTangents)
	r.uvs = newTable("accessors", doc.Accessors, r.readUVs)
	r.colours = newTable("accessors", doc.Accessors, r.readColours)
	r.quads = newTable("accessors", doc.Accessors, r.readQuads)
	r.matrices = newTable("accessors", doc.Accessors, r.readMatrices)
	r.times = newTable("accessors", doc.Accessors, r.readTimes)
	r.keys = newTable("accessors", doc.Accessors, r.readKeyValues)
	r.skins = newTable("skins", doc.Skins, r.skin)
	r.meshes = newTable("meshes", doc.Meshes, r.mesh)
	r.materials = newTable("materials", doc.Materials, r.material)
	r.textures = newTable("textures", doc.Textures, r.texture)
	r.samplers = newTable("samplers", doc.Samplers, sampler)
	r.images = newTable("images", doc.Images, r.image)
	r.lights = newTable("lights", doc.Extensions.Punctual.Lights, light)
	r.cameras = newTable("cameras", doc.Cameras, camera)
}

// warnings gives each message once.
type warnings struct {
	lock  sync.Mutex
	warn  func(message string)
	given map[string]bool
	// held, unless nil, takes the messages in place of warn.
	held []string
}

func (w *warnings) once(message string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	switch {
	case w.given[message]:
	case w.held != nil:
		w.held = append(w.held, message)
	default:
		w.warn(message)
	}
	w.given[message] = true
}

// sorted gives the messages of work that runs on many cores in an order that does not depend on them.
func (w *warnings) sorted(work func() error) error {
	w.held = []string{}
	err := work()
	for _, message := range slices.Sorted(slices.Values(w.held)) {
		w.warn(message)
	}
	w.held = nil
	return err
}
