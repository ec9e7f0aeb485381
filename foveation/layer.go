package foveation

import (
	"image"

	"vrrender/visibility"
)

// LayerMap is a [Map] for a whole layer. An inset has full rate, and the wide view beside it is a step coarser already.
type LayerMap struct {
	Map
	layout Layout
	texel  image.Point
	wide   []visibility.View
}

// Update suits the rates to some views, and reports whether it had to.
func (m *LayerMap) Update(layout Layout, texel image.Point, views ...visibility.View) (changed bool) {
	m.wide = m.wide[:0]
	for _, view := range views {
		m.wide = append(m.wide, layout.wideView(view))
	}
	changed = layout != m.layout
	m.layout, m.texel = layout, texel
	return m.Map.Update(GridOf(layout.Wide.Size(), texel), m.wide...) || changed
}

// Write fills the texels of the layer, row by row, with rates no coarser than one.
func (m *LayerMap) Write(texels []Rate, coarsest Rate) {
	clear(texels)
	stride, _ := GridOf(m.layout.Layer, m.texel).Size()
	columns, rows := m.grid.Size()
	wide := m.layout.Wide.Size()
	for n, rate := range m.Rates {
		if m.layout.HasInset() {
			rate = max(rate, Rate2x2) - Rate2x2
			// A coarse fragment must not hang over the wide view's edge.
			if n%columns == columns-1 && wide.X%2 == 1 || n/columns == rows-1 && wide.Y%2 == 1 {
				rate = Rate1x1
			}
		}
		texels[n/columns*stride+n%columns] = min(rate, coarsest)
	}
}
