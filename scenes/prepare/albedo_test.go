package prepare

import (
	"math"
	"testing"

	"vrrender/shaders"

	"github.com/go-gl/mathgl/mgl64"
)

// summedLobe integrates the same lobe over a plain grid of light directions.
func summedLobe(nDotV, roughness float64) (scale, bias float64) {
	const steps = 300
	a2, toEye := math.Pow(roughness, 4), mgl64.Vec3{math.Sqrt(1 - nDotV*nDotV), 0, nDotV}
	for n := range steps * steps {
		nDotL, turn := (float64(n/steps)+0.5)/steps, 2*math.Pi*(float64(n%steps)+0.5)/steps
		half := mgl64.SphericalToCartesian(1, math.Acos(nDotL), turn).Add(toEye).Normalize()
		d := a2 / (math.Pi * math.Pow(half.Z()*half.Z()*(a2-1)+1, 2))
		v := 1 / (nDotL + math.Sqrt(a2+(1-a2)*nDotL*nDotL)) / (nDotV + math.Sqrt(a2+(1-a2)*nDotV*nDotV))
		weight, fresnel := d*v*nDotL*2*math.Pi/(steps*steps), math.Pow(1-half.Dot(toEye), 5)
		scale, bias = scale+weight*(1-fresnel), bias+weight*fresnel
	}
	return scale, bias
}

func TestSpecularAlbedoMatchesAPlainSum(t *testing.T) {
	for _, nDotV := range []float64{0.15, 0.5, 1} {
		for _, roughness := range []float64{0, 0.4, 0.7, 1} {
			wantBias := math.Pow(1-nDotV, 5) // a mirror is Fresnel alone
			wantScale := 1 - wantBias
			if roughness > 0 {
				wantScale, wantBias = summedLobe(nDotV, roughness)
			}
			if scale, bias := specularAlbedo(nDotV, roughness); !(math.Abs(scale-wantScale)+math.Abs(bias-wantBias) < 0.03) {
				t.Errorf("NdotV %v, roughness %v: %.3f and %.3f, want %.3f and %.3f", nDotV, roughness, scale, bias, wantScale, wantBias)
			}
		}
	}
}

func TestSpecularAlbedoMakesNoEnergy(t *testing.T) {
	for n := range shaders.AlbedoTableSize * shaders.AlbedoTableSize {
		nDotV, roughness := float64(n%shaders.AlbedoTableSize)/(shaders.AlbedoTableSize-1), float64(n/shaders.AlbedoTableSize)/(shaders.AlbedoTableSize-1)
		if scale, bias := specularAlbedo(nDotV, roughness); !(scale >= 0 && bias >= 0 && scale+bias > 0.25 && scale+bias < 1.02) {
			t.Errorf("NdotV %.2f, roughness %.2f: %.3f and %.3f", nDotV, roughness, scale, bias)
		}
	}
}

func TestSheenAlbedoIsAShareThatGrowsTowardGrazing(t *testing.T) {
	for _, roughness := range []float64{0, 0.3, 0.6, 1} {
		headOn, aslant, grazing := sheenAlbedo(1, roughness), sheenAlbedo(0.4, roughness), sheenAlbedo(0, roughness)
		if !(headOn >= 0 && headOn <= aslant && aslant < grazing && grazing <= 1) {
			t.Errorf("roughness %v: %.3f head on, %.3f aslant and %.3f at grazing", roughness, headOn, aslant, grazing)
		}
	}
}
