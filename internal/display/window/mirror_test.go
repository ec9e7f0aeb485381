package window

import (
	"context"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/testenv"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

var (
	mirrorSize = image.Pt(320, 200)
	// The eyes fill a part of their image, and the mask and the rest are olive.
	eyeImageSize, eyeSize = image.Pt(200, 200), image.Pt(150, 160)
	eyeColours            = [2]color.RGBA{rust, teal}
)

// wearer stands in for a headset's loop, with a mirror beside it.
type wearer struct {
	desk
	*Mirror
	scope   *gpu.Scope
	said    []string
	views   []visibility.View
	eyes    display.Mirrored
	picture gpu.Target
	// render stands for the headset's own work on the queue.
	render *gpu.Sequence
}

func openWearer(t *testing.T, options gpu.Options) *wearer {
	w := &wearer{desk: desk{T: t}}
	var err error
	w.Mirror, err = OpenMirror(func(message string) { w.said = append(w.said, message) })
	w.must(err)
	t.Cleanup(w.Close)
	device, err := gpu.Open(w.Extend(options))
	w.must(err)
	t.Cleanup(device.Close)
	w.scope = device.NewScope()
	t.Cleanup(w.scope.Release)
	w.must(w.Attach(device))
	t.Cleanup(w.Detach)
	for _, eye := range headsettest.Load(t, "quest3").Eyes {
		w.views = append(w.views, eye.View(visibility.Facing(mgl32.Vec3{}, 0, 0)))
	}
	w.resize(mirrorSize)
	paintEyes(w, gpu.RGBA8SRGB, func(c color.RGBA) color.RGBA { return c })
	w.frame = func() {
		if err := w.draw(); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func (w *wearer) draw() error {
	if err := w.Show(&w.picture, w.views, w.eyes); err != nil {
		return err
	}
	if err := w.render.Submit(gpu.Target{}); err != nil {
		return err
	}
	return w.render.Drain()
}

func paintEyes[Texel any](w *wearer, format gpu.Format, encode func(color.RGBA) Texel) {
	area := eyeImageSize.X * eyeImageSize.Y
	texels, upload := gpu.UploadBuffer(w.scope, "texels", 2*area, 0, func(texels []Texel) {
		copy(texels, slices.Repeat([]Texel{encode(olive)}, len(texels)))
		for eye, view := range w.views {
			for n, hidden := range view.Mask.Coverage(view.FOV, eyeSize.X, eyeSize.Y) {
				if !hidden {
					texels[eye*area+n/eyeSize.X*eyeImageSize.X+n%eyeSize.X] = encode(eyeColours[eye])
				}
			}
		}
	})
	eyes := w.scope.Image(gpu.ImageSpec{Name: "eyes", Size: eyeImageSize, Layers: 2, Format: format, Usage: drawnAndCopied | gpu.CopyDestination})
	w.scope.Upload(context.Background(), upload)
	w.scope.Run(gpu.Pass{
		Name: "paint", Uses: []gpu.Use{{Resource: texels, Access: gpu.CopyFrom}, {Resource: eyes, Access: gpu.CopyTo}},
		Steps: []gpu.Step{{Record: func(c *gpu.Commands) { c.CopyToImage(texels, eyes, eyeImageSize) }}},
	}, gpu.AsTarget("paint", eyes))
	w.picture = gpu.Target{Image: eyes, Area: eyeSize}
	w.render = w.scope.Sequence([]gpu.Pass{{Name: "render", Colours: []gpu.Attachment{{Image: eyes}}}}, false)
	w.must(w.scope.Err())
}

func linearHalves(c color.RGBA) [4]gpu.Half {
	decode := func(encoded uint8) gpu.Half {
		return gpu.ToHalf(float32(math.Pow((float64(encoded)/255+0.055)/1.055, 2.4)))
	}
	return [4]gpu.Half{decode(c.R), decode(c.G), decode(c.B), decode(c.A)}
}

func (w *wearer) untilFilled(size image.Point, colour color.RGBA) {
	w.Helper()
	w.untilShown(patch{image.Rectangle{Max: size}, colour})
}

func TestTheMirrorShowsTheChosenEyes(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	w := openWearer(t, validated(t))
	everyChoice := func() {
		w.eyes = display.LeftEye
		w.untilFilled(mirrorSize, rust)
		w.eyes = display.RightEye
		w.untilFilled(mirrorSize, teal)
		w.eyes = display.BothEyes
		bar := (mirrorSize.Y - int(160/aspect(w.views[0].FOV))) / 2
		w.untilShown(
			patch{image.Rect(0, 0, 320, bar-1), black}, patch{image.Rect(0, 201-bar, 320, 200), black},
			patch{image.Rect(50, 60, 110, 140), rust}, patch{image.Rect(210, 60, 270, 140), teal},
			patch{image.Rect(0, bar+1, 2, bar+3), olive}, patch{image.Rect(318, 197-bar, 320, 199-bar), olive},
		)
		w.eyes = display.NoEyes
		w.untilFilled(mirrorSize, black)
	}
	everyChoice()
	paintEyes(w, gpu.RGBA16F, linearHalves)
	everyChoice()

	w.eyes = display.LeftEye
	for _, size := range []image.Point{{1, 1}, {400, 50}, {90, 300}} {
		w.resize(size)
		w.untilFilled(size, rust)
	}
	w.Detach()
	w.untilFilled(mirrorSize, black)
	w.must(w.Attach(w.scope.Device))
	w.untilFilled(image.Pt(90, 300), rust)

	w.picture.Image.Usage &^= gpu.CopySource
	w.untilFilled(mirrorSize, black)
	if len(w.said) != 1 || !strings.Contains(w.said[0], "no mirror") {
		t.Errorf("with images that cannot be copied it said %q, want to hear once that there is no mirror", w.said)
	}
}

func TestTheMirrorTakesTheKeyboard(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	w := openWearer(t, validated(t))
	w.untilFilled(mirrorSize, rust)
	w.do("windowfocus %1")
	// Each of these waits for the main thread to hear a last key, so that one call to Input gets all.
	press := func(commands string) input.Keys {
		t.Helper()
		w.act(commands + " key Tab")
		w.untilTrue("Tab was heard", func() bool { return len(w.native.commands) > 0 })
		keys, command, closed := w.Input()
		if command != input.TogglePanel || closed {
			t.Errorf("after %s: the command is %v and closed is %v", commands, command, closed)
		}
		return keys
	}
	for _, c := range []struct {
		commands string
		want     input.Keys
	}{
		{"keydown w key d key r", input.Keys{Move: mgl32.Vec3{1, 0, -1}, Recentre: true}},
		{"key q", input.Keys{Move: mgl32.Vec3{0, -1, -1}}},
		{"key shift+Left keyup w", input.Keys{Move: mgl32.Vec3{-1, 0, -1}, Hurry: true}},
		{"mousemove 100 50 mousedown 1 mousemove 50 60 mouseup 1", input.Keys{}},
		{"mousemove 10 10", input.Keys{Turn: 50 * float32(turnPerPixel)}},
	} {
		if got := press(c.commands); got != c.want {
			t.Errorf("after %s: got %+v, want %+v", c.commands, got, c.want)
		}
	}
	w.act("key Escape")
	w.untilTrue("Esc was told", func() bool {
		_, command, _ := w.Input()
		return command == input.Escape
	})
}

func TestTheMirrorAllocatesNothing(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	w := openWearer(t, gpu.Options{})
	w.untilFilled(mirrorSize, rust)
	copied := func() {
		for len(w.presenter.vacant) == 0 {
			runtime.Gosched()
		}
		w.frame()
		w.Input()
	}
	if allocations := testing.AllocsPerRun(30, copied); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestTheMirrorShowsTheWideViewOfFour(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	w := openWearer(t, validated(t))
	w.picture.Area, w.picture.Apart = image.Point{}, gpu.Apart{Wide: eyeSize, Inset: image.Pt(40, 200)}
	w.untilFilled(mirrorSize, rust)
}
