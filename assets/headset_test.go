package assets

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
	"vrrender/visibility"
)

const fixturePath = "testdata/headset.json"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantMention(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q does not mention %q", text, phrase)
		}
	}
}

func wantFailure(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one that mentions %q", phrases)
	}
	wantMention(t, err.Error(), phrases...)
}

// loadEdited loads the fixture with its first match of old replaced.
func loadEdited(t *testing.T, old, replacement string) (*Headset, error) {
	t.Helper()
	fixture := string(must(os.ReadFile(fixturePath)))
	wantMention(t, fixture, old)
	return LoadHeadset(writeFile(t, filepath.Join(t.TempDir(), "edited.json"), strings.Replace(fixture, old, replacement, 1)))
}

func fixtureHeadset() *Headset {
	return &Headset{
		Name: "Made-up headset", Width: 640, Height: 480, RefreshRate: 89.5, ApproximateMask: true,
		Eyes: [2]visibility.Eye{{
			FOV: visibility.FOV{Left: -0.9, Right: 0.7, Up: 0.6, Down: -0.8},
			Pose: visibility.Pose{
				Orientation: mgl32.Vec4{0, 0.28, 0, 0.96}.Normalize().Quat(),
				Position:    mgl32.Vec3{-0.03, 0.001, 0.002},
			},
			Mask: &visibility.Mask{Vertices: []mgl32.Vec2{{-2, 1}, {-0.5, 1}, {-2, -0.25}}, Indices: []uint32{0, 1, 2}},
		}, {
			FOV:  visibility.FOV{Left: -0.71, Right: 0.91, Up: 0.61, Down: -0.81},
			Pose: visibility.Pose{Orientation: mgl32.QuatIdent(), Position: mgl32.Vec3{0.03, 0, 0}},
		}},
	}
}

func TestGoodProfiles(t *testing.T) {
	const mesh = `{"vertices": [[-2, 1], [-0.5, 1], [-2, -0.25]], "indices": [0, 1, 2]}`
	same := func(*Headset) {}
	noMask := func(h *Headset) { h.Eyes[0].Mask, h.ApproximateMask = nil, false }
	for name, test := range map[string]struct {
		old, replacement string
		effect           func(*Headset)
	}{
		"as it is":           {"", "", same},
		"byte-order mark":    {"", "\uFEFF", same},
		"size with a point":  {"640", "640.0", same},
		"misleading label":   {`"left"`, `"right"`, same},
		"long quaternion":    {"[0, 0, 0, 1]", "[0, 0, 0, 2]", same},
		"null mesh":          {mesh, "null", noMask},
		"empty mesh":         {mesh, `{"vertices": [], "indices": []}`, noMask},
		"no triangles":       {"[0, 1, 2]", "[]", noMask},
		"the device's masks": {"synthetic", "captured", func(h *Headset) { h.ApproximateMask = false }},
		"origin in prose":    {"synthetic", " Synthetic outline.", same},
		"no name":            {`"name": "Made-up headset",`, "", func(h *Headset) { h.Name = "edited.json" }},
	} {
		t.Run(name, func(t *testing.T) {
			want := fixtureHeadset()
			test.effect(want)
			if got, err := loadEdited(t, test.old, test.replacement); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v\nwant %+v", got, err, want)
			}
		})
	}
}

func TestExchangedEyesStayExchanged(t *testing.T) {
	var file headsetJSON
	if err := json.Unmarshal(must(os.ReadFile(fixturePath)), &file); err != nil {
		t.Fatal(err)
	}
	slices.Reverse(file.Eyes)
	want := fixtureHeadset()
	slices.Reverse(want.Eyes[:])
	if got, err := parseHeadset(must(json.Marshal(file))); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestBadProfiles(t *testing.T) {
	for _, test := range []struct{ old, replacement, want string }{
		{`"recommendedWidth"`, `"width"`, "recommendedWidth is missing"},
		{`"refreshRateHz"`, `"rate"`, "refreshRateHz is missing"},
		{`"angleUp": 0.61,`, ``, "eyes[1].fov.angleUp is missing"},
		{`"pose"`, `"place"`, "eyes[0].pose.orientation is missing"},
		{`"indices"`, `"faces"`, "eyes[0].hiddenMesh.indices is missing"},
		{`"vertices"`, `"points"`, "eyes[0].hiddenMesh.vertices is missing"},
		{`"eyes"`, `"views"`, "eyes must list 2 eyes, not 0"},
		{`"eyes": [`, `"eyes": [{},`, "eyes must list 2 eyes, not 3"},
		{`640`, `0`, "recommendedWidth is 0, but must be from 1 to 16384"},
		{`480`, `100000`, "recommendedHeight is 100000"},
		{`480`, `480.5`, "recommendedHeight is 480.5, but must be a whole number"},
		{`480`, `"480"`, "line 4: recommendedHeight: found string where a number belongs"},
		{`480,`, `480`, "line 5: not JSON"},
		{`89.5`, `0`, "refreshRateHz is 0"},
		{`-0.9`, `-52`, "eyes[0].fov.angleLeft is -52, but must be from -1.56 to 1.56 (radians, not degrees)"},
		{`-0.9`, `0.7`, "eyes[0].fov is empty: angleLeft"},
		{`-0.81`, `0.81`, "eyes[1].fov is empty: angleDown"},
		{`[0, 0, 0, 1]`, `[0, 0, 0, 0]`, "eyes[1].pose.orientation is a zero quaternion"},
		{`[0, 0, 0, 1]`, `[0, 0, 0]`, "eyes[1].pose.orientation must hold 4 numbers, not 3"},
		{`-0.03`, `-30`, "eyes[0].pose.position[0] is -30"},
		{`[-0.5, 1]`, `[-0.5, 1, -1]`, "hiddenMesh.vertices[1] must hold 2 numbers, not 3"},
		{`[-0.5, 1]`, `[-0.5, null]`, "hiddenMesh.vertices[1][1] is missing"},
		{`[-0.5, 1]`, `[1e39, 1]`, "hiddenMesh.vertices[1][0] is 1e+39"},
		{`[0, 1, 2]`, `[0, 1]`, "hiddenMesh.indices must hold three numbers for each triangle"},
		{`[0, 1, 2]`, `[0, 1, 3]`, "hiddenMesh.indices[2] is 3, but must be from 0 to 2"},
		{`[0, 1, 2]`, `[0, -1, 2]`, "hiddenMesh.indices[1] is -1"},
		{`[0, 1, 2]`, `[` + strings.Repeat("0,1,2,", maxMaskTriangles) + `0,1,2]`, "holds 10001 triangles"},
	} {
		t.Run(test.want, func(t *testing.T) {
			_, err := loadEdited(t, test.old, test.replacement)
			wantFailure(t, err, "edited.json", test.want)
		})
	}
}

func TestUnknownHeadsetListsTheBuiltIns(t *testing.T) {
	_, err := LoadHeadset("quest9")
	wantFailure(t, err, "quest9", "canted, index, quest3")
}

func TestBuiltInsAgreeWithTheRecordings(t *testing.T) {
	for name, recording := range map[string]string{"quest3": "quest3", "index": "index", "canted": "pimax-5k-plus"} {
		got, want := must(LoadHeadset(name)), must(LoadHeadset(testenv.Shared(t, "headsets", recording+".json")))
		if got.Width != want.Width || got.Height != want.Height || got.RefreshRate != want.RefreshRate {
			t.Errorf("%s: got %+v, want the size and rate of %+v", name, got, want)
		}
		figures := func(eye visibility.Eye) []float32 {
			fov, pose := eye.FOV, eye.Pose
			hidden := float32(eye.Mask.HiddenFraction(fov))
			return slices.Concat([]float32{fov.Left, fov.Right, fov.Up, fov.Down, hidden}, pose.Position[:], pose.Orientation.V[:])
		}
		for i := range got.Eyes {
			got, want := figures(got.Eyes[i]), figures(want.Eyes[i])
			if !slices.EqualFunc(got, want, func(a, b float32) bool { return mgl32.Abs(a-b) < 0.001 }) {
				t.Errorf("%s, eye %d: got %v, want %v", name, i, got, want)
			}
		}
	}
}

func TestBuiltInMasksHideTheirShare(t *testing.T) {
	for name, profile := range builtIns {
		headset := must(LoadHeadset(name))
		if !headset.ApproximateMask {
			t.Errorf("%s passes its mask off as the device's", name)
		}
		for _, eye := range headset.Eyes {
			if got := eye.Mask.HiddenFraction(eye.FOV); math.Abs(got-profile.hiddenShare) > 1e-4 {
				t.Errorf("%s hides %v, want %v", name, got, profile.hiddenShare)
			}
		}
	}
}

func FuzzHeadset(f *testing.F) {
	f.Add(must(os.ReadFile(fixturePath)))
	f.Fuzz(func(t *testing.T, data []byte) {
		headset, err := parseHeadset(data)
		if err != nil {
			return
		}
		for _, eye := range headset.Eyes {
			for _, value := range eye.View(eye.Pose).WorldToClip() {
				if !(mgl32.Abs(value) < math.MaxFloat32) {
					t.Fatalf("%+v has no finite projection", eye)
				}
			}
			if hidden := eye.Mask.HiddenFraction(eye.FOV); !(hidden >= 0 && hidden <= 1) {
				t.Fatalf("%+v hides a share of %v", eye, hidden)
			}
		}
	})
}
