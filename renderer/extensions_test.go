package renderer

import (
	"math"
	"math/cmplx"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

// This file is the formulas of the KHR_materials extensions, written for plainness, with no textures.
// Directions are in a surface's own space: X is the tangent, and Z the normal.

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

func fresnel(f0, cosine float64) float64 { return lerp(f0, 1, math.Pow(1-cosine, 5)) }

// hemisphere sums a function of direction over all that is above a surface.
func hemisphere(steps int, f func(l mgl64.Vec3) mgl64.Vec3) (sum mgl64.Vec3) {
	for n := range 4 * steps * steps {
		step := math.Pi / 2 / float64(steps)
		down, round := (float64(n%steps)+0.5)*step, (float64(n/steps)+0.5)*step
		sum = sum.Add(f(mgl64.SphericalToCartesian(1, down, round)).Mul(math.Sin(down) * step * step))
	}
	return sum
}

func sheenBRDF(roughness float64, v, l mgl64.Vec3) float64 {
	alpha, h := roughness*roughness, v.Add(l).Normalize()
	fit := func(x float64) float64 {
		t := (1 - alpha) * (1 - alpha)
		return lerp(21.5473, 25.3245, t)/(1+lerp(3.82987, 3.32435, t)*math.Pow(x, lerp(0.19823, 0.16801, t))) + lerp(-1.97760, -1.27393, t)*x + lerp(-4.32054, -4.85967, t)
	}
	lambda := func(cosine float64) float64 {
		if cosine < 0.5 {
			return math.Exp(fit(cosine))
		}
		return math.Exp(2*fit(0.5) - fit(max(1-cosine, 0)))
	}
	distribution := (2 + 1/alpha) * math.Pow(max(1-h.Z()*h.Z(), 0), 0.5/alpha) / (2 * math.Pi)
	return distribution / ((1 + lambda(v.Z()) + lambda(l.Z())) * 4 * v.Z() * l.Z())
}

const sheenRoughness = 0.6

// sheenAlbedos are the extension's E at that roughness, for 200 cosines.
var sheenAlbedos = sync.OnceValue(func() (table [200]float64) {
	for n := range table {
		v := mgl64.SphericalToCartesian(1, math.Acos((float64(n)+0.5)/200), 0)
		table[n] = hemisphere(24, func(l mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{sheenBRDF(sheenRoughness, v, l) * l.Z()} }).X()
	}
	return table
})

func sheenAlbedo(cosine float64) float64 { return sheenAlbedos()[min(int(cosine*200), 199)] }

// specularBRDF has no Fresnel term.
func specularBRDF(m *scenes.Material, v, l mgl64.Vec3) float64 {
	across := float64(m.Roughness * m.Roughness)
	along := across
	if m.Anisotropy != nil {
		turn := mgl64.Rotate3DZ(-float64(m.Anisotropy.Rotation))
		v, l, along = turn.Mul3x1(v), turn.Mul3x1(l), lerp(across, 1, math.Pow(float64(m.Anisotropy.Strength), 2))
	}
	h, a2 := v.Add(l).Normalize(), along*across
	distribution := a2 * math.Pow(a2/mgl64.Vec3{across * h.X(), along * h.Y(), a2 * h.Z()}.LenSqr(), 2) / math.Pi
	stretched := func(d mgl64.Vec3) float64 { return mgl64.Vec3{along * d.X(), across * d.Y(), d.Z()}.Len() }
	if m.Anisotropy == nil { // the core's visibility is separable, and the extension's is not
		return distribution / (l.Z() + stretched(l)) / (v.Z() + stretched(v))
	}
	return distribution * min(0.5/(l.Z()*stretched(v)+v.Z()*stretched(l)), 1)
}

// filmFresnel is iridescent_fresnel, for a base that is grey or nearly so.
func filmFresnel(film *scenes.Iridescence, baseF0 mgl64.Vec3, cosine float64) (f mgl64.Vec3) {
	ior := float64(film.IOR)
	within := math.Sqrt(1 - (1-cosine*cosine)/(ior*ior))
	f0 := func(a, b float64) float64 { return (a - b) * (a - b) / (a + b) / (a + b) }
	r12 := fresnel(f0(ior, 1), cosine)
	sensitivity := func(difference, shift float64) mgl64.Vec3 {
		phase := 2 * math.Pi * difference * 1e-9
		gaussian := func(height, centre, variance float64) float64 {
			return height * math.Sqrt(2*math.Pi*variance) * real(cmplx.Exp(complex(-phase*phase*variance, centre*phase+shift))) / 1.0685e-7
		}
		x := gaussian(5.4856e-13, 1.6810e6, 4.3278e9) + gaussian(9.7470e-14, 2.2399e6, 4.5282e9)
		y, z := gaussian(4.4201e-13, 1.7953e6, 9.3046e9), gaussian(5.2481e-13, 2.2084e6, 6.6121e9)
		return mgl64.Vec3{3.2404542*x - 1.5371385*y - 0.4985314*z, -0.9692660*x + 1.8760108*y + 0.0415560*z, 0.0556434*x - 0.2040259*y + 1.0572252*z}
	}
	for c := range f {
		root, shift := math.Sqrt(baseF0[c]+0.0001), math.Pi
		baseIOR := (1 + root) / (1 - root)
		if baseIOR < ior {
			shift += math.Pi
		}
		r23 := fresnel(f0(baseIOR, ior), within)
		r123 := mgl64.Clamp(r12*r23, 1e-5, 0.9999)
		rs := (1 - r12) * (1 - r12) * r23 / (1 - r123)
		f[c] = r12 + rs
		for m := 1.0; m <= 2; m++ {
			f[c] += (rs - (1 - r12)) * math.Pow(r123, m/2) * 2 * sensitivity(m*2*ior*float64(film.Thickest)*within, m*shift)[c]
		}
		f[c] = max(f[c], 0)
	}
	return f
}

// extendedBSDF is a material's BSDF times the cosine of the light, which may be on either side.
func extendedBSDF(m *scenes.Material, v, l mgl64.Vec3) (f mgl64.Vec3) {
	base, crossing := wide(m.BaseColour.Vec3()), scenes.DiffuseTransmission{}
	if m.DiffuseTransmission != nil {
		crossing = *m.DiffuseTransmission
	}
	diffuse, inFront := base.Mul(float64(1-crossing.Share)/math.Pi), 1.0
	if l.Z() < 0 {
		diffuse, inFront, l[2] = wide(crossing.Colour).Mul(float64(crossing.Share)/math.Pi), 0, -l.Z()
	}
	specular, vh := inFront*specularBRDF(m, v, l), v.Dot(v.Add(l).Normalize())
	var overDielectric, overMetal mgl64.Vec3
	if m.Iridescence != nil {
		overDielectric, overMetal = filmFresnel(m.Iridescence, mgl64.Vec3{0.04, 0.04, 0.04}, v.Z()), filmFresnel(m.Iridescence, base, v.Z())
	}
	for c := range f {
		dielectric, metal := lerp(diffuse[c], specular, fresnel(0.04, vh)), fresnel(base[c], vh)*specular
		if film := m.Iridescence; film != nil {
			dielectric = lerp(dielectric, (1-max(overDielectric.X(), overDielectric.Y(), overDielectric.Z()))*diffuse[c]+overDielectric[c]*specular, float64(film.Strength))
			metal = lerp(metal, overMetal[c]*specular, float64(film.Strength))
		}
		f[c] = lerp(dielectric, metal, float64(m.Metallic))
		if sheen := m.Sheen; sheen != nil {
			scaling := 1 - float64(largestOf(sheen.Colour))*max(sheenAlbedo(v.Z()), sheenAlbedo(l.Z()))
			f[c] = f[c]*scaling + inFront*float64(sheen.Colour[c])*sheenBRDF(sheenRoughness, v, l)
		}
	}
	return f.Mul(l.Z())
}
