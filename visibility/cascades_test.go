package visibility_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/visibility"
)

// sunlit is a scene of any size, flat ones too, under a sun from any side.
type sunlit struct {
	bounds   visibility.Box
	toSun    mgl32.Vec3
	cascades []visibility.Cascade
}

func drawSunlit(t *rapid.T) sunlit {
	scale := rapid.SampledFrom([]float32{0.1, 10, 100, 2000}).Draw(t, "scale")
	half, centre := points(0.1, 1).Draw(t, "half size").Mul(scale), points(-scale, scale).Draw(t, "centre")
	if rapid.Bool().Draw(t, "flat") {
		half[1] = 0
	}
	toSun := rapid.OneOf(
		rapid.SampledFrom([]mgl32.Vec3{visibility.Up, visibility.Right, visibility.Forward}),
		rapid.Map(poses(0), func(p visibility.Pose) mgl32.Vec3 { return p.Apply(visibility.Up) }),
	).Draw(t, "sun")
	bounds := visibility.Box{Min: centre.Sub(half), Max: centre.Add(half)}
	return sunlit{bounds, toSun, visibility.AppendCascades(nil, visibility.Sunlit{All: bounds, Casters: bounds}, toSun)}
}

func (s sunlit) drawPoint(t *rapid.T, label string) mgl32.Vec3 {
	return s.bounds.Centre().Add(mgl32.Diag3(s.bounds.HalfSize()).Mul3x1(points(-1, 1).Draw(t, label)))
}

func inMap(c *visibility.Cascade, point mgl32.Vec3) mgl32.Vec3 {
	return mgl32.TransformCoordinate(point, c.WorldToClip())
}

func fromMiddle(clip mgl32.Vec3) float32 { return max(mgl32.Abs(clip.X()), mgl32.Abs(clip.Y())) }

func TestCascadesHoldTheHeadAndEveryCaster(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSunlit(t)
		head, caster, finer := s.drawPoint(t, "head"), s.drawPoint(t, "caster"), float32(0)
		if len(s.cascades) > visibility.MaxCascades || s.bounds.Span() < 20 && len(s.cascades) != 1 {
			t.Fatalf("there are %d cascades", len(s.cascades))
		}
		for n := range s.cascades {
			c := &s.cascades[n]
			if !c.Follow(head) || c.Texel() <= finer {
				t.Fatalf("cascade %d, with texels of %v after %v, is not due at first or not coarser", n, c.Texel(), finer)
			}
			finer = c.Texel()
			at, sunward := inMap(c, caster), inMap(c, caster.Add(s.toSun.Mul(s.bounds.Span()/10)))
			if !(at.Z() > 0 && at.Z() < 1 && sunward.Z() > at.Z() && fromMiddle(sunward.Sub(at)) < 1e-3) {
				t.Fatalf("cascade %d has the caster at %v, and a point toward the sun from it at %v", n, at, sunward)
			}
			if last := n == len(s.cascades)-1; last && !(fromMiddle(at) < 1) || !last && !(fromMiddle(inMap(c, head)) < 0.01) {
				t.Fatalf("cascade %d has the caster at %v and the head at %v", n, at, inMap(c, head))
			}
		}
	})
}

func TestCascadesMoveSeldomAndByWholeTexels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSunlit(t)
		start, step := s.drawPoint(t, "head"), points(-30, 30).Draw(t, "step")
		for n := range s.cascades {
			c := &s.cascades[n]
			c.Follow(start)
			if c.Follow(start.Add(step.Mul(0.02))) {
				t.Fatalf("cascade %d moved for a step of a metre or less", n)
			}
			before := inMap(c, start)
			moved := c.Follow(start.Add(step))
			shift := inMap(c, start).Sub(before).Mul(visibility.ShadowMapSize / 2)
			if moved != (shift != mgl32.Vec3{}) || shift.Z() != 0 {
				t.Fatalf("cascade %d shifted by %v, and said moved = %v", n, shift, moved)
			}
			for _, texels := range shift {
				if math.Abs(math.Remainder(float64(texels), 1)) > 0.05 {
					t.Fatalf("cascade %d shifted by %v texels", n, shift)
				}
			}
			if at := inMap(c, start.Add(step)); n < len(s.cascades)-1 && fromMiddle(at) > 0.26 {
				t.Fatalf("cascade %d left the head at %v", n, at)
			}
		}
	})
}

func TestALawnTakesNoTexelsFromItsHouse(t *testing.T) {
	house, toSun := visibility.Box{Max: mgl32.Vec3{10, 3, 8}}, mgl32.Vec3{0.3, 0.6, -0.7}.Normalize()
	for name, c := range map[string]struct {
		low, high float32
		moves     bool
	}{"a lawn": {-0.2, 0, false}, "a canopy": {19.8, 20, false}, "a lawn with walls": {0, 2, false}, "a toy's path": {0, 0.1, true}} {
		lawn, fine := visibility.Box{Min: mgl32.Vec3{-150, c.low, -150}, Max: mgl32.Vec3{150, c.high, 150}}, name == "a lawn"
		scene := visibility.Sunlit{All: house.Union(lawn), Casters: visibility.BoxAround()}
		scene.Add(house, false)
		scene.Add(lawn, c.moves)
		maps := visibility.AppendCascades(nil, scene, toSun)
		last := &maps[len(maps)-1]
		if depth := inMap(last, lawn.Min).Z(); (last.Texel() < 0.01) != fine || fromMiddle(inMap(last, house.Max)) > 1 || !(depth > 0 && depth < 1) {
			t.Errorf("with %s, the last of %d maps has texels of %v m, and the lawn's corner at a depth of %v", name, len(maps), last.Texel(), depth)
		}
	}
}
