package window

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"vrrender/internal/display"
	"vrrender/internal/testenv"
)

// startDesktop moves the test to an X server of its own.
func startDesktop(t *testing.T) *exec.Cmd {
	d, folder := desk{T: t}, t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "480x320x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset", "-nocursor")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	output, err := server.StdoutPipe()
	d.must(err)
	d.must(server.Start())
	t.Cleanup(func() {
		d.must(server.Process.Signal(syscall.SIGTERM))
		d.must(server.Wait())
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	d.must(err)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("XR_RIG_TMP", folder)
	return server
}

func TestFramesGoOnWhileTheDesktopIsFrozen(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	server := startDesktop(t).Process
	w := openWearer(t, validated(t))
	thaw := func() { _ = server.Signal(syscall.SIGCONT) }
	defer thaw()
	// The desktop freezes while the mirror presents, while it hides, and while it appears.
	for _, c := range []struct{ before, during display.Mirrored }{{display.LeftEye, display.BothEyes}, {display.LeftEye, display.NoEyes}, {display.NoEyes, display.LeftEye}} {
		if w.eyes = c.before; c.before == display.NoEyes {
			w.untilFilled(mirrorSize, black)
		} else {
			w.untilFilled(mirrorSize, rust)
		}
		w.must(server.Signal(syscall.SIGSTOP))
		rescue := time.AfterFunc(patience, thaw)
		w.eyes = c.during
		for range 300 {
			w.frame()
			w.Input()
			time.Sleep(time.Millisecond)
		}
		if !rescue.Stop() {
			t.Fatalf("%+v: frames stopped with the desktop", c)
		}
		thaw()
		w.eyes = display.RightEye
		w.untilFilled(mirrorSize, teal)
	}
}
