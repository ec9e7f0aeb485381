// Package prepare lays a scene out as the shaders read it. It needs no device.
//
// The result has two parts. The [Content] is uploaded once and forgotten. The [Layout]
// remembers where everything went, and turns later changes to the scene into rows to rewrite.
package prepare

import (
	"context"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/diagnose/bug"
	"vrrender/scenes"
	"vrrender/scenes/surfels"
	"vrrender/shaders"
	"vrrender/visibility"
)

// Content is all that goes to the device. What is large is made only as it is
// asked for, so that it can go straight into staging memory, on any core.
type Content struct {
	Positions  Table[mgl32.Vec3]
	Attributes Table[shaders.VertexAttributes]
	// Extras is empty unless some mesh has colours or a second UV set.
	Extras Table[shaders.VertexExtras]

	Drawables *Drawables
	// Detail, unless no mesh would gain, makes the drawables again with levels of detail. It may run beside the frames, but only once.
	Detail func(context.Context) (*Drawables, error)

	RestVertices Table[shaders.RestVertex]
	// MorphDeltas has the changes of position, normal and tangent for each vertex and target.
	MorphDeltas Table[[3]mgl32.Vec3]

	Instances Table[shaders.Instance]

	Materials Table[shaders.Material]
	Mappings  Table[shaders.Mapping]
	Textures  []Texture
	Images    []Image
	// coverage has the texture whose mean alpha is a cut-out's share of leaves. A key with no least alpha stands for any.
	coverage map[cutKey]int32

	Lights Table[shaders.Light]
	// Tracing, if it was asked for, waits for what rays need.
	Tracing func() (*Tracing, error)
}

// Scene prepares a scene, on all cores, unless it is past a limit or ctx ends first.
// The scene must not change until the content has been uploaded.
func Scene(ctx context.Context, source *scenes.Scene, limits Limits, traced bool) (*Layout, *Content, error) {
	l, c := &Layout{source: source, traced: traced, Bounds: visibility.Sunlit{All: source.Bounds(), Casters: visibility.BoxAround()}}, &Content{}
	for n := range source.Instances {
		l.Bounds.Add(source.Instances[n].Bounds(), source.Instances[n].Motion != nil)
	}
	order := deformedFirst(source.Instances)
	l.listMaterials(c, order)
	meshes, meshOf := listMeshes(source.Instances, order, l.Bounds.All.Span())
	if err := limits.checkSize(source, c, meshes); err != nil {
		return nil, nil, err
	}
	if limits.surelyAllowDraws(source.Instances) { // what is refused has nothing decoded
		decodeAhead(c.Images)
	}
	var placed func() (*surfels.Set, error)
	if traced {
		placed = begin(func() (*surfels.Set, error) { return surfels.Place(ctx, source.Instances) })
	}
	if err := cut(ctx, meshes); err != nil {
		return nil, nil, err
	}
	l.packMeshes(c, meshes)
	l.packDeformation(c, meshes)
	l.listInstances(c, order, meshOf)
	l.findSunTints()
	drawables, err := l.drawables(meshes, meshOf, limits)
	if err != nil {
		return nil, nil, err
	}
	l.Lists, c.Drawables, c.Detail = drawables.Lists, drawables, l.detail(meshes, meshOf, limits)
	if traced {
		l.findShades()
		c.Tracing = begin(func() (*Tracing, error) {
			t, err := l.tracing(ctx, meshes, meshOf, drawables.Clusters.Len)
			if err == nil {
				t.Surfels, err = placed()
			}
			return t, err
		})
	}
	l.listLights(c)
	l.makeSky(l.Sun)
	return l, c, ctx.Err()
}

// deformedFirst lists the instances' indices, with those that are skinned or morphed at the front.
func deformedFirst(instances []scenes.Instance) []int {
	var deformed, rigid []int
	for n := range instances {
		if instances[n].Motion.Deforms() {
			deformed = append(deformed, n)
		} else {
			rigid = append(rigid, n)
		}
	}
	return slices.Concat(deformed, rigid)
}

// begin starts work beside all that follows, the decoding of images included, and returns the way to wait for it.
func begin[T any](work func() (*T, error)) func() (*T, error) {
	wait := sync.OnceValues(func() (result *T, err error) {
		err = bug.Catch(func() (err error) {
			result, err = work()
			return err
		})
		return result, err
	})
	go func() { _, _ = wait() }() // whoever waits gets both
	return wait
}

func flag(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}
