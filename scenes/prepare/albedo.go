package prepare

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/shaders"
)

const goldenAngle = 2.399963229728653

// AlbedoTable holds the scale and the bias of specularAlbedo, and sheenAlbedo if the scene needs it, by NdotV across and roughness down.
func (l *Layout) AlbedoTable() FloatImage {
	hasSheen := l.Has(func(k Kind) bool { return k.Sheen })
	return FloatImage{shaders.AlbedoTableSize, shaders.AlbedoTableSize, func(x, y int) mgl32.Vec3 {
		nDotV, roughness, sheen := float64(x)/(shaders.AlbedoTableSize-1), float64(y)/(shaders.AlbedoTableSize-1), 0.0
		if hasSheen {
			sheen = sheenAlbedo(nDotV, roughness)
		}
		scale, bias := specularAlbedo(nDotV, roughness)
		return mgl32.Vec3{float32(scale), float32(bias), float32(sheen)}
	}}
}

// specularAlbedo integrates the specular lobe of brdf.glsl under even light. The
// lobe reflects scale times the surface's F0, plus bias.
func specularAlbedo(nDotV, roughness float64) (scale, bias float64) {
	const samples = 256
	nDotV = max(nDotV, shaders.MinCosine)
	alphaSquared := roughness * roughness * roughness * roughness
	smith := func(cosine float64) float64 {
		return cosine + math.Sqrt(alphaSquared+(1-alphaSquared)*cosine*cosine)
	}
	for n := range samples { // half vectors, spread as GGX has them
		u := (float64(n) + 0.5) / samples
		nDotH := math.Sqrt((1 - u) / (1 + (alphaSquared-1)*u))
		vDotH := nDotV*nDotH + math.Sqrt((1-nDotV*nDotV)*(1-nDotH*nDotH))*math.Cos(float64(n)*goldenAngle)
		nDotL := 2*vDotH*nDotH - nDotV
		if nDotL <= 0 {
			continue
		}
		weight := 4 * nDotL * vDotH / (nDotH * smith(nDotV) * smith(nDotL)) / samples
		rest := 1 - vDotH
		fresnel := rest * rest * rest * rest * rest
		scale, bias = scale+weight*(1-fresnel), bias+weight*fresnel
	}
	return scale, bias
}

// sheenAlbedo integrates the lobe of sheen.glsl under even light. Its fit makes energy at grazing views, which is left out.
func sheenAlbedo(nDotV, roughness float64) (albedo float64) {
	const samples = 512
	nDotV = max(nDotV, shaders.MinCosine)
	alpha := math.Pow(max(roughness, shaders.MinSheenRoughness), 2)
	fit := func(x float64) float64 {
		between := func(rough, smooth float64) float64 { return rough + (smooth-rough)*(1-alpha)*(1-alpha) }
		return between(21.5473, 25.3245)/(1+between(3.82987, 3.32435)*math.Pow(x, between(0.19823, 0.16801))) + between(-1.97760, -1.27393)*x + between(-4.32054, -4.85967)
	}
	middle := fit(0.5)
	lambda := func(cosine float64) float64 {
		if cosine < 0.5 {
			return math.Exp(fit(cosine))
		}
		return math.Exp(2*middle - fit(max(1-cosine, 0)))
	}
	ofView := lambda(nDotV)
	for n := range samples { // half vectors, spread as the fibres are
		sine := math.Pow((float64(n)+0.5)/samples, alpha/(2*alpha+1))
		nDotH := math.Sqrt(1 - sine*sine)
		vDotH := nDotV*nDotH + math.Sqrt(1-nDotV*nDotV)*sine*math.Cos(float64(n)*goldenAngle)
		if nDotL := 2*vDotH*nDotH - nDotV; nDotL > 0 {
			albedo += vDotH / (nDotH * nDotV * (1 + ofView + lambda(nDotL))) / samples
		}
	}
	return min(albedo, 1)
}
