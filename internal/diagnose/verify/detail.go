package verify

import (
	"context"
	"encoding/binary"
	"math"

	"vrrender/internal/gpu"
	"vrrender/renderer"
)

const detailCheck = "levels of detail"

// withinAPixel allows for things thinner than a pixel, which either picture may catch where the other misses them.
var withinAPixel = tolerance{strays: 0.002}

// checkDetail wants each pixel's depth, with levels of detail and without, to be one that the other picture has within a pixel of it.
func (v *verifier) checkDetail(ctx context.Context) (Report, error) {
	const pass = "gbuffer"
	if !v.Settings.LOD {
		return Report{unexercised(detailCheck, pass, turnedOff)}, nil
	}
	scope := v.device.NewScope()
	defer scope.Release()
	settings := v.held()
	settings.Shadows, settings.AmbientOcclusion, settings.Reflections = false, false, false // which depth owes nothing to
	settings.Insets = false                                                                 // so that every pixel is a full-resolution one
	on, off, err := v.filmOnAndOff(ctx, scope, settings, tapLight, func(s *renderer.Settings) { s.LOD = false })
	if err != nil {
		return nil, err
	}
	gained, lost := &comparison{name: "depth"}, &comparison{name: "the full meshes' depth"}
	anyDrawn, anyChanged := false, false
	for _, eye := range bothEyes {
		coarse, _ := on.lit(0, eye)
		full, _ := off.lit(0, eye)
		left, right, _, _ := v.Headset.Eyes[eye].FOV.Tangents()
		pixel := (right - left) / float32(v.Size.X)
		gained.eyes, lost.eyes = append(gained.eyes, nearestMatch(coarse, full, pixel)), append(lost.eyes, nearestMatch(full, coarse, pixel))
		anyDrawn = anyDrawn || anyTexel(full, full.drawn)
		anyChanged = anyChanged || anyTexel(full, func(n int) bool { return !full.same(&coarse, n) })
	}
	switch {
	case !anyDrawn:
		return Report{nothingInView(detailCheck, pass)}, nil
	case !anyChanged:
		return Report{unexercised(detailCheck, pass, "nothing in view is far enough to be simplified")}, nil
	}
	return Report{judge(detailCheck, pass, withinAPixel, gained, lost)}, nil
}

// nearestMatch pairs each depth with the nearest to it in the range of another picture's nine pixels there,
// which is widened by a pixel's angle as a share of the distance.
func nearestMatch(got, other plane, pixel float32) pair {
	blank := func() plane { return plane{formats[gpu.D32FS8], got.size, make([]byte, 4*got.count())} }
	p := pair{blank(), blank(), got.visible}
	for n := range got.count() {
		x, y, low, high := n%got.size.X, n/got.size.X, float32(1), float32(0)
		for around := range 9 {
			at := min(max(y+around/3-1, 0), got.size.Y-1)*got.size.X + min(max(x+around%3-1, 0), got.size.X-1)
			if depth := other.channel(other.texel(at), 0); other.visible(at) {
				low, high = min(low, depth), max(high, depth)
			} else { // the mask may hide the match
				low, high = 0, 1
			}
		}
		depth := got.channel(got.texel(n), 0)
		binary.LittleEndian.PutUint32(p.got.texel(n), math.Float32bits(depth))
		binary.LittleEndian.PutUint32(p.want.texel(n), math.Float32bits(min(max(depth, low*(1-pixel)), high*(1+pixel))))
	}
	return p
}
