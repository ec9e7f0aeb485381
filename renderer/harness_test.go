package renderer

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/capture"
	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/gpu/gputest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

const period = time.Second / 90

var (
	device *gpu.Device
	origin = visibility.Facing(mgl32.Vec3{}, 0, 0)
)

func TestMain(m *testing.M) { gputest.Main(m, &device) }

// stage is a renderer with an image to draw into. Any validation error fails its test.
type stage struct {
	*Renderer
	t      testing.TB
	target gpu.Target
}

func newStage(t testing.TB, scene *scenes.Scene, settings Settings, size image.Point) *stage {
	t.Helper()
	before := gputest.Validation.Errors()
	r, err := New(t.Context(), device, scene, settings, &Recorder{})
	must(t, err)
	scope := device.NewScope()
	s := &stage{Renderer: r, t: t}
	s.target.Image = scope.Image(gpu.ImageSpec{
		Name: "test target", Size: size, Layers: 2, Format: gpu.RGBA8SRGB, Usage: gpu.ColourAttachment,
	})
	t.Cleanup(func() {
		r.Close()
		scope.Release()
		if found := gputest.Validation.Errors() - before; found > 0 {
			t.Errorf("validation found %d errors", found)
		}
	})
	must(t, scope.Err())
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// direct is the settings in which a pixel owes nothing to its neighbours or to earlier frames.
func direct() Settings {
	settings := Defaults()
	settings.AmbientOcclusion, settings.Bloom, settings.AntiAliasing = false, false, NoAntiAliasing
	settings.GI, settings.Reflections, settings.LampShadows = false, false, false
	settings.Insets, settings.LOD, settings.Exposure = false, false, Exposure{Fixed: true}
	return settings
}

// showing is those settings at full rate, with a chosen view.
func showing(show passes.Show) Settings {
	settings := direct()
	settings.Foveation, settings.Show = foveation.Off, show
	return settings
}

func viewsOf(headset *assets.Headset, head visibility.Pose) []visibility.View {
	return []visibility.View{headset.Eyes[0].View(head), headset.Eyes[1].View(head)}
}

// restart is as a new stage with other settings.
func (s *stage) restart(settings Settings) {
	s.Configure(settings)
	s.Restart()
}

func (s *stage) draw(views []visibility.View) {
	s.t.Helper()
	must(s.t, s.Render(views, s.target, period))
}

// picture draws one frame and returns it.
func (s *stage) picture(views []visibility.View) []*image.NRGBA {
	s.t.Helper()
	s.draw(views)
	eyes, err := s.Screenshot()
	must(s.t, err)
	return eyes
}

func (s *stage) statistics() Statistics {
	s.t.Helper()
	statistics, err := s.Statistics()
	must(s.t, err)
	return statistics
}

func (s *stage) pass(name string) PassStatistics {
	s.t.Helper()
	for _, pass := range s.statistics().Passes {
		if pass.Name == name {
			return pass
		}
	}
	s.t.Fatalf("there is no pass %q", name)
	return PassStatistics{}
}

// requireSame fails unless the pictures agree wherever chosen says, and keeps them if so.
func requireSame(t testing.TB, got, want []*image.NRGBA, chosen func(eye, x, y int) bool) {
	t.Helper()
	for eye := range got {
		for y := range got[eye].Rect.Dy() {
			for x := range got[eye].Rect.Dx() {
				if g, w := got[eye].NRGBAAt(x, y), want[eye].NRGBAAt(x, y); g != w && chosen(eye, x, y) {
					t.Fatalf("eye %d at %d,%d is %v, want %v; see %s", eye, x, y, g, w, keep(t, append(got, want...)))
				}
			}
		}
	}
}

func everywhere(_, _, _ int) bool { return true }

// keep saves pictures side by side, where they outlive the test.
func keep(t testing.TB, pictures []*image.NRGBA) string {
	path := filepath.Join(os.TempDir(), "vrrender-"+strings.ReplaceAll(t.Name(), "/", "-")+".png")
	must(t, capture.SaveEyes(path, pictures))
	return path
}

// project works out where a point lands from the angles alone, without the renderer's matrices.
func project(view visibility.View, size image.Point, point mgl32.Vec3) mgl32.Vec2 {
	p := view.Pose.Inverse().Apply(point)
	left, right, up, down := view.FOV.Tangents()
	return mgl32.Vec2{
		(p.X()/-p.Z() - left) / (right - left) * float32(size.X),
		(up - p.Y()/-p.Z()) / (up - down) * float32(size.Y),
	}
}

// rayThrough is the unit direction, in the world, through a pixel's centre.
func rayThrough(view visibility.View, size image.Point, x, y int) mgl32.Vec3 {
	left, right, up, down := view.FOV.Tangents()
	u, v := (float32(x)+0.5)/float32(size.X), (float32(y)+0.5)/float32(size.Y)
	return view.Pose.Orientation.Rotate(mgl32.Vec3{left + u*(right-left), up + v*(down-up), -1}.Normalize())
}

// centroid is the middle of the pixels of one colour, and their number.
func centroid(picture *image.NRGBA, colour color.NRGBA) (middle mgl32.Vec2, count int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.NRGBAAt(x, y) == colour {
				middle = middle.Add(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5})
				count++
			}
		}
	}
	return middle.Mul(1 / float32(max(count, 1))), count
}

func srgb(linear float64) uint8 {
	if linear <= 0.0031308 {
		return uint8(255*12.92*linear + 0.5)
	}
	return uint8(255*(1.055*math.Pow(linear, 1/2.4)-0.055) + 0.5)
}
