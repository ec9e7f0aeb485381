package scenes

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// LightKind is one of the lights of KHR_lights_punctual.
type LightKind uint8

// The kinds of light.
const (
	Sun LightKind = iota
	Point
	Spot
)

// Light is a punctual light in world space.
type Light struct {
	Kind LightKind
	// Intensity is colour times lux for a sun, and times candela for the others.
	Intensity mgl32.Vec3
	Position  mgl32.Vec3
	// Direction is the unit vector along which a sun or a spot shines.
	Direction mgl32.Vec3
	// Range is where the light ends, or 0 for nowhere.
	Range float32
	// InnerCone and OuterCone are the half angles between which a spot fades.
	InnerCone, OuterCone float32
	// Motion, if set, carries the light, which is at its origin and shines along its -Z.
	Motion *Motion
	// Beam, if set, overrules the intensity, range and cones, which are then its greatest. Only a light with a motion may change the last two.
	Beam *Beam
	// Node is nil in a generated scene.
	Node *Node
	// Hidden puts it out.
	Hidden bool
}

// Beam is how a light shines at the time that [Scene.Animate] was last given. It is in the file's own metres.
type Beam struct {
	Intensity                   mgl32.Vec3
	Range, InnerCone, OuterCone float32
}

// Now is one of the scene's lights as its motion and its beam have it.
func (s *Scene) Now(light Light) Light {
	if light.Motion != nil {
		light.Position = light.Motion.Transform.Col(3).Vec3()
		if direction := light.Motion.Transform.Mat3().Mul3x1(visibility.Forward); direction.Len() > 0 {
			light.Direction = direction.Normalize()
		}
	}
	if beam, scale := light.Beam, s.Enlargement(); beam != nil {
		if light.Kind == Sun {
			scale = 1
		}
		light.Intensity, light.Range, light.InnerCone, light.OuterCone = beam.Intensity.Mul(scale*scale), beam.Range*scale, beam.InnerCone, beam.OuterCone
	}
	if light.Hidden {
		light.Intensity = mgl32.Vec3{}
	}
	return light
}
