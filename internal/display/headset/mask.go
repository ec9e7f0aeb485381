package headset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/native/vk"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

// cachedMask is one view's mask, as last fetched.
type cachedMask struct {
	mask    *visibility.Mask
	current bool
}

func (s *session) expireMasks() {
	for view := range s.masks {
		s.masks[view].current = false
	}
}

// mask returns a view's hidden area, or nil if it has none.
func (s *session) mask(view int) (*visibility.Mask, error) {
	cached := &s.masks[view]
	if cached.current || !s.instance.has(xr.KHRVisibilityMaskExtensionName) {
		return cached.mask, nil
	}
	vertices, indices, err := s.fetchMask(view)
	if errors.Is(err, xr.ErrorSizeInsufficient) { // it grew between the two calls, so ask again next frame
		return cached.mask, nil
	} else if err != nil {
		cached.update(nil)
		return nil, s.tolerate(fmt.Sprintf("the mask for view %d", view), err)
	}
	mask, err := newMask(vertices, indices)
	if err != nil {
		s.say(fmt.Sprintf("drawing all of view %d, as the OpenXR runtime's mask for it is broken: %v", view, err))
	}
	cached.update(mask)
	return cached.mask, nil
}

// update keeps the old pointer for the same content, since a new one has the renderer start afresh.
func (c *cachedMask) update(mask *visibility.Mask) {
	c.current = true
	if c.mask == nil || mask == nil || !slices.Equal(c.mask.Vertices, mask.Vertices) || !slices.Equal(c.mask.Indices, mask.Indices) {
		c.mask = mask
	}
}

func (s *session) fetchMask(view int) ([]xr.Vector2f, []uint32, error) {
	var mesh xr.VisibilityMaskKHR
	fetch := func() error {
		return xr.GetVisibilityMaskKHR(s.handle, s.instance.views.kind, uint32(view), xr.VisibilityMaskTypeHiddenTriangleMeshKHR, &mesh)
	}
	if err := fetch(); err != nil || mesh.VertexCountOutput == 0 || mesh.IndexCountOutput == 0 {
		return nil, nil, err
	}
	vertices, indices := make([]xr.Vector2f, mesh.VertexCountOutput), make([]uint32, mesh.IndexCountOutput)
	mesh.VertexCapacityInput, mesh.Vertices = vk.Len(vertices), vk.First(vertices)
	mesh.IndexCapacityInput, mesh.Indices = vk.Len(indices), vk.First(indices)
	err := fetch()
	return vertices[:min(mesh.VertexCountOutput, vk.Len(vertices))], indices[:min(mesh.IndexCountOutput, vk.Len(indices))], err
}

// newMask checks a runtime's mesh. An empty one gives nil.
func newMask(vertices []xr.Vector2f, indices []uint32) (*visibility.Mask, error) {
	if len(indices) == 0 {
		return nil, nil
	}
	if len(indices)%3 != 0 {
		return nil, fmt.Errorf("%d indices are not whole triangles", len(indices))
	}
	if last := slices.Max(indices); last >= vk.Len(vertices) {
		return nil, fmt.Errorf("index %d is beyond its %d vertices", last, len(vertices))
	}
	mask := &visibility.Mask{Indices: indices}
	for n, v := range vertices {
		if sum := float64(v.X) + float64(v.Y); math.IsNaN(sum) || math.IsInf(sum, 0) {
			return nil, fmt.Errorf("vertex %d is not finite", n)
		}
		mask.Vertices = append(mask.Vertices, mgl32.Vec2{v.X, v.Y})
	}
	return mask, nil
}
