package app

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

const (
	// A scene that spans less than smallSpan metres would be framed so close that each eye saw a different part.
	smallSpan    = 0.5
	enlargedSpan = 1
	// tinySpan is where the squares that measure a box run out of float32.
	tinySpan = 1e-15
)

// enlargement is by a factor, about a point. It is zero for a scene that has not been read yet.
type enlargement struct {
	about  mgl32.Vec3
	factor float64
}

// suits reports whether it would still show a box at about the size and the place that it was chosen for.
func (e enlargement) suits(box visibility.Box) bool {
	const leeway = 4
	span, strayed := e.factor*float64(box.Span()), e.factor*float64(box.Centre().Sub(e.about).Len())
	return span*leeway > enlargedSpan && max(span, strayed) < enlargedSpan*leeway
}

// enlargeIfSmall keeps the last reading's enlargement if it can, so that an edit shows as the change that it is.
func (c *Config) enlargeIfSmall(scene *loadedScene) {
	box, chosen := scene.Bounds(), &scene.source.enlargement
	switch span := float64(box.Span()); {
	case !scene.framedWhole() || !(span > tinySpan):
		*chosen = enlargement{}
		return
	case chosen.suits(box):
	case span < smallSpan:
		*chosen = enlargement{box.Centre(), enlargedSpan / span}
		but := ""
		if span >= smallestProduct {
			but = ", except to a wearer"
		}
		c.say(fmt.Sprintf("the scene is %.3g mm across, so it is shown %.4g times as large%s; --position keeps its true size", 1000*span, chosen.factor, but))
	default:
		*chosen = enlargement{box.Centre(), 1}
	}
	scene.EnlargeAbout(chosen.about, chosen.factor)
}
