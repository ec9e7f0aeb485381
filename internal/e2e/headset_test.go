package e2e

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
)

// The geometry of the rig's headset.
const (
	monadoEyeOffset = 0.063 / 2
	monadoRight     = 42.5 * degree
	monadoUp        = 44.62 * degree
	monadoHidden    = 0.03125
)

const focusMessage = "the session is focused"

// monadoEyes are where the compositor shows each eye on the screen.
var monadoEyes = [2]image.Rectangle{image.Rect(0, 0, 480, 540), image.Rect(480, 0, 960, 540)}

// inHeadset leaves the compositor's window uncovered.
var inHeadset = []string{"--require-xr", "--mirror", "none"}

func (m machine) script(change func(*testenv.Stage)) {
	m.t.Helper()
	testenv.Script(m.t, m.getenv("XR_RIG_PORT"), change)
}

// moveHead puts the rig's headset somewhere on its stage.
func (m machine) moveHead(pose mgl32.Mat4) {
	m.t.Helper()
	m.script(func(s *testenv.Stage) { s.Head = testenv.PoseOf(pose) })
}

// killMonado ends the rig's service with no warning.
func (m machine) killMonado() {
	m.t.Helper()
	id, err := strconv.Atoi(m.getenv("XR_RIG_PID"))
	check(m.t, err)
	service, err := os.FindProcess(id)
	check(m.t, err)
	check(m.t, service.Kill())
}

// monadoEye is on the left of a head in the world at side -1, and on its right at 1.
func monadoEye(head mgl32.Mat4, side float32, picture image.Rectangle) pinhole {
	return pinhole{
		toWorld: head.Mul4(mgl32.Translate3D(side*monadoEyeOffset, 0, 0)),
		picture: picture, right: math.Tan(monadoRight), up: math.Tan(monadoUp),
	}
}

// eyesSee returns nil if both see the spot as from a head with this pose, in the given part of each.
func eyesSee(head mgl32.Mat4, screen image.Image, within image.Rectangle, slack float64) error {
	left, right := monadoEye(head, -1, monadoEyes[0]), monadoEye(head, 1, monadoEyes[1])
	return errors.Join(left.seesWithin(screen, within, slack), right.seesWithin(screen, within, slack))
}

func (p *process) untilHeadIs(head mgl32.Mat4) {
	p.t.Helper()
	p.until(func() error { return eyesSee(head, p.screen(), monadoEyes[0], 1) })
}

func TestHeadsetRunsSponzaWithoutValidationMessages(t *testing.T) {
	assets := testenv.Shared(t, "scenes")
	rigged(t).withEmptyCacheBehind(refuseToConnect).
		run("--require-xr", "--scene", "sponza", "--assets", assets, "--eye-size", "64x72", "--frames", "100", "--validate").
		succeeded().valid().said(focusMessage, "in the headset: 100 (")
}

func TestHeadsetRunsWithoutEachExtension(t *testing.T) {
	for _, c := range []struct {
		name, disabled, info string
		hidden               float64
	}{
		{"none", "", "XR_KHR_vulkan_enable2\n", monadoHidden},
		{"vulkan_enable2", "XR_KHR_vulkan_enable2", "XR_KHR_vulkan_enable\n", monadoHidden},
		{"mask and floor", "XR_KHR_visibility_mask,XR_EXT_local_floor", "STAGE", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := rigged(t).with("VRRENDER_XR_DISABLE=" + c.disabled)
			if info := m.run("info").succeeded(); !strings.Contains(info.stdout, c.info) {
				t.Errorf("want %q from %v", c.info, info)
			}
			m.run(append(untraced, "--require-xr", "--render-scale", "0.2", "--frames", "8", "--validate", "--stats", "stats.json")...).
				succeeded().valid().said("in the headset: 8 (")
			if s := m.statistics("stats.json"); s.EyeWidth != 96 || s.EyeHeight != 108 || math.Abs(s.HiddenFraction-c.hidden) > 1e-5 {
				t.Errorf("got %+v, want 96x108 with %v hidden", s, c.hidden)
			}
		})
	}
}

func TestHeadsetShowsParallaxAndFollowsTheHead(t *testing.T) {
	m := rigged(t)
	// Wherever the wearer stands, they begin at the start and face its way. Its upward look is not theirs.
	m.moveHead(placed(3, 1.5, -2, 70, 0))
	p := m.start(append(m.spotScene(0.06), "--require-xr", "--mirror", "none", "--position", "2,1,1", "--look-at", "1,3,0")...)
	start := placed(2, 1, 1, 45, 0)
	p.untilHeadIs(start)

	step := placed(0.2, 0.1, -0.15, -12, 20).Mul4(mgl32.HomogRotate3DZ(0.3))
	m.moveHead(placed(3, 1.5, -2, 70, 0).Mul4(step))
	p.untilHeadIs(start.Mul4(step))
	p.interrupt().succeeded()
}

func TestHeadsetIsAsBrightAsOffscreen(t *testing.T) {
	m := rigged(t)
	view := slices.Concat(untraced, []string{"--position", "0,1.7,4", "--look-at", "-1,1.7,0", "--eye-size", "240x270", "--mask=false", "--hints=false"})
	eye := func(x float64) string {
		return fmt.Sprintf(`{"fov": {"angleLeft": -%[1]g, "angleRight": %[1]g, "angleUp": %[2]g, "angleDown": -%[2]g},
			"pose": {"orientation": [0, 0, 0, 1], "position": [%g, 0, 0]}}`, monadoRight, monadoUp, x)
	}
	m.write("monado.json", fmt.Appendf(nil, `{"recommendedWidth": 480, "recommendedHeight": 540, "refreshRateHz": 60, "eyes": [%s, %s]}`,
		eye(-monadoEyeOffset), eye(monadoEyeOffset)))
	m.run(append(view, "--offscreen", "--headset", "monado.json", "--screenshot", "offscreen.png")...).succeeded()

	p := m.start(append(view, inHeadset...)...)
	p.untilAsBrightAs(m.picture("offscreen.png"), monadoEyes[0].Union(monadoEyes[1]))
	p.interrupt().succeeded()
}

func TestHeadsetClampsTheEyeSize(t *testing.T) {
	m := rigged(t)
	m.run(append(m.spotScene(1), "--require-xr", "--eye-size", "16000x100", "--frames", "2", "--stats", "stats.json")...).
		succeeded().said("cannot take 16000x100")
	if s := m.statistics("stats.json"); s.EyeWidth >= 16000 || s.EyeHeight != s.EyeWidth/160 {
		t.Errorf("got %dx%d, want a smaller size of the same shape", s.EyeWidth, s.EyeHeight)
	}
}

func TestInterruptLeavesTheHeadsetCleanly(t *testing.T) {
	p := rigged(t).start("--require-xr", "--eye-size", "64x72", "--validate")
	p.untilSaid(focusMessage)
	p.interrupt().succeeded().valid()
}

func TestADeadRuntimeIsAFailureWithAMessage(t *testing.T) {
	m := rigged(t)
	p := m.start(append(untraced, "--require-xr", "--eye-size", "64x72")...)
	p.untilSaid(focusMessage)
	m.killMonado()
	p.wait().exited(1).said("the OpenXR runtime stopped")
	m.run("--require-xr").exited(1).said("the OpenXR runtime is not running")
}

func TestAMissingDisplayIsOneLine(t *testing.T) {
	for flag, cause := range map[string]string{"--require-xr": "no OpenXR runtime", "--desktop": "cannot open a window"} {
		if r := bare(t).run(flag).exited(1).said(cause); strings.Count(r.stderr, "\n") != 1 {
			t.Errorf("want one line from %v", r)
		}
	}
}

func TestWithoutAVulkanExtensionTheWindowTakesOver(t *testing.T) {
	rigged(t).with("VRRENDER_XR_DISABLE=XR_KHR_vulkan_enable2, XR_KHR_vulkan_enable").run("--eye-size", "64x48", "--frames", "2").
		succeeded().said("offers no Vulkan extension", controlsMessage)
}

// liveDisplays are the arguments for each way that a frame reaches a screen.
var liveDisplays = map[string][]string{
	"headset":       {"--require-xr"},
	"window":        {"--desktop"},
	"scaled window": {"--desktop", "--render-scale", "0.5"},
}

func TestLiveFramesAllocateNothing(t *testing.T) {
	for name, mode := range liveDisplays {
		t.Run(name, func(t *testing.T) {
			m := rigged(t)
			m.run(append(append(m.spotScene(1), mode...), "--eye-size", "64x72", "--frames", "130", "--stats", "stats.json")...).succeeded()
			// The count is the whole process's, and Go's runtime makes a few of its own.
			if s := m.statistics("stats.json"); s.Frames != 130 || s.AllocsPerFrame > 0.5 {
				t.Errorf("got %+v, want 130 frames and no allocations", s)
			}
		})
	}
}

func TestLiveFramesCanBeCaptured(t *testing.T) {
	for name, mode := range liveDisplays {
		t.Run(name, func(t *testing.T) {
			m := rigged(t)
			r := m.run(append(append(m.spotScene(1), mode...), "--eye-size", "64x72", "--frames", "4", "--capture", "3")...).succeeded()
			m.tool("renderdoccmd", "convert", "-f", strings.TrimSpace(r.stdout), "-o", "capture.xml", "-c", "xml")
			if calls := string(m.read("capture.xml")); !strings.Contains(calls, "vkCmdDrawIndexedIndirect") {
				t.Error("the capture holds no drawing of the scene")
			}
		})
	}
}
