package verify

import (
	"cmp"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/renderer"
	"vrrender/scenes/atrium"
)

// reading is a pass, and its name for an image that has a part for each eye.
type reading struct{ pass, binding string }

// readings lists every one in the frame, so that a new pass is tested with no new code.
func (tr trial) readings() (all []reading) {
	forOneEye := tr.layersRead([]int{0})
	for r, layers := range tr.layersRead(bothEyes) {
		if layers > forOneEye[r] {
			all = append(all, r)
		}
	}
	slices.SortFunc(all, func(a, b reading) int { return cmp.Compare(a.pass+a.binding, b.pass+b.binding) })
	return all
}

func (tr trial) layersRead(eyes []int) map[reading]int {
	layers := map[reading]int{}
	tr = tr.with(tr.t, func(_ *gpu.Scope, _ *renderer.Frame, list []gpu.Pass) []gpu.Pass {
		for _, pass := range list {
			for binding, resource := range pass.Reads {
				if i, ok := resource.(*gpu.Image); ok {
					layers[reading{pass.Name, binding}] = i.Layers
				}
			}
		}
		return list
	})
	_, err := tr.meter(tr.t.Context(), eyes)
	must(tr.t, err)
	return layers
}

func TestAPassThatReadsTheLeftEyeForBothIsNamed(t *testing.T) {
	plain, traced := newTrial(t, atrium.New()).untraced(), newTrial(t, hallOfMirrors())
	common, all := plain.readings(), traced.readings()
	if !slices.Contains(common, reading{"taa", "history"}) || !slices.Contains(all, reading{"indirect light", "glossy"}) {
		t.Fatalf("found too few images that passes read: %v", all)
	}
	for _, r := range all {
		t.Run(r.pass+" reads "+r.binding, func(t *testing.T) {
			tr := traced.with(t, readingLeftEye(r.pass, r.binding))
			if slices.Contains(common, r) {
				tr = plain.with(t, tr.tamper)
			}
			if r.binding == "veils" || r.binding == "previousVeils" { // the atrium's own are a few pixels
				tr = newTrial(t, veiledAtrium()).untraced().with(t, tr.tamper)
			}
			if r == (reading{"light lists", "surface"}) { // normals decide few tiles' lists, and one may always differ
				tr.Size = tr.Size.Mul(2)
			}
			switch {
			case r.binding == "rates" && !device.HasShadingRate():
				tr.report(tr.checkStereo).passed() // every rate is 1x1
			case r.pass == "exposure":
				tr.report(tr.checkStereo, tr.checkExposure).failed(exchangeCheck, r.pass)
			case r.pass == "cull":
				tr.report(tr.checkCulling).failed("occlusion culling", r.pass)
			default:
				tr.Settings.Exposure = renderer.Exposure{Fixed: true}
				tr.report(tr.checkStereo).failed(stereoCheck, r.pass)
			}
		})
	}
}

func TestAPassThatDrawsTheLeftEyeAloneIsNamed(t *testing.T) {
	scene := atrium.New()
	for _, instance := range scene.Instances {
		instance.Material.Emissive[0] += 0.001 // the lamps alone are a pixel or two at this size
	}
	loaded := newTrial(t, scene).untraced()
	for _, name := range []string{"gbuffer", "emission"} {
		tr := loaded.with(t, editing(name, func(scope *gpu.Scope, _ *renderer.Frame, pass gpu.Pass) []gpu.Pass {
			if pass.Depth.Image != nil && pass.Depth.Image.Layers > 1 {
				pass.Depth.Image, pass.Colours = scope.Layer(pass.Depth.Image, 0), slices.Clone(pass.Colours)
				for n := range pass.Colours {
					pass.Colours[n].Image = scope.Layer(pass.Colours[n].Image, 0)
				}
			}
			return []gpu.Pass{pass}
		}))
		tr.report(tr.checkStereo).failed(stereoCheck, name)
	}
}

func TestAMaskThatChangesVisiblePixelsFails(t *testing.T) {
	// The left eye's mask then shows in the right eye's light.
	tr := newTrial(t, atrium.New()).untraced().with(t, readingLeftEye("lighting", "depth"))
	tr.report(tr.checkMask).failed("mask", litImage)
}

func TestAMaskThatChangesTracedLightFails(t *testing.T) {
	tr := newTrial(t, atrium.New()).with(t, readingLeftEye("indirect light", "depth"))
	tr.report(tr.checkMask).has(Passed, litImage).failed("mask", tracedLight)
}

func TestAWrongCentreFails(t *testing.T) {
	tr := newTrial(t, atrium.New()).untraced()
	// The lit image of the foveated shot alone is spoilt.
	spoilt := tr.with(t, func(scope *gpu.Scope, frame *renderer.Frame, list []gpu.Pass) []gpu.Pass {
		if frame.Eyes.Layout().HasInset() {
			return readingLeftEye("lighting", "albedo")(scope, frame, list)
		}
		return list
	})
	spoilt.report(spoilt.checkFoveation).failed("foveated centre", litImage)
	if !device.HasShadingRate() {
		return
	}
	tr = tr.with(t, editing("rates", func(scope *gpu.Scope, _ *renderer.Frame, pass gpu.Pass) []gpu.Pass {
		rates := pass.Outputs()[0].(*gpu.Image)
		coarse := scope.Buffer("coarse rates", rates.Size.X*rates.Size.Y*rates.Layers, 0, gpu.OnHost)
		for n := range coarse.Bytes {
			coarse.Bytes[n] = byte(foveation.Rate2x2)
		}
		return []gpu.Pass{gpu.Filling("fault", rates, coarse)}
	}))
	tr.report(tr.checkFoveation).failed("foveated centre", litImage)
}

func TestTheDifferencePictureIsRedInTheWrongEyeAlone(t *testing.T) {
	tr, folder := newTrial(t, atrium.New()).untraced().with(t, readingLeftEye("lighting", "ambientOcclusion")), t.TempDir()
	must(t, tr.report(tr.checkStereo, tr.checkExposure).has(Inherited, "tonemap", "exposure").SavePictures(folder))
	if files, _ := os.ReadDir(folder); len(files) != 3 {
		t.Errorf("saved %v, want three pictures of the one pass at fault", files)
	}
	read := func(kind string) image.Image {
		file, err := os.Open(filepath.Join(folder, "stereo-lighting-"+kind+".png"))
		must(t, err)
		defer file.Close()
		picture, err := png.Decode(file)
		must(t, err)
		return picture
	}
	got, want, difference := read("got"), read("want"), read("difference")
	var red, unlike [2]int
	for y := range tr.Size.Y {
		for x := range 2 * tr.Size.X {
			r, g, _, _ := difference.At(x, y).RGBA()
			red[x/tr.Size.X] += gpu.Flag(r > g)
			unlike[x/tr.Size.X] += gpu.Flag(got.At(x, y) != want.At(x, y))
		}
	}
	if red[0] > red[1]/100 || unlike[0] > unlike[1]/100 || min(red[1], unlike[1]) < 1000 {
		t.Errorf("the eyes have %v red pixels and %v that are unlike, want many in the right eye alone", red, unlike)
	}
}
