package app

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/motion"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// Spans in the file's metres.
const (
	// A wearer starts beside a product that is between these, at its true size.
	smallestProduct, largestProduct = 0.05, 7
	// largestBuilding is what is still better walked round than flown over.
	largestBuilding = 250
)

// subject is what a scene is of. It is worked out only for somebody who will move about in it.
type subject struct {
	box visibility.Box
	// place says that it is one to walk in.
	place bool
}

// isOrbitedFrom is true outside a thing to look at, and above the roof of a place: nobody took that view on foot.
func (s subject) isOrbitedFrom(eye mgl32.Vec3) bool {
	return eye.Y() > s.box.Max.Y() || !s.place && s.box.SquaredDistance(&eye) > 0
}

// distanceAlong is how far a line of sight goes until it is nearest to the middle.
func (s subject) distanceAlong(at scenes.Viewpoint) float32 {
	return max(s.box.Centre().Sub(at.Position).Dot(at.LookAt.Sub(at.Position).Normalize()), 0)
}

// survey finds the scene's subject. A wearer who will start on its ground needs its surfaces too.
func (s *loadedScene) survey(worn bool) {
	if s.hasFloor {
		s.subject = subject{s.Bounds(), true}
	} else if s.subject.box, s.subject.place = s.Building(); !s.subject.place {
		s.subject.box = s.Focus()
	}
	if worn && s.startsOnFoot() && !s.index.begun {
		s.index.begun = true
		s.index.made.Store(raycast.New(s.Scene))
	}
}

func (s *loadedScene) trueSpan() float32 { return s.subject.box.Span() / s.Enlargement() }

// startsOnFoot is true of a building with no camera.
func (s *loadedScene) startsOnFoot() bool {
	return s.framedWhole() && s.subject.place && s.trueSpan() < largestBuilding
}

// wearersStart brings a wearer down from a start that frames the whole: to the ground of a building, or within reach of a product.
func (s *loadedScene) wearersStart(at *start) motion.Start {
	own := motion.Start{Viewpoint: at.Viewpoint, Standing: at.standing, Metre: 1, FileMetre: s.Enlargement(), Span: s.subject.box.Span(), Place: s.subject.place}
	if s.trueSpan() >= smallestProduct {
		own.Metre = own.FileMetre
	}
	switch {
	case !at.framed:
	case s.startsOnFoot():
		own.Viewpoint, own.Standing = motion.Footing(s.index.made.Load(), s.subject.box), true
	case s.trueSpan() >= smallestProduct && s.trueSpan() < largestProduct:
		own.Viewpoint, own.Standing = motion.WithinReach(s.subject.box, at.Position, own.Metre)
	}
	return own
}
