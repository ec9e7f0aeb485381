// Package e2e tests the built program as a user runs it. Run it as: scripts/xr-rig vk go test ./internal/e2e
package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"vrrender/internal/testenv"
)

// hangLimit only keeps a failure from lasting for ever. No test passes or fails by its speed.
const hangLimit = 20 * time.Minute

// userCache stands in for the real one, which no test may touch.
var program, rigScript, userCache string

func TestMain(m *testing.M) {
	if err := buildAndTest(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndTest(m *testing.M) error {
	folder, err := os.MkdirTemp("", "vrrender-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if rigScript, err = filepath.Abs("../../scripts/xr-rig"); err != nil {
		return err
	}
	program, userCache = filepath.Join(folder, "vrrender"), filepath.Join(folder, "cache")
	if output, err := exec.Command("go", "build", "-o", program, "vrrender").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	m.Run()
	return nil
}

// machine is the surroundings in which a test runs the program.
type machine struct {
	t   *testing.T
	env []string
	// folder is the working directory, which starts empty.
	folder string
}

// bare is a machine with Vulkan, and with no display and no OpenXR runtime.
func bare(t *testing.T) machine { return newMachine(t, "vk") }

// rigged is a machine with an X server and a Monado of its own.
// Its controllers are switched off, to keep them out of the picture.
func rigged(t *testing.T) machine {
	t.Helper()
	m := newMachine(t, "run")
	m.script(func(s *testenv.Stage) { s.Hands[0].Active, s.Hands[1].Active = false, false })
	return m
}

// newMachine takes the environment of a rig command, which lasts until the test ends.
func newMachine(t *testing.T, rigCommand string) machine {
	t.Helper()
	rig := exec.Command(rigScript, rigCommand, "sh", "-c", `env -0; printf '\0'; exec cat`)
	rig.Stderr = os.Stderr
	keepAlive, err := rig.StdinPipe()
	check(t, err)
	output, err := rig.StdoutPipe()
	check(t, err)
	check(t, rig.Start())
	t.Cleanup(func() {
		keepAlive.Close()
		check(t, rig.Wait())
	})
	m := machine{t: t, folder: t.TempDir()}
	for variables := bufio.NewReader(output); ; {
		variable, err := variables.ReadString(0)
		if err != nil {
			t.Fatalf("xr-rig %s did not start: %v", rigCommand, err)
		}
		if variable == "\x00" {
			return m.with("XDG_CACHE_HOME="+userCache, "XDG_CONFIG_HOME="+t.TempDir(), "VRRENDER_EXIT_TIME="+hangLimit.String())
		}
		m.env = append(m.env, strings.TrimSuffix(variable, "\x00"))
	}
}

// with returns the machine with more variables, each written NAME=value.
func (m machine) with(variables ...string) machine {
	m.env = slices.Concat(m.env, variables)
	return m
}

func (m machine) getenv(name string) string {
	for _, variable := range slices.Backward(m.env) {
		if value, found := strings.CutPrefix(variable, name+"="); found {
			return value
		}
	}
	return ""
}

// path finds a file in the working directory.
func (m machine) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(m.folder, name)
}

func (m machine) read(name string) []byte {
	m.t.Helper()
	content, err := os.ReadFile(m.path(name))
	check(m.t, err)
	return content
}

func (m machine) write(name string, content []byte) {
	m.t.Helper()
	check(m.t, os.WriteFile(m.path(name), content, 0o644))
}

func (m machine) picture(name string) image.Image {
	m.t.Helper()
	file, err := os.Open(m.path(name))
	check(m.t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	check(m.t, err)
	return picture
}

// statistics is the part of a --stats file that tests read.
type statistics struct {
	EyeWidth       int     `json:"eye_width"`
	EyeHeight      int     `json:"eye_height"`
	RenderScale    float64 `json:"render_scale"`
	Frames         int     `json:"frames"`
	HiddenFraction float64 `json:"hidden_fraction"`
	Foveation      string  `json:"foveation"`
	AllocsPerFrame float64 `json:"allocs_per_frame"`
	LatePipelines  *int    `json:"late_pipelines"`
}

func (m machine) statistics(name string) (s statistics) {
	m.t.Helper()
	check(m.t, json.Unmarshal(m.read(name), &s))
	return s
}

// screen is what a rigged machine's X server shows: the compositor's two eyes, under any window.
func (m machine) screen() image.Image {
	m.t.Helper()
	m.tool(rigScript, "shot", "screen.png")
	return m.picture("screen.png")
}

// tool runs another program, which must succeed, and returns its output.
func (m machine) tool(name string, arguments ...string) string {
	m.t.Helper()
	return strings.TrimSpace(m.launch(name, arguments).wait().succeeded().stdout)
}

// run runs vrrender to its end.
func (m machine) run(arguments ...string) result {
	m.t.Helper()
	return m.start(arguments...).wait()
}

// start leaves vrrender running.
func (m machine) start(arguments ...string) *process {
	m.t.Helper()
	return m.launch(program, arguments)
}

// process is a running program. It is killed, if need be, when the test ends.
type process struct {
	machine
	command        *exec.Cmd
	stdout, stderr *os.File
	ended          chan struct{}
}

func (m machine) launch(name string, arguments []string) *process {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), hangLimit)
	p := &process{m, exec.CommandContext(ctx, name, arguments...), m.logFile(), m.logFile(), make(chan struct{})}
	p.command.Env, p.command.Dir, p.command.Stdout, p.command.Stderr = m.env, m.folder, p.stdout, p.stderr
	check(m.t, p.command.Start())
	go func() {
		defer close(p.ended)
		defer cancel()
		_ = p.command.Wait() // the result carries the status
	}()
	m.t.Cleanup(func() { <-p.ended })
	return p
}

func (m machine) logFile() *os.File {
	m.t.Helper()
	file, err := os.CreateTemp(m.t.TempDir(), "log")
	check(m.t, err)
	m.t.Cleanup(func() { file.Close() })
	return file
}

// until polls for as long as the program runs. The condition returns nil once met, and otherwise what is amiss.
func (p *process) until(condition func() error) {
	p.t.Helper()
	for err := condition(); err != nil; err = condition() {
		select {
		case <-p.ended:
			p.t.Fatalf("still, %v\n%v", err, p.wait())
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// untilSaid waits for text on standard error.
func (p *process) untilSaid(text string) {
	p.t.Helper()
	p.untilSaidTimes(text, 1)
}

func (p *process) untilSaidTimes(text string, times int) {
	p.t.Helper()
	p.until(func() error {
		if said := p.timesSaid(text); said < times {
			return fmt.Errorf("it has said %q %d times, want %d", text, said, times)
		}
		return nil
	})
}

func (p *process) timesSaid(text string) int {
	return strings.Count(string(p.read(p.stderr.Name())), text)
}

// interrupt is Ctrl-C.
func (p *process) interrupt() result {
	p.t.Helper()
	check(p.t, p.command.Process.Signal(os.Interrupt))
	return p.wait()
}

// slowLoadLine comes or not with the machine's speed, so no result has it.
var slowLoadLine = regexp.MustCompile(`(?m)^still loading .*\n`)

func (p *process) wait() result {
	p.t.Helper()
	<-p.ended
	stderr := slowLoadLine.ReplaceAllString(string(p.read(p.stderr.Name())), "")
	return result{p.t, p.command.String(), string(p.read(p.stdout.Name())), stderr, p.command.ProcessState.ExitCode()}
}

// result is how a program ended. Its checks return it, so that they chain.
type result struct {
	t              *testing.T
	command        string
	stdout, stderr string
	status         int
}

func (r result) String() string {
	return fmt.Sprintf("%s\nstatus: %d\nstdout: %s\nstderr: %s", r.command, r.status, r.stdout, r.stderr)
}

func (r result) succeeded() result {
	r.t.Helper()
	return r.exited(0)
}

// exited checks the status, and that there was no crash, whose status is also that of wrong usage.
func (r result) exited(status int) result {
	r.t.Helper()
	if r.status != status || strings.Contains(r.stderr, "goroutine ") {
		r.t.Fatalf("want status %d and no stack trace from %v", status, r)
	}
	return r
}

// said checks for each text on standard error, just once.
func (r result) said(texts ...string) result {
	r.t.Helper()
	for _, text := range texts {
		if strings.Count(r.stderr, text) != 1 {
			r.t.Errorf("want %q once from %v", text, r)
		}
	}
	return r
}

// valid checks that no validation layer had anything to say, even of the runtime, and that none was missing.
func (r result) valid() result {
	r.t.Helper()
	for _, sign := range []string{"validation error", "not validated", "vuid-", "sync-hazard", "valid_"} {
		if strings.Contains(strings.ToLower(r.stdout+r.stderr), sign) {
			r.t.Errorf("found %q from %v", sign, r)
			break
		}
	}
	return r
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
