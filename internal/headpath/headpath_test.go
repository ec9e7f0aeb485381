package headpath

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"

	"vrrender/assets/headsettest"
	"vrrender/scenes"
	"vrrender/visibility"
)

const sample = `vrrender-path 1
variant "Rot \"1\"\n"
sun 135.5 -4
hide 1200000 "屋根"
frame 0 0.011111111 4500000.25 1.7 0
eye 4500000.218 1.7 0 0 0 0 1 -0.9 0.7 0.8 -0.9 0 0 -1 0.6 0 -0.8
section none
light-off 0
frame 1.5 0.02 0 0 0
eye -0.03 0 0 0 0.6 0 0.8 -0.9 0.7 0.8 -0.9 0 0 -1 0 0 -1
eye 0.03 0 0 0 0.6 0 0.8 -0.7 0.9 0.8 -0.9 0 0 -1 0 0 -1
end
`

func written(frames []Frame) string {
	text := []byte(Header)
	for _, frame := range frames {
		text = frame.Append(text)
	}
	return string(text) + Footer
}

func TestAPathReadsBackAsItWasWritten(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{sample, wide, "\ufeff" + strings.ReplaceAll(sample, "\n", " \r\n# a remark\r\n\r\n")} {
		frames, err := Read(strings.NewReader(text))
		if err != nil || written(frames) != sample {
			t.Fatalf("got %v and\n%s", err, written(frames))
		}
		if buffer := make([]byte, 0, 1000); testing.AllocsPerRun(1, func() { frames[1].Append(buffer) }) > 0 {
			t.Error("writing a frame allocates")
		}
	}
}

func TestDamageIsRefusedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, damaged, want string }{
		{"vrrender-path", "glTF", "1: this is no head's path"},
		{"path 1", "path 2", `1: the path has version "2"`},
		{`\n"`, ``, "2: variant must end with a name"},
		{"-4", "-91", "3: number 2 of sun"},
		{"1200000", "1.5", "4: number 1 of hide"},
		{"frame 0 ", "frame NaN ", "5: number 1 of frame"},
		{" 0.6 0 -0.8", "", "6: eye has 14 of its 17 numbers"},
		{"0 0 0 1 -0.9", "0 0 0 0 -0.9", "6: the eye's orientation"},
		{"1 -0.9 0.7", "1 0.9 0.7", "6: the eye's field of view is empty"},
		{"eye 45", "# 45", "7: the frame before this line has no eye"},
		{"section none", strings.Repeat("\x00", 1<<17), "7: the line is too long"},
		{"section none", "sektion none", `7: no line of a path begins with "sektion"`},
		{"light-off 0", "light-off 0 1", "8: light-off has more"},
		{"light-off 0", strings.Repeat("x", 1<<17), "8: "},
		{"frame 1.5", "# 1.5", "10: an eye must follow"},
		{"end\n", "", "12: the path is cut short"},
		{"end\n", "end\nend\n", "13: there is more"},
	} {
		if _, err := Read(strings.NewReader(strings.Replace(sample, c.old, c.damaged, 1))); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.30q for %q gives %v, want %q", c.damaged, c.old, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	hasLine := regexp.MustCompile(`^[1-9][0-9]*: `)
	f.Fuzz(func(t *testing.T, text string) {
		frames, err := Read(strings.NewReader(text))
		if err != nil {
			if !hasLine.MatchString(err.Error()) {
				t.Fatalf("%v names no line", err)
			}
			return
		}
		for _, frame := range frames {
			views := []visibility.View{{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), Ahead: visibility.Forward}}
			if frame.Place(&scenes.Scene{}, views, true); !(mgl32.Abs(views[0].Pose.Orientation.Len()-1) < 1e-3) {
				t.Fatalf("%+v gives the view %+v", frame, views[0])
			}
		}
		if again, err := Read(strings.NewReader(written(frames))); err != nil || len(again) != len(frames) {
			t.Fatalf("%d frames read back as %d: %v", len(frames), len(again), err)
		}
	})
}

func viewsOf(t *testing.T, headset string, head visibility.Pose) []visibility.View {
	eyes := headsettest.Load(t, headset).Eyes
	return []visibility.View{eyes[0].View(head), eyes[1].View(head)}
}

func TestViewsComeBackInAnyDisplayAndAnyOrigin(t *testing.T) {
	head, elsewhere := visibility.Facing(mgl32.Vec3{1, 2, 3}, 1, 0.3), visibility.Facing(mgl32.Vec3{7, 0, 0}, -2, -0.5)
	scene, seen := &scenes.Scene{Origin: mgl64.Vec3{4e6, 0, 0}}, viewsOf(t, "canted", head)
	var frame Frame
	if frame.See(scene, seen); frame.Head != (mgl64.Vec3{4e6 + 1, 2, 3}) {
		t.Errorf("the head is at %v in the file", frame.Head)
	}
	offscreen := viewsOf(t, "quest3", elsewhere)
	frame.Place(scene, offscreen, false)
	for n := range seen {
		if offscreen[n].Mask = seen[n].Mask; !reflect.DeepEqual(offscreen[n], seen[n]) {
			t.Errorf("offscreen, eye %d is %+v, want %+v", n, offscreen[n].Pose, seen[n].Pose)
		}
	}
	near := func(what string, got, want visibility.View) {
		t.Helper()
		if got.FOV != want.FOV || got.Gaze.Sub(want.Gaze).Len() > 1e-4 || got.Pose.Apply(mgl32.Vec3{1, 2, 3}).Sub(want.Pose.Apply(mgl32.Vec3{1, 2, 3})).Len() > 1e-4 {
			t.Errorf("%s has %+v and %v, want %+v and %v", what, got.Pose, got.Gaze, want.Pose, want.Gaze)
		}
	}
	worn, want := viewsOf(t, "quest3", elsewhere), viewsOf(t, "quest3", head)
	frame.Place(scene, worn, true)
	want[1].Pose.Position = seen[1].Pose.Position
	near("another headset", worn[1], want[1])

	camera := visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0)}
	window := []visibility.View{camera.View(elsewhere)}
	frame.Place(scene, window, true)
	near("a window", window[0], camera.View(head))

	frame.See(scene, window)
	stereo := viewsOf(t, "canted", elsewhere)
	frame.Place(scene, stereo, false)
	near("a window's path in stereo", stereo[1], seen[1])
}
