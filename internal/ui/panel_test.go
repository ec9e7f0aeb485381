package ui

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/internal/gpu/gputest"
	"vrrender/internal/settings"
	"vrrender/internal/viewer/input"
	"vrrender/passes"
)

var device *gpu.Device

func TestMain(m *testing.M) { gputest.Main(m, &device) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Places in the layout.
var (
	bloomBox, albedoButton = image.Pt(545, 528), image.Pt(545, 225)
	scaleSliderEnd         = image.Pt(845, 225)
	emptySpot              = image.Pt(14, 512)
)

const sceneTab, settingsTab, debugTab, closeTab = 0, 2, 3, 4

func tab(n int) image.Point    { return image.Pt(120+196*n, 60) }
func action(n int) image.Point { return image.Pt(144+245*n, 964) }

// open goes to a section of a page.
func (s *stage) open(page, section int) {
	s.click(tab(page))
	width := 980 / max(len(pages[page].sections), 4)
	s.click(image.Pt(22+width*section+width/2, 149))
}

// stage is a panel with an image to draw into.
type stage struct {
	*Panel
	Model
	t      *testing.T
	scope  *gpu.Scope
	target gpu.Target
	over   bool
}

func newStage(t *testing.T, size image.Point) *stage {
	t.Setenv("XDG_CACHE_HOME", t.TempDir()) // for the index of the system's fonts
	panel := New(device)
	s := &stage{Panel: panel, Model: Model{Settings: new(settings.NewLayers())}, t: t, scope: device.NewScope()}
	t.Cleanup(func() {
		panel.Close()
		s.scope.Release()
	})
	s.retarget(size, gpu.RGBA8SRGB)
	return s
}

func (s *stage) retarget(size image.Point, format gpu.Format) {
	s.target.Image = s.scope.Image(gpu.ImageSpec{
		Name: "test target", Size: size, Layers: 1, Format: format,
		Usage: gpu.ColourAttachment | gpu.CopySource | gpu.CopyDestination,
	})
	must(s.t, s.scope.Err())
}

func (s *stage) draw(pointer input.Pointer) Requests {
	s.t.Helper()
	requests, err := s.Draw(&s.Model, pointer, time.Second/10, s.target, s.over)
	must(s.t, err)
	return requests
}

// pixel is where a place in the layout lies in the target.
func (s *stage) pixel(at image.Point) image.Point {
	square := place(s.target.Size(), s.over)
	return square.Min.Add(at.Mul(square.Dx()).Div(Side))
}

func (s *stage) on(at image.Point, pressed bool) input.Pointer {
	p := s.pixel(at)
	return input.Pointer{At: mgl32.Vec2{float32(p.X), float32(p.Y)}, Present: true, Pressed: pressed}
}

func (s *stage) click(at image.Point) Requests {
	s.draw(s.on(at, false))
	s.draw(s.on(at, true))
	return s.draw(s.on(at, false))
}

// picture draws with no pointer. With -artifacts, the result is kept to look at.
func (s *stage) picture(name string) *image.RGBA {
	s.draw(input.Pointer{})
	layers, err := gpu.Download[color.RGBA](device, s.target.Image)
	must(s.t, err)
	size := s.target.Image.Size
	picture := &image.RGBA{Pix: gpu.BytesOf(layers[0]), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	file, err := os.Create(filepath.Join(s.t.ArtifactDir(), name+".png"))
	must(s.t, err)
	defer file.Close()
	must(s.t, png.Encode(file, picture))
	return picture
}

func (s *stage) expect(picture *image.RGBA, at image.Point, want colour) {
	s.t.Helper()
	p := s.pixel(at)
	got := picture.RGBAAt(p.X, p.Y)
	for n, channel := range []uint8{got.B, got.G, got.R} {
		if difference := int(channel) - int(uint8(want>>(8*n))); max(difference, -difference) > 1 || got.A != 255 {
			s.t.Fatalf("%v is %v, want #%06x", at, got, want)
		}
	}
}

var quad, half = image.Pt(Side, Side), image.Pt(Side/2, Side/2)

func TestClicksChangeSettings(t *testing.T) {
	s := newStage(t, quad)
	s.Notice = "Saved vrrender-1.png"
	want := settings.Defaults()
	want.Render.Bloom, want.Render.Show = false, passes.Albedo
	for _, at := range []image.Point{tab(settingsTab), bloomBox, tab(debugTab), albedoButton, emptySpot} {
		s.click(at)
	}
	if s.Settings.Settings != want {
		t.Errorf("got %+v, want %+v", s.Settings.Settings, want)
	}
	picture := s.picture("quad")
	s.expect(picture, emptySpot, backdrop)
	s.expect(picture, albedoButton.Sub(image.Pt(70, 0)), accent)
	if corner := picture.RGBAAt(0, 0); corner != (color.RGBA{}) {
		t.Errorf("the rounded corner is %v, want it clear", corner)
	}
}

func TestEveryPageOfSettingsFitsWithoutScrolling(t *testing.T) {
	s := newStage(t, half)
	for n, section := range pages[settingsTab].sections {
		s.open(settingsTab, n)
		s.expect(s.picture(section.name), image.Pt(975, 790), backdrop) // the foot of a scroll bar
	}
}

func TestTheExposureFollowsItsSliderInMidDrag(t *testing.T) {
	s := newStage(t, half)
	s.open(settingsTab, 0)
	s.draw(s.on(scaleSliderEnd, false)) // it lies where the scale's does
	if s.draw(s.on(scaleSliderEnd, true)); s.Settings.Render.Exposure.EV != 20 {
		t.Errorf("the exposure is %+v, want 20", s.Settings.Render.Exposure)
	}
}

func TestButtonsMakeRequests(t *testing.T) {
	s := newStage(t, half)
	if s.click(tab(debugTab)); s.click(action(0)).Capture || !strings.Contains(s.view.help, "--renderdoc") {
		t.Errorf("capturing is not refused with a reason: %q", s.view.help)
	}
	s.CanCapture = true
	for _, c := range []struct {
		page int
		at   image.Point
		want Requests
	}{
		{debugTab, action(0), Requests{Capture: true}},
		{debugTab, action(1), Requests{Screenshot: true}},
		{settingsTab, action(0), Requests{Save: true}},
		{settingsTab, action(2), Requests{Recentre: true}},
		{sceneTab, action(3), Requests{Quit: true}},
		{sceneTab, tab(closeTab), Requests{Close: true}},
	} {
		s.click(tab(c.page))
		if got := s.click(c.at); got != c.want {
			t.Errorf("%v on page %d asks for %+v, want %+v", c.at, c.page, got, c.want)
		}
	}
}

func TestACostlySliderCommitsOnRelease(t *testing.T) {
	s := newStage(t, half)
	s.open(settingsTab, 1)
	s.picture("quality")
	slipped := input.Pointer{Pressed: true}
	for _, pointer := range []input.Pointer{s.on(scaleSliderEnd.Sub(image.Pt(100, 0)), true), s.on(scaleSliderEnd, true), slipped} {
		if s.draw(pointer); *s.Settings != settings.NewLayers() {
			t.Error("the scale changed in mid-drag")
		}
	}
	if s.draw(input.Pointer{}); s.Settings.Scale != (settings.Scale{Factor: 2}) {
		t.Errorf("the scale is %+v, want 2", s.Settings.Scale)
	}
	if s.click(image.Pt(360, 225)); !s.Settings.Scale.Auto {
		t.Error("the scale is not automatic")
	}
}

func TestACheapSliderActsAtOnceInSteps(t *testing.T) {
	s := newStage(t, half)
	s.open(settingsTab, 2)
	s.picture("moving")
	if s.draw(s.on(image.Pt(567, 376), true)); s.Settings.Motion.SnapAngle != 50 {
		t.Errorf("the snap angle is %v, want 50", s.Settings.Motion.SnapAngle)
	}
}

func TestRefreshRatesComeFromTheRuntime(t *testing.T) {
	s := newStage(t, half)
	s.InHeadset, s.RefreshRates = true, []float64{72, 90, float64(float32(119.88))}
	s.open(settingsTab, 3)
	if s.click(image.Pt(910, 225)); s.Settings.Headset.RefreshRate != 119.88 {
		t.Errorf("the rate is %v, want 119.88", s.Settings.Headset.RefreshRate)
	}
	s.expect(s.picture("headset"), image.Pt(835, 225), accent)
}

func TestTimingsAddUpAndScroll(t *testing.T) {
	s := newStage(t, half)
	m := &gpu.Measurements{Time: 9 * time.Millisecond}
	for n := range 21 {
		m.Passes = append(m.Passes, gpu.PassMeasurements{Name: fmt.Sprint("pass ", n%20), Time: time.Millisecond})
	}
	if allocations := testing.AllocsPerRun(200, func() { s.Record(m) }); allocations > 0 {
		t.Errorf("recording allocates %v times", allocations)
	}
	timings := &s.view.timings
	if twice, once := timings.mean(timings.named("pass 0")), timings.mean(timings.named("pass 1")); twice != 2 || once != 1 {
		t.Errorf("the means are %v and %v ms, want 2 and 1", twice, once)
	}
	s.open(debugTab, 1)
	s.draw(input.Pointer{})
	firstGraph := image.Pt(500, 236)
	s.expect(s.picture("timing"), firstGraph, highlight)
	wheel := s.on(firstGraph, false)
	wheel.Scroll = -1
	s.draw(wheel)
	s.expect(s.picture("scrolled"), firstGraph, accent)
}

func TestTheOverlayKeepsThePicture(t *testing.T) {
	s := newStage(t, half)
	s.draw(input.Pointer{})
	s.over = true
	size, scene := image.Pt(900, 600), color.RGBA{90, 140, 110, 255}
	s.retarget(size, gpu.RGBA8SRGB)
	texels := s.scope.Buffer("scene", 4*size.X*size.Y, 0, gpu.OnHost)
	copy(gpu.As[color.RGBA](texels.Bytes), slices.Repeat([]color.RGBA{scene}, size.X*size.Y))
	s.scope.Run(gpu.Pass{
		Name: "scene", Uses: []gpu.Use{{Resource: s.target.Image, Access: gpu.CopyTo}},
		Steps: []gpu.Step{{Record: func(c *gpu.Commands) { c.CopyToImage(texels, s.target.Image, size) }}},
	})
	picture := s.picture("overlay")
	s.expect(picture, emptySpot, backdrop)
	for y := range size.Y {
		for x := range size.X {
			if !image.Pt(x, y).In(place(size, true).Inset(-1)) && picture.RGBAAt(x, y) != scene {
				t.Fatalf("%d,%d is %v, want %v", x, y, picture.RGBAAt(x, y), scene)
			}
		}
	}
	s.click(tab(settingsTab))
	if s.click(bloomBox); s.Settings.Render.Bloom || !s.WantsPointer() {
		t.Error("the panel ignores a pointer that is on it")
	}
	if s.click(image.Pt(Side+100, 100)); s.WantsPointer() {
		t.Error("the panel wants a pointer that is beside it")
	}
}

func TestAFloatTargetGetsLinearLight(t *testing.T) {
	s := newStage(t, half)
	s.draw(input.Pointer{}) // the glyphs are old by the time that the second format needs them
	s.retarget(half, gpu.RGBA16F)
	s.draw(input.Pointer{})
	layers, err := gpu.Download[[4]gpu.Half](device, s.target.Image)
	must(t, err)
	p := s.pixel(emptySpot)
	blue, want := layers[0][p.Y*half.X+p.X][2].Float(), math.Pow((float64(backdrop&0xff)/255+0.055)/1.055, 2.4)
	if math.Abs(float64(blue)/want-1) > 0.01 {
		t.Errorf("blue is %v, want %v", blue, want)
	}
}

func TestProgressMovesAndTakesNoClicks(t *testing.T) {
	s := newStage(t, half)
	s.Progress = "Loading sponza"
	if first := s.picture("progress"); slices.Equal(first.Pix, s.picture("later").Pix) {
		t.Error("the bar stands still")
	}
	if got := s.click(bloomBox); got != (Requests{}) {
		t.Errorf("a click asks for %+v", got)
	}
}

func TestAFileNameStaysText(t *testing.T) {
	s := newStage(t, half)
	var last []byte
	// As a format the first two would look the same, and as a label the last two.
	for n, name := range []string{"100% é.glb", "100%% é.glb", "%s%n##a", "%s%n##b", strings.Repeat("long\xff/", 20000)} {
		s.Notice = name
		picture := s.picture(fmt.Sprint("notice", n))
		if slices.Equal(picture.Pix, last) {
			t.Errorf("%q looks like the name before it", name)
		}
		last = picture.Pix
	}
}

func TestGlyphsSurviveEveryWindowSize(t *testing.T) {
	s := newStage(t, half)
	before := s.picture("before")
	small := s.target
	s.retarget(quad, gpu.RGBA8SRGB)
	for letter := 'À'; letter < 'ž'; letter++ {
		s.Notice += string(letter)
	}
	for side := 1; side <= Side; side += Side / 32 { // more glyphs than the atlas holds
		s.target.Area = image.Pt(side, side)
		s.draw(input.Pointer{})
	}
	s.target, s.Notice = small, ""
	after := s.picture("after")
	for n, was := range before.Pix {
		if is := after.Pix[n]; max(was, is)-min(was, is) > 8 {
			t.Fatalf("byte %d was %d, and is %d", n, was, is)
		}
	}
}
