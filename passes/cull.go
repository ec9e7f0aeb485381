package passes

import "vrrender/visibility"

// Cull lists, in Draws, the instances that either eye's frustum touches, or all of them.
func (f *Frame) Cull(on bool) {
	f.Draws = f.scene.NewDrawList(f.scope, "visible draws")
	eyes := make(visibility.Union, f.views)
	visible := func(box visibility.Box) bool { return !on || eyes.Touches(box) }
	f.eachFrame(func(m *Moment) error {
		for n, view := range m.Views {
			eyes[n] = view.Frustum()
		}
		f.Draws.Fill(visible)
		return nil
	})
}
