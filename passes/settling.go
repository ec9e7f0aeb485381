package passes

import (
	"math/bits"

	"vrrender/scenes/prepare"
	"vrrender/shaders"
)

// raysToPlace is what placing a surfel takes from a frame's rays. surfel_place.comp traces about 20, but short ones.
const raysToPlace = 12

// Quality is how much work bounced light gets in all.
type Quality struct {
	// RaysPerRound is shared among the surfels. The first rounds only spread the light, a bounce each, and the rest are averaged.
	RaysPerRound, Spreading, Rounds int
}

// settling is the progress of bounced light toward its rest.
type settling struct {
	Quality
	surfels int
	// seen is the state of the scene that the rounds are for.
	seen prepare.Revisions
	// unplaced and due count the surfels that have yet to find their walls, and to have this round.
	unplaced, due int
	round, next   int
	hasBounced    bool
	// drift is that of the scene's animation, and owed how many more rounds it takes to follow it.
	drift, owed int
}

func newSettling(quality Quality, surfels int, scene prepare.Revisions) settling {
	return settling{Quality: quality, surfels: surfels, seen: scene, unplaced: surfels, due: surfels}
}

func (s *settling) settled(scene prepare.Revisions) bool {
	return s.surfels == 0 || s.round >= s.Rounds && s.seen == scene
}

// follow has the rounds go on, as a running mean, while animation changes the light. It stays settled meanwhile.
func (s *settling) follow(drift int) {
	if drift != s.drift {
		s.drift, s.owed = drift, s.Rounds-s.Spreading
	}
}

func (s *settling) rests(scene prepare.Revisions) bool {
	return s.settled(scene) && (s.owed <= 0 || s.surfels == 0)
}

func (s *settling) restart() { s.round, s.due = 0, s.surfels }

// rays divides a workgroup evenly.
func (s *settling) rays() int {
	return 1 << bits.Len(uint(min(max(s.RaysPerRound/s.surfels, 4), shaders.GroupSize))) / 2
}

// advance takes the next surfels that a number of rays is enough for. They are to be placed, or else to have a round.
func (s *settling) advance(scene prepare.Revisions, rays int) (work shaders.Settling, places bool) {
	if s.rests(scene) {
		return work, false
	}
	// A change begins the rounds again from the surfel that is next, so that all get their turn however often it comes.
	if s.seen.Geometry != scene.Geometry {
		s.unplaced = s.surfels
	}
	if s.seen != scene {
		s.seen = scene
		s.restart()
	}
	places = s.unplaced > 0
	left, each := &s.due, s.rays()
	if places {
		left, each = &s.unplaced, raysToPlace
	}
	count := min(max(rays/each, 1), *left, s.surfels-s.next)
	work = shaders.Settling{First: uint32(s.next), Count: uint32(count), Rays: uint32(each), Round: uint32(s.round)}
	work.ShownWeight, work.BouncedWeight = s.weights()
	s.next, *left = (s.next+count)%s.surfels, *left-count
	if s.due == 0 {
		s.round, s.owed, s.due, s.hasBounced = s.round+1, s.owed-1, s.surfels, true
	}
	return work, places
}

// weights forget the old light within the spreading rounds, slowly enough for the change to be smooth.
func (s *settling) weights() (shown, bounced float32) {
	const remembered = 4
	switch {
	case !s.hasBounced:
		return 1, 1
	case s.round < s.Spreading:
		return 1.0 / remembered, 1
	case s.round >= s.Rounds: // it follows an animation, and forgets all but a few percent in the rounds that it is owed
		return min(4/float32(s.Rounds-s.Spreading), 1.0/remembered), 1.0 / remembered
	default:
		return 1 / float32(remembered+1+s.round-s.Spreading), 1.0 / remembered
	}
}
