package settings

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/spf13/pflag"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/viewer/motion"
	"vrrender/passes"
	"vrrender/renderer"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.toml")
	must(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func content(t *testing.T, path string) string {
	t.Helper()
	bytes, err := os.ReadFile(path)
	must(t, err)
	return string(bytes)
}

func loaded(t *testing.T, path string) (*File, *Layers) {
	t.Helper()
	f, err := Load(path)
	must(t, err)
	l := NewLayers()
	f.Apply(&l)
	return f, &l
}

// chosen is l after the panel has made it so.
func chosen(l *Layers, s Settings) *Layers {
	l.Edit(PanelLayer, func(edited *Settings) { *edited = s })
	return l
}

func set(t *testing.T, l *Layers, layer Layer, key, text string) {
	t.Helper()
	fields := l.FieldsIn(layer)
	must(t, fields[slices.IndexFunc(fields, func(f Field) bool { return f.Key == key })].Set(text))
}

func TestVersion1IsReadAndWritten(t *testing.T) {
	want := Settings{
		Render: renderer.Settings{
			Culling: passes.CullFrustum, Foveation: foveation.High, Exposure: renderer.Exposure{Fixed: true, EV: 12.5},
			GI: true, Reflections: true, LampShadows: true, // the file is older than these, so they keep their defaults
			CompressTextures: true, Insets: true, LOD: true,
		},
		Scale: Scale{Auto: true, Factor: 1}, Mirror: display.BothEyes, Floor: true,
		Motion:  motion.Options{Speed: 3, Turning: motion.Smooth, SnapAngle: 45, TurnSpeed: 120, Vignette: 0.25, WorldScale: 0.5, Fly: true, Seated: true, LeftHanded: true, Hints: true},
		Headset: display.Preferences{RefreshRate: 120, Performance: display.SustainedHigh},
	}
	fixture := content(t, "testdata/version1.toml")
	for _, text := range []string{fixture, byteOrderMark + strings.ReplaceAll(fixture, "\n", "\r\n")} {
		f, got := loaded(t, written(t, text))
		if got.Settings != want || f.Warnings != nil {
			t.Errorf("read %+v with warnings %q, want %+v", got, f.Warnings, want)
		}
		must(t, f.Save(chosen(got, Defaults())))
		if _, got := loaded(t, f.Path); got.Settings != Defaults() {
			t.Errorf("the defaults came back as %+v", got)
		}
		must(t, f.Save(chosen(got, want)))
		if got := content(t, f.Path); got != text {
			t.Errorf("saved %q, want %q", got, text)
		}
	}
}

func TestSavingKeepsTheRestOfTheFile(t *testing.T) {
	s := Defaults()
	s.Render.Bloom, s.Render.Show, s.ForceMono = false, passes.Depth, true
	for _, c := range []struct{ before, after string }{
		{"", "version = 1\nbloom = false\nspeed = 1.5\n"},
		{"# mine", "# mine\nversion = 1\nbloom = false\nspeed = 1.5\n"},
		{"'bloom'  =  true # glow\r\nspeed = 9", "'bloom'  =  false # glow\r\nspeed = 1.5\r\nversion = 1\r\n"},
		{"[other]\nbloom = 3\n", "version = 1\nbloom = false\nspeed = 1.5\n[other]\nbloom = 3\n"},
		{"a.b = [\n1,\n] # c\n\n[[d]]\n", "a.b = [\n1,\n] # c\nversion = 1\nbloom = false\nspeed = 1.5\n\n[[d]]\n"},
	} {
		f, l := loaded(t, written(t, "speed = 2"))
		must(t, os.WriteFile(f.Path, []byte(c.before), 0o666)) // edited while the program runs
		must(t, f.Save(chosen(l, s)))
		if got := content(t, f.Path); got != c.after {
			t.Errorf("%q became %q, want %q", c.before, got, c.after)
		}
	}
}

func TestLaterLayersWinInAnyOrderAndOnlyThePanelsIsSaved(t *testing.T) {
	f, _ := loaded(t, written(t, "version = 1\nspeed = 2\nsnap-angle = 20\n"))
	l := NewLayers()
	set(t, &l, FlagLayer, "speed", "3")
	set(t, &l, FlagLayer, "turn-speed", "30")
	set(t, &l, PanelLayer, "turn-speed", "40")
	f.Apply(&l)
	l.Edit(FittedLayer, func(s *Settings) { s.Motion = motion.Options{Speed: 1, SnapAngle: 1, TurnSpeed: 1, WorldScale: 5} })
	if want := (motion.Options{Speed: 3, SnapAngle: 20, TurnSpeed: 40, WorldScale: 5}); l.Motion != want {
		t.Errorf("got %+v, want %+v", l.Motion, want)
	}
	must(t, f.Save(&l))
	if got := content(t, f.Path); got != "version = 1\nspeed = 2\nsnap-angle = 20\nturn-speed = 40\n" {
		t.Errorf("saved %q", got)
	}
	const edited = "version = 1\nturn-speed = 50\n"
	must(t, os.WriteFile(f.Path, []byte(edited), 0o666))
	if must(t, f.Save(&l)); content(t, f.Path) != edited {
		t.Errorf("saving again, with nothing new, made it %q", content(t, f.Path))
	}
}

func TestAChoiceOfTheDefaultIsSavedAndOutranksWhatIsFitted(t *testing.T) {
	_, unusual := loaded(t, "testdata/version1.toml")
	fit := func(l *Layers) { l.Edit(FittedLayer, func(s *Settings) { *s = unusual.Settings }) }
	f, l := loaded(t, written(t, ""))
	fit(l)
	must(t, f.Save(chosen(l, Defaults())))
	_, next := loaded(t, f.Path)
	if fit(next); next.Settings != Defaults() {
		t.Errorf("the next run has %+v from %q, want the defaults", next.Settings, content(t, f.Path))
	}
}

func TestAnUndoneChoiceIsNotSaved(t *testing.T) {
	f, l := loaded(t, written(t, ""))
	set(t, l, FlagLayer, "render-scale", "0.5")
	proven := *l
	set(t, l, PanelLayer, "render-scale", "4")
	set(t, l, PanelLayer, "seated", "true")
	l.UndoDrawing(proven)
	if must(t, f.Save(l)); l.Scale.Factor != 0.5 || content(t, f.Path) != "version = 1\nseated = true\n" {
		t.Errorf("the scale is %v, and the file %q", l.Scale, content(t, f.Path))
	}
}

func TestUTF16LoadsAndSavesWhole(t *testing.T) {
	const text = byteOrderMark + "# Zoë's 🥽\r\nversion = 1\r\nseated = true\r\n"
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		encoded, err := binary.Append(nil, order, utf16.Encode([]rune(text)))
		must(t, err)
		f, l := loaded(t, written(t, string(encoded)))
		set(t, l, PanelLayer, "fly", "true")
		if must(t, f.Save(l)); !l.Motion.Seated || content(t, f.Path) != text+"fly = true\r\n" {
			t.Errorf("%v gave %+v, and was saved as %q", order, l.Motion, content(t, f.Path))
		}
	}
}

func TestABrokenFileIsReportedAndLeftAlone(t *testing.T) {
	for line, cause := range map[string]string{
		"bloom = ": "", "aa = taa": "", "fly = false": "already", "version = 2": "newer",
		"speed = 0": "from 0.1 to 100000", "speed = nan": "from 0.1 to 100000", "speed = [1]": "from 0.1 to 100000", "[speed]": "from 0.1 to 100000",
		`foveation = "max"`: "off, low, medium, high", `mask = "maybe"`: "true or false", "render-scale = 5": "up to 4, such as 0.8, or auto",
	} {
		text := "fly = true\n\n" + line + "\n"
		path := written(t, text)
		f, err := Load(path)
		if message := fmt.Sprint(err); !strings.Contains(message, path+", line 3: ") || !strings.Contains(message, cause) {
			t.Errorf("%s: got %v", line, err)
		}
		l := NewLayers()
		if f.Apply(&l); l != NewLayers() || f.Save(&l) == nil || content(t, path) != text {
			t.Errorf("%s: the file was used or overwritten", line)
		}
	}
}

func TestKeysWithNoEffectAreWarnedOfOnce(t *testing.T) {
	f, s := loaded(t, written(t, "blom = false\nshow = 'depth'\n[x.a]\nfly = true\n[x.b]\n"))
	all := strings.Join(f.Warnings, "\n")
	if *s != NewLayers() || len(f.Warnings) != 3 || !strings.Contains(all, `line 1: "blom"`) || !strings.Contains(all, `line 3: "x"`) {
		t.Errorf("got %+v, with warnings:\n%s", s, all)
	}
}

func TestOnlyTheDefaultFileMayBeMissing(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	path, err := DefaultPath()
	must(t, err)
	if _, err := Load(path + "2"); err == nil {
		t.Error("a missing file that was named is no error")
	}
	f, s := loaded(t, path)
	must(t, f.Save(s))
	if got := content(t, path); got != "version = 1\n" {
		t.Errorf("saved %q", got)
	}
}

func TestSavingFollowsALink(t *testing.T) {
	behind, link := written(t, ""), filepath.Join(t.TempDir(), "link.toml")
	must(t, os.Symlink(behind, link))
	f, s := loaded(t, link)
	must(t, f.Save(s))
	if content(t, behind) == "" {
		t.Error("the file behind the link is unchanged")
	}
}

func TestFieldsAreFlagsThatTakeWhatThePanelOffers(t *testing.T) {
	for _, field := range new(Defaults()).Fields() {
		var flag pflag.Value = &field
		texts := append([]string{flag.String()}, field.Choices...)
		if s := field.Slider; s != nil {
			texts = append(texts, formatNumber(s.Min), formatNumber(s.Max))
		}
		for _, text := range texts {
			must(t, flag.Set(" "+strings.ToUpper(text)))
			if flag.Set("") == nil || flag.String() != text {
				t.Errorf("%s is %q, want %q", field.Key, flag, text)
			}
		}
	}
}

func TestTheManualListsEveryKeyWithItsDefault(t *testing.T) {
	manual := content(t, "../../docs/settings.md")
	for _, field := range new(Defaults()).Fields() {
		if row := fmt.Sprintf("| `%s` | `%s` |", field.Key, literal(field)); !strings.Contains(manual, row) {
			t.Errorf("docs/settings.md lacks %s", row)
		}
	}
}
