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
	data, err := readSceneFile(path)
	if err != nil {
		return nil, err
	}
	return convert(data, filepath.Dir(path), choice, warn)
}

// convert reads a file's bytes. Its URIs are relative to directory.
func convert(data []byte, directory, choice string, warn func(message string)) (*scenes.Scene, error) {
	doc, binaryChunk, err := parseContainer(data)
	if err != nil {
		return nil, err
	}
	r := &reader{
		doc:             doc,
		binaryChunk:     binaryChunk,
		folder:          newFolder(directory),
		warnOnce:        withoutRepeats(warn),
		imageUses:       map[imageUse]*scenes.Image{},
		firstImages:     map[imageDescription]sourcedImage{},
		bufferFiles:     map[string][]byte{},
		dracoChanges:    map[string][]byte{},
		geometries:      map[geometry]*scenes.Mesh{},
		unlitCopies:     map[*scenes.Material]*scenes.Material{},
		roughnessImages: map[glossiness]*scenes.Image{},
		defaultMaterial: defaultMaterial(),
	}
	r.budget.earn(len(data))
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

// reader is the state of one load.
type reader struct {
	doc         *document
	binaryChunk []byte
	folder      *folder
	budget      budget
	warnOnce    func(message string)

	imageUses       map[imageUse]*scenes.Image
	firstImages     map[imageDescription]sourcedImage
	bufferFiles     map[string][]byte
	dracoChanges    map[string][]byte
	geometries      map[geometry]*scenes.Mesh
	unlitCopies     map[*scenes.Material]*scenes.Material
	roughnessImages map[glossiness]*scenes.Image
	defaultMaterial *scenes.Material
	tree            tree

	buffers   table[bufferJSON, []byte]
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
	r.buffers = newTable("buffers", &doc.Buffers, r.buffer)
	r.views = newTable("bufferViews", &doc.BufferViews, r.view)
	r.indices = newTable("accessors", &doc.Accessors, r.readIndices)
	r.positions = newTable("accessors", &doc.Accessors, r.readPositions)
	r.normals = newTable("accessors", &doc.Accessors, r.readNormals)
	r.tangents = newTable("accessors", &doc.Accessors, r.readTangents)
	r.uvs = newTable("accessors", &doc.Accessors, r.readUVs)
	r.colours = newTable("accessors", &doc.Accessors, r.readColours)
	r.quads = newTable("accessors", &doc.Accessors, r.readQuads)
	r.matrices = newTable("accessors", &doc.Accessors, r.readMatrices)
	r.times = newTable("accessors", &doc.Accessors, r.readTimes)
	r.keys = newTable("accessors", &doc.Accessors, r.readKeyValues)
	r.skins = newTable("skins", &doc.Skins, r.skin)
	r.meshes = newTable("meshes", &doc.Meshes, r.mesh)
	r.materials = newTable("materials", &doc.Materials, r.material)
	r.textures = newTable("textures", &doc.Textures, r.texture)
	r.samplers = newTable("samplers", &doc.Samplers, sampler)
	r.images = newTable("images", &doc.Images, r.image)
	r.lights = newTable("lights", &doc.Extensions.Punctual.Lights, light)
	r.cameras = newTable("cameras", &doc.Cameras, camera)
}

func withoutRepeats(warn func(message string)) func(message string) {
	var lock sync.Mutex
	warned := map[string]bool{}
	return func(message string) {
		lock.Lock()
		defer lock.Unlock()
		if !warned[message] {
			warned[message] = true
			warn(message)
		}
	}
}
