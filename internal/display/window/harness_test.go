package window

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"vrrender/internal/gpu"
)

func TestMain(m *testing.M) { Main(func() { m.Run() }) }

// patience is how long a test waits for what should come at once.
const patience = time.Minute

var (
	black = color.RGBA{A: 255}
	// These are far from their own linear values, so a missed or doubled encoding shows.
	rust  = color.RGBA{200, 90, 40, 255}
	teal  = color.RGBA{30, 140, 160, 255}
	olive = color.RGBA{120, 130, 50, 255}
)

// desk is the screen, mouse and keyboard. With no window manager, a window stays in the corner.
type desk struct {
	*testing.T
	// frame keeps the window going while the test waits.
	frame func()
}

// validated returns options under which any validation error fails the test.
func validated(t *testing.T) gpu.Options {
	validation := &gpu.Validation{Log: t.Output()}
	t.Cleanup(func() {
		if n := validation.Errors(); n > 0 {
			t.Errorf("%d validation errors", n)
		}
	})
	return gpu.Options{Validation: validation}
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) tool(name string, arguments ...string) {
	d.Helper()
	output, err := exec.CommandContext(d.Context(), name, arguments...).CombinedOutput()
	if err != nil {
		d.Fatalf("%s %v: %v\n%s", name, arguments, err, output)
	}
}

// do has xdotool act on the window, which a command may call %1.
func (d *desk) do(commands string) {
	d.Helper()
	d.tool("xdotool", append([]string{"search", "--name", "^vrrender$"}, strings.Fields(commands)...)...)
}

// act sends real mouse and key events.
func (d *desk) act(commands string) {
	d.Helper()
	d.tool("xdotool", strings.Fields(commands)...)
}

func (d *desk) resize(size image.Point) {
	d.Helper()
	d.do("windowsize %1 " + strconv.Itoa(size.X) + " " + strconv.Itoa(size.Y))
}

func (d *desk) screen() image.Image {
	d.Helper()
	path := filepath.Join(d.TempDir(), "screen.png")
	d.tool("../../../scripts/xr-rig", "shot", path)
	file, err := os.Open(path)
	d.must(err)
	defer file.Close()
	screen, err := png.Decode(file)
	d.must(err)
	return screen
}

// until runs frames until a check passes.
func (d *desk) until(check func() error) {
	d.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		d.frame()
		if err := check(); err == nil {
			return
		} else if time.Now().After(deadline) {
			d.Fatal(err)
		}
	}
}

func (d *desk) untilTrue(what string, holds func() bool) {
	d.Helper()
	d.until(func() error {
		if !holds() {
			return fmt.Errorf("waited in vain until %s", what)
		}
		return nil
	})
}

// patch is a part of the screen in one colour.
type patch struct {
	area   image.Rectangle
	colour color.RGBA
}

func (p patch) on(screen image.Image) error {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		for x := p.area.Min.X; x < p.area.Max.X; x++ {
			got := color.RGBAModel.Convert(screen.At(x, y)).(color.RGBA)
			if !near(got.R, p.colour.R) || !near(got.G, p.colour.G) || !near(got.B, p.colour.B) {
				return fmt.Errorf("the screen at %d,%d is %v, want %v", x, y, got, p.colour)
			}
		}
	}
	return nil
}

func (d *desk) untilShown(patches ...patch) {
	d.Helper()
	d.until(func() error {
		for range 4 {
			d.frame()
			time.Sleep(5 * time.Millisecond)
		}
		screen := d.screen()
		for _, p := range patches {
			if err := p.on(screen); err != nil {
				return err
			}
		}
		return nil
	})
}
