// Package gltf reads .gltf and .glb files, and zips of them, into scenes.
//
// Reading starts at the scene's root nodes and follows their references, so a
// part of the file that is not drawn is neither parsed nor opened. Most flaws are only
// warned of: flaw.go has the rule. An error lists the references that led to the fault:
//
//	chair.glb: nodes[2]: meshes[0]: primitives[1]: POSITION: accessors[3]: element 7 is not finite
package gltf

import (
	"fmt"
	slashed "path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// Load reads the default scene of a file. It calls warn once for each thing that
// will not look as the file intends: during the load, or from the goroutine that later
// decodes a damaged image, but never from two at a time.
func Load(path string, warn func(message string)) (*scenes.Scene, error) {
	return LoadChosen(path, Choice{}, warn)
}

// Choice names some of what a file offers, or numbers it from 0. What is empty is left to the file.
type Choice struct {
	// Scene may start with one of a zip's models, and a #.
	Scene string
	// These are passed over by a file that lacks them. The scene's Offers tell.
	Variant, Animation string
	// EveryVariant reads the materials of the others too, so that the scene can change to them.
	EveryVariant bool
}

// NoAnimation is the choice that leaves everything at rest.
const NoAnimation = "none"

// LoadChosen is [Load] with a choice.
func LoadChosen(path string, choice Choice, warn func(message string)) (*scenes.Scene, error) {
	scene, err := load(path, choice, func(message string) { warn(path + ": " + message) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scene, nil
}

func load(path string, choice Choice, warn func(message string)) (*scenes.Scene, error) {
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return convert(file, filepath.Dir(path), choice, warn)
}

// convert reads a file that is in a directory.
func convert(file *content, path string, choice Choice, warn func(message string)) (*scenes.Scene, error) {
	b := new(budget)
	if !isZip(file.head) {
		b.earn(file.size())
		return readFile(file, &directory{path: path, budget: b, listings: map[string]map[string]string{}}, b, choice, warn)
	}
	zipped, err := openArchive(file, b, warn)
	if err != nil {
		return nil, err
	}
	var model string
	if model, choice.Scene, err = zipped.choose(choice.Scene, warn); err != nil {
		return nil, err
	}
	if file, err = zipped.open(model); err != nil {
		return nil, within(printable(model), err)
	}
	zipped.home = slashed.Dir(model)
	scene, err := readFile(file, zipped, b, choice, func(message string) { warn(printable(model) + ": " + message) })
	return scene, within(printable(model), err)
}

// printable quotes a name only if a terminal would act on it, or could not show it.
func printable(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name) {
		return strconv.Quote(name)
	}
	return name
}

func readFile(file *content, from folder, b *budget, choice Choice, warn func(message string)) (*scenes.Scene, error) {
	r := &reader{shared: &shared{
		folder: from, budget: b, smallViews: newSmallViews(), warnings: &warnings{warn: warn, given: map[string]int{}},
		imageUses: map[imageUse]*scenes.Image{}, firstImages: map[imageDescription]sourcedImage{},
		defaultMaterial: &material{lit: defaultMaterial()},
	}}
	defer r.warnings.release()
	if err := r.parseContainer(file); err != nil {
		return nil, err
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
	binaryChunk *content
	smallViews  *smallViews
	folder      folder
	budget      *budget
	warnings    *warnings

	// textureLock guards the two maps, and is held for all that follows from a material's use of a texture.
	textureLock     sync.Mutex
	imageUses       map[imageUse]*scenes.Image
	firstImages     map[imageDescription]sourcedImage
	lastNames       result[map[string][]string]
	bufferFiles     memo[string, *content]
	geometries      memo[geometry, *scenes.Mesh]
	roughnessImages memo[glossiness, *scenes.Image]
	defaultMaterial *material
	properties      memo[pointer, *property]
	pointed         map[entry]pointed
	tree            tree
	variant         optional[integer]
	hasEveryVariant atomic.Bool
	turnedMaterials memo[turning, *scenes.Material]
}

// reader follows references. A Draco primitive has a copy, whose tables have its decoded accessors too.
type reader struct {
	*shared
	doc *document

	buffers   table[bufferJSON, bufferPart]
	views     table[viewJSON, view]
	indices   table[accessorJSON, []uint32]
	positions table[accessorJSON, []mgl32.Vec3]
	offsets   table[accessorJSON, []mgl32.Vec3]
	triples   table[accessorJSON, []mgl32.Vec3]
	normals   table[accessorJSON, []mgl32.Vec3]
	tangents  table[accessorJSON, []mgl32.Vec4]
	uvs       table[accessorJSON, []mgl32.Vec2]
	colours   table[accessorJSON, []mgl32.Vec4]
	joints    table[accessorJSON, []mgl32.Vec4]
	weights   table[accessorJSON, []mgl32.Vec4]
	quads     table[accessorJSON, []mgl32.Vec4]
	matrices  table[accessorJSON, []mgl32.Mat4]
	times     table[accessorJSON, []float32]
	keys      table[accessorJSON, keyValues]
	skins     table[skinJSON, *skin]
	meshes    table[meshJSON, *model]
	materials table[materialJSON, *material]
	textures  table[textureJSON, scenes.Texture]
	samplers  table[samplerJSON, scenes.Sampler]
	images    table[imageJSON, *scenes.Image]
	lights    table[lightJSON, *lamp]
	cameras   table[cameraJSON, *cameraJSON]
}

func (r *reader) connectTables() {
	doc := r.doc
	r.buffers = newTable(r.place("buffers", 0), doc.Buffers, r.buffer)
	r.views = newTable(r.place("bufferViews", 0), doc.BufferViews, r.view)
	r.indices = newTable(r.place("accessors", 0), doc.Accessors, r.readIndices)
	r.positions = newTable(r.place("accessors", 0), doc.Accessors, r.readPositions)
	r.offsets = newTable(r.place("accessors", 0), doc.Accessors, r.readOffsets)
	r.triples = newTable(r.place("accessors", 0), doc.Accessors, r.readTriples)
	r.normals = newTable(r.place("accessors", 0), doc.Accessors, r.readNormals)
	r.tangents = newTable(r.place("accessors", 0), doc.Accessors, r.readTangents)
	r.uvs = newTable(r.place("accessors", 0), doc.Accessors, r.readUVs)
	r.colours = newTable(r.place("accessors", 0), doc.Accessors, r.readColours)
	r.joints = newTable(r.place("accessors", 0), doc.Accessors, r.readJoints)
	r.weights = newTable(r.place("accessors", 0), doc.Accessors, r.readPadded)
	r.quads = newTable(r.place("accessors", 0), doc.Accessors, r.readQuads)
	r.matrices = newTable(r.place("accessors", 0), doc.Accessors, r.readMatrices)
	r.times = newTable(r.place("accessors", 0), doc.Accessors, r.readTimes)
	r.keys = newTable(r.place("accessors", 0), doc.Accessors, r.readKeyValues)
	r.skins = newTable(r.place("skins", 0), doc.Skins, r.skin)
	r.meshes = newTable(r.place("meshes", 0), doc.Meshes, r.mesh)
	r.materials = newTable(r.place("materials", 0), doc.Materials, r.material)
	r.textures = newTable(r.place("textures", 0), doc.Textures, r.texture)
	r.samplers = newTable(r.place("samplers", 0), doc.Samplers, sampler)
	r.images = newTable(r.place("images", 0), doc.Images, r.image)
	r.lights = newTable(r.place("lights", 0), doc.Extensions.Punctual.Lights, light)
	r.cameras = newTable(r.place("cameras", 0), doc.Cameras, camera)
}
