package window

// Copy puts text on the clipboard.
func (d *Display) Copy(text string) error { return d.native.copy(text) }

// Copy puts text on the clipboard.
func (m *Mirror) Copy(text string) error { return m.native.copy(text) }

func (n *native) copy(text string) error {
	return onDesktop(func() error {
		return catchGLFW(func() error {
			n.handle.SetClipboardString(text)
			return nil
		})
	})
}
