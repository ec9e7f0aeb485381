package gltf

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

type lightJSON struct {
	Type      string            `json:"type"`
	Color     optional[vec3]    `json:"color"`
	Intensity optional[float32] `json:"intensity"`
	Range     float32           `json:"range"`
	Spot      struct {
		InnerConeAngle float32           `json:"innerConeAngle"`
		OuterConeAngle optional[float32] `json:"outerConeAngle"`
	} `json:"spot"`
}

var lightKinds = map[string]scenes.LightKind{"directional": scenes.Sun, "point": scenes.Point, "spot": scenes.Spot}

// lamp is a light of any kind that is not yet placed.
type lamp struct {
	lightJSON
	kind scenes.LightKind
	beam scenes.Beam
	// tracks are those that change it.
	tracks []*track
}

func light(_ place, entry lightJSON) (*lamp, error) {
	kind, known := lightKinds[strings.ToLower(entry.Type)]
	if !known {
		return nil, fmt.Errorf("type %q is unknown", entry.Type)
	}
	l := &lamp{lightJSON: entry, kind: kind}
	return l, l.shine()
}

func (l *lamp) shine() (err error) {
	if l.kind != scenes.Sun {
		l.beam.Range = magnitude(l.Range)
	}
	if l.kind == scenes.Spot {
		l.beam.OuterCone = mgl32.Clamp(l.Spot.OuterConeAngle.or(math.Pi/4), 0, math.Pi/2)
		l.beam.InnerCone = mgl32.Clamp(l.Spot.InnerConeAngle, 0, l.beam.OuterCone)
	}
	l.beam.Intensity, err = radiance(l.Color.or(vec3{1, 1, 1}), l.Intensity.or(1))
	return err
}

func (l *lamp) willChange(t *track) { l.tracks = append(l.tracks, t) }

func (l *lamp) refresh() { _ = l.shine() } // fullest has tried its limit

// fullest is the beam with each number at its greatest. It leaves the lamp so until it is next animated.
func (l *lamp) fullest() (scenes.Beam, error) {
	for _, t := range l.tracks {
		for i := range t.into {
			_, high := t.limits(i)
			t.into[i] = float32(high)
		}
	}
	err := l.shine()
	return l.beam, err
}

// changesShape says that its shadow map cannot be kept.
func (l *lamp) changesShape() bool {
	for _, t := range l.tracks {
		if first := &t.into[0]; first != &l.Intensity.value && first != &l.Color.value[0] {
			return true
		}
	}
	return false
}

// animatedBeam keeps the beam of one of a lamp's nodes up to date.
type animatedBeam struct {
	lamp *lamp
	node *node
	beam *scenes.Beam
}

func (s animatedBeam) update() {
	if *s.beam = s.lamp.beam; s.node.hidden {
		s.beam.Intensity = mgl32.Vec3{}
	}
}
