package lettering

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/typeset"
	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

var (
	eye  = visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), FOV: visibility.FOV{Left: -0.7, Right: 0.7, Up: 0.7, Down: -0.7}}
	worn = slices.Repeat([]visibility.View{eye.View(eye.Pose)}, 2)
)

func set(t *Typesetter, text string, at mgl32.Vec3) []shaders.Mark {
	return t.Set([]scenes.Label{{Text: text, At: at}}, nil, worn, 1000)
}

func TestALabelFacesTheHeadAndKeepsItsSizeToTheEye(t *testing.T) {
	var typesetter Typesetter
	near := set(&typesetter, "2.40 m", visibility.Forward)[0]
	for _, at := range []mgl32.Vec3{{3, 1, -20}, {0, -0.5, 0}, {0.1, -0.3, -0.1}} {
		got := set(&typesetter, "2.40 m", at)[0]
		across := got.To.Sub(got.From)
		if share := across.Len() / at.Len() / near.To.Sub(near.From).Len(); !(mgl32.Abs(share-1) < 1e-3) {
			t.Errorf("at %v it looks %v times as wide", at, share)
		}
		if facing := across.Cross(got.UpAtFrom).Normalize().Dot(at.Normalize()); !(facing < -0.999) {
			t.Errorf("at %v the cosine from its front to the line of sight is %v, want -1", at, facing)
		}
	}
}

func TestALabelSlidesIntoBothEyesButStaysOverItsPlace(t *testing.T) {
	var typesetter Typesetter
	head := visibility.Facing(mgl32.Vec3{3, 1, 2}, 2, -0.4)
	var views []visibility.View
	for _, x := range []float32{-0.032, 0.032} {
		views = append(views, visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{x, 0, 0}, 0, 0), FOV: eye.FOV}.View(head))
	}
	for _, outward := range []float32{-1, 1} {
		for across, want := range map[float32]struct{ seen, slid bool }{0.05: {true, false}, 0.2: {true, true}, 0.25: {true, true}, 0.5: {false, true}} {
			at := head.Apply(mgl32.Vec3{outward * across, 0, -0.4})
			plate := typesetter.Set([]scenes.Label{{Text: "B or Menu\tTools, scene", At: at, Pivot: mgl32.Vec2{-outward, 0}}}, nil, views, 1000)[0]
			seen := true
			for _, view := range views {
				for _, end := range []mgl32.Vec3{plate.From, plate.To} {
					seen = seen && mgl32.Abs(mgl32.TransformCoordinate(end, view.WorldToClip()).X()) < 1
				}
			}
			width := plate.To.Sub(plate.From)
			pivot := 2*at.Sub(plate.From).Dot(width)/width.LenSqr() - 1
			if slid := pivot*outward > -0.9; seen != want.seen || slid != want.slid || mgl32.Abs(pivot) > 1 {
				t.Errorf("%v m across, its place is at %v of it and seen whole is %v, want %+v", outward*across, pivot, seen, want)
			}
		}
	}
}

func TestAnyTextIsSetWithinBounds(t *testing.T) {
	var typesetter Typesetter
	var many strings.Builder
	for character := range rune(0x500) { // more than the atlas holds
		if typeset.Plain(string(character)) {
			many.WriteRune(character)
		}
	}
	for _, text := range []string{"\x00\x1b[31m\xff%s\u202e", "\t\n\t\t\n", many.String(), strings.Repeat("long ", MostMarks)} {
		if marks := set(&typesetter, text, visibility.Forward); len(marks) == 0 || len(marks) > MostMarks {
			t.Errorf("%.20q makes %d quads", text, len(marks))
		}
	}
	if set(&typesetter, many.String(), visibility.Forward); !typesetter.Atlas.full {
		t.Fatal("the atlas is not full")
	}
	if marks := set(&typesetter, "Küche Дом", visibility.Forward); len(marks) != 1+8 {
		t.Errorf("after the atlas was full, a plate and eight letters make %d quads", len(marks))
	}
}

func TestSettingKnownTextAllocatesNothing(t *testing.T) {
	var typesetter Typesetter
	labels, lines := []scenes.Label{{Text: "Tab\tpanel\nEsc\tquit", At: visibility.Forward}}, []scenes.Line{{From: mgl32.Vec3{1, 0, 1}, To: visibility.Forward}}
	if n := testing.AllocsPerRun(5, func() { typesetter.Set(labels, lines, worn, 1000) }); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestOtherScriptsAreSetAsTheirWholePicture(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const text = "غرفة المعيشة 2"
	var typesetter Typesetter
	for picture, _ := typesetter.shape(text); picture == nil; picture, _ = typesetter.shape(text) {
		time.Sleep(time.Millisecond)
	}
	want, _ := typesetter.shape(text)
	var got, wanted int
	for _, mark := range set(&typesetter, text, visibility.Forward)[1:] {
		area := mark.Area.Mul(AtlasSide)
		for y := int(area[3]); y < int(area[1]); y++ {
			for _, texel := range typesetter.Atlas.Texels()[y*AtlasSide:][int(area[0]):int(area[2])] {
				got += int(texel)
			}
		}
	}
	for _, texel := range want.Pix {
		wanted += int(texel)
	}
	if got != wanted || got == 0 {
		t.Errorf("the quads show %d of ink, want %d", got, wanted)
	}
	labels := []scenes.Label{{Text: text, At: visibility.Forward}}
	if n := testing.AllocsPerRun(5, func() { typesetter.Set(labels, nil, worn, 1000) }); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
