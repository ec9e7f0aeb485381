package ui

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Covers reports whether the open panel lies under a point of a window of some size.
func Covers(size image.Point, at mgl32.Vec2) bool {
	return image.Pt(int(at.X()), int(at.Y())).In(place(size, true))
}
