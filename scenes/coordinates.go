package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/internal/parallel"
)

// Locate returns where a point in the file's coordinates is in the world.
func (s *Scene) Locate(point mgl64.Vec3) mgl32.Vec3 {
	return narrow(point.Sub(s.Origin).Mul(math.Exp2(s.doublings)))
}

// LocateHeight does the same for a Y alone.
func (s *Scene) LocateHeight(y float64) float32 { return s.Locate(mgl64.Vec3{0, y, 0}).Y() }

// InFile undoes Locate.
func (s *Scene) InFile(point mgl32.Vec3) mgl64.Vec3 {
	return widen(point).Mul(math.Exp2(-s.doublings)).Add(s.Origin)
}

// Enlargement is how many times larger the world is than the file.
func (s *Scene) Enlargement() float32 { return float32(math.Exp2(s.doublings)) }

// EnlargeAbout scales everything about a point of the world. Its lights grow to light it as before.
func (s *Scene) EnlargeAbout(point mgl32.Vec3, factor float64) {
	fixed := widen(point).Mul(math.Exp2(-s.doublings))
	s.reframe(s.Origin.Add(fixed.Mul(1-1/factor)), s.doublings+math.Log2(factor))
}

// reframe gives the world another origin and size, and moves everything to match.
func (s *Scene) reframe(origin mgl64.Vec3, doublings float64) {
	if origin == s.Origin && doublings == s.doublings {
		return
	}
	oldOrigin, scale := s.Origin, float32(math.Exp2(doublings-s.doublings))
	s.Origin, s.doublings = origin, doublings
	change := mgl32.Translate3D(s.Locate(oldOrigin).Elem()).Mul4(mgl32.Scale3D(scale, scale, scale))

	follow := s.followers(change, mgl32.Ident4())
	for i := range s.Instances {
		instance := &s.Instances[i]
		instance.Transform, instance.Motion = change.Mul4(instance.Transform), follow(instance.Motion)
	}
	follow = s.followers(change, mgl32.Scale3D(1/scale, 1/scale, 1/scale))
	for i := range s.Lights {
		if light := &s.Lights[i]; light.Kind != Sun {
			light.Position, light.Motion = mgl32.TransformCoordinate(light.Position, change), follow(light.Motion)
			light.Range, light.Intensity = light.Range*scale, light.Intensity.Mul(scale*scale)
		}
	}
	if s.Start != nil {
		s.Start = new(s.Start.moved(change))
	}
	for i, camera := range s.Cameras {
		if leader := camera.Viewpoint; leader != nil {
			follower := new(leader.moved(change))
			if s.Cameras[i].Viewpoint = follower; len(s.Animations) > 0 {
				s.Animations = append(s.Animations, func(float64) { *follower = leader.moved(change) })
			}
		}
	}
}

func (v *Viewpoint) moved(change mgl32.Mat4) Viewpoint {
	return Viewpoint{mgl32.TransformCoordinate(v.Position, change), mgl32.TransformCoordinate(v.LookAt, change)}
}

// followers returns a function that gives, for a motion, one whose transform stays outer × its own × inner.
func (s *Scene) followers(outer, inner mgl32.Mat4) func(leader *Motion) *Motion {
	made := map[*Motion]*Motion{}
	var pairs [][2]*Motion
	keepUp := parallel.NewLoop(512, func(first, end int) {
		for _, pair := range pairs[first:end] {
			pair[1].Transform, pair[1].Hidden = outer.Mul4(pair[0].Transform).Mul4(inner), pair[0].Hidden
		}
	})
	return func(leader *Motion) *Motion {
		if leader != nil && made[leader] == nil {
			made[leader] = &Motion{Joints: leader.Joints, Weights: leader.Weights, Flips: leader.Flips, Bounds: leader.Bounds.Transformed(outer)}
			if pairs = append(pairs, [2]*Motion{leader, made[leader]}); len(pairs) == 1 {
				s.Animations = append(s.Animations, func(float64) { keepUp.Run(0, len(pairs)) })
			}
			keepUp.Run(len(pairs)-1, len(pairs))
		}
		return made[leader]
	}
}
