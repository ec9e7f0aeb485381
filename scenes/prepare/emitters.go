package prepare

import (
	"vrrender/scenes/sky"
	"vrrender/shaders"
)

// mostEmitters bounds the list. A scene with more glows widely enough for rays to find its light by chance.
const mostEmitters = 100_000

// emitters lists the glowing triangles that stand still, for rays to be aimed at by their power, and returns the sum of that.
func (l *Layout) emitters(meshOf []*mesh) (list []shaders.Emitter, power float32) {
	sum := 0.0
	for number, c := range l.clusterInstances(meshOf) {
		if !c.kind.Emissive || c.kind.Moving {
			continue
		}
		if len(list) > mostEmitters {
			return nil, 0
		}
		luminance, linear := float32(0), c.instance.Transform.Mat3()
		for m := range materialsOf(c.instance) { // it may be dark only now
			if luminance = max(luminance, sky.Luminance(m.Emissive)); m.MayGlow {
				luminance = max(luminance, 1)
			}
		}
		for n := range len(c.Indices) / 3 {
			corners := c.Indices[3*n:]
			a, b, d := c.mesh.Positions[corners[0]], c.mesh.Positions[corners[1]], c.mesh.Positions[corners[2]]
			if area := linear.Mul3x1(b.Sub(a)).Cross(linear.Mul3x1(d.Sub(a))).Len() / 2; area*luminance > 0 && area*luminance < 1e30 {
				sum += float64(area * luminance)
				list = append(list, shaders.Emitter{
					ClusterInstance: number, Triangle: uint32(n), PowerUpTo: float32(sum), Density: luminance,
					SeeThrough: flag(c.kind.SeeThrough()), Blends: flag(c.kind.Blends()),
				})
			}
		}
	}
	return list, float32(sum)
}
