package e2e

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const leftStuck = "leaving after 4s"

// impatient gives an interrupted program the time that a user's has.
func (m machine) impatient() machine { return m.with("VRRENDER_EXIT_TIME=") }

func (m machine) monado() string { return m.getenv("XR_RIG_PID") }

// xServer is Monado's sibling.
func (m machine) xServer() string {
	m.t.Helper()
	stat := func(id string) []string { return strings.Fields(string(m.read("/proc/" + id + "/stat"))) }
	rig := stat(m.monado())[3]
	children := strings.Fields(string(m.read("/proc/" + rig + "/task/" + rig + "/children")))
	return children[slices.IndexFunc(children, func(id string) bool { return stat(id)[1] == "(Xvfb)" })]
}

// freeze stops one of the rig's servers until the test ends.
func (m machine) freeze(server string) {
	m.t.Helper()
	id, err := strconv.Atoi(server)
	check(m.t, err)
	check(m.t, syscall.Kill(id, syscall.SIGSTOP))
	m.t.Cleanup(func() { check(m.t, syscall.Kill(id, syscall.SIGCONT)) })
}

func TestOneInterruptEndsARunWhoseServerIsFrozen(t *testing.T) {
	for name, c := range map[string]struct {
		mode   string
		server func(machine) string
	}{
		"runtime": {"--require-xr", machine.monado}, "mirror": {"--require-xr", machine.xServer}, "window": {"--desktop", machine.xServer},
	} {
		t.Run(name, func(t *testing.T) {
			m := rigged(t).impatient()
			p := m.start(append(m.spotScene(1), c.mode, "--eye-size", "64x72", "--diagnostics", "--screenshot", "eyes.png", "--stats", "stats.json")...)
			p.untilSaid("pictures: ")
			m.freeze(c.server(m))
			r := p.interrupt()
			if m.statistics("stats.json").Frames == 0 {
				t.Errorf("want the frames so far from %v", r)
			}
			// Where it froze is chance: internal/app's tests choose the call. One that holds the GPU's queue leaves no way to the picture.
			if r.status != 0 {
				r.exited(1).said(leftStuck, "outputs may be missing")
			} else if findSpot(m.picture("eyes.png"), m.picture("eyes.png").Bounds()).pixels == 0 {
				t.Errorf("want the scene in the picture from %v", r)
			}
		})
	}
}

func TestOneInterruptEndsAnyCommandThatIsStuck(t *testing.T) {
	m := bare(t).impatient()
	var stuck []*process
	for _, command := range []string{"--offscreen", "bench", "verify", "report"} {
		// Reading a pipe lasts for as long as its writer says nothing.
		pipe := m.path(command + ".toml")
		check(t, syscall.Mkfifo(pipe, 0o600))
		p := m.start(command, "--config", pipe)
		p.until(func() error {
			writer, err := os.OpenFile(pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0)
			t.Cleanup(func() { writer.Close() })
			return err
		})
		check(t, p.command.Process.Signal(os.Interrupt))
		stuck = append(stuck, p)
	}
	for _, p := range stuck {
		p.wait().refused(1, "interrupted").said(leftStuck)
	}
}
