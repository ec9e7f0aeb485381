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

// light returns a light that is not yet placed.
func light(_ place, l lightJSON) (*scenes.Light, error) {
	kind, known := lightKinds[strings.ToLower(l.Type)]
	if !known {
		return nil, fmt.Errorf("type %q is unknown", l.Type)
	}
	intensity, err := radiance(l.Color.or(vec3{1, 1, 1}), l.Intensity.or(1))
	light := &scenes.Light{Kind: kind, Intensity: intensity}
	if kind != scenes.Sun {
		light.Range = mgl32.Clamp(l.Range, 0, maxMagnitude)
	}
	if kind == scenes.Spot {
		light.OuterCone = mgl32.Clamp(l.Spot.OuterConeAngle.or(math.Pi/4), 0, math.Pi/2)
		light.InnerCone = mgl32.Clamp(l.Spot.InnerConeAngle, 0, light.OuterCone)
	}
	return light, err
}
