package e2e

import (
	"archive/zip"
	"bytes"
	"image/color"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// copyShader makes a folder for --shaders that has only the last shader of the frame, and returns that one's text.
func (m machine) copyShader() string {
	m.t.Helper()
	check(m.t, os.CopyFS(m.path("glsl/include"), os.DirFS("../../shaders/include")))
	check(m.t, os.Mkdir(m.path("glsl/post"), 0o755))
	text, err := os.ReadFile("../../shaders/post/compose.frag")
	check(m.t, err)
	m.write("glsl/post/compose.frag", text)
	return string(text)
}

func TestASavedShaderShowsAndABrokenOneDoesNot(t *testing.T) {
	m := bare(t)
	m.copyShader()
	save := func(declarations, colour string) {
		m.write("glsl/post/compose.frag", []byte("#version 460\n"+declarations+`
layout(constant_id = 0) const bool NEAREST = false;
layout(constant_id = 1) const bool ROOTS = false;
layout(constant_id = 2) const bool APART = false;
layout(constant_id = 3) const bool JOINED = true;
layout(location = 0) out vec4 colour;
void main() { colour = `+colour+"; }\n"))
	}
	save("", "vec4(1, 0, 0, 1)")
	p := m.start(slices.Concat(m.spotScene(0.15), []string{
		"--offscreen", "--validate", "--eye-size", "32x32", "--frames", "1000000000", "--shaders", "glsl", "--screenshot", "last.png", "--diagnostics",
	})...)
	p.untilSaid("pictures: ")
	save("", "vec4(0, 0, 1, 1)")
	p.untilSaid("took the shaders in glsl")
	save("", "vce4(0, 1, 0, 1)")
	p.untilSaid("keeping the old shaders: post/compose.frag:8: error")
	save("uniform sampler2D stranger;", "texture(stranger, vec2(0))")
	p.untilSaid(`compose.frag uses "stranger", which the pass does not declare`)
	check(t, os.Mkdir(m.path("glsl/light"), 0o755))
	m.write("glsl/light/added.frag", []byte("#version 460\nviod main() {}\n"))
	p.untilSaid("keeping the old shaders: light/added.frag:2: error")
	check(t, os.Remove(m.path("glsl/light/added.frag")))
	p.untilSaidTimes(" frames in ", p.timesSaid(" frames in ")+2) // so frames have followed
	p.interrupt().succeeded().valid()
	if got := color.NRGBAModel.Convert(m.picture("last.png").At(16, 16)); got != (color.NRGBA{B: 255, A: 255}) {
		t.Errorf("the picture is %v, want the blue of the last shader that was good", got)
	}
	save("", "vce4(1)")
	m.glance("--shaders", "glsl").refused(1, "post/compose.frag:8")
	m.glance("--shaders", "nowhere").refused(1, "nowhere has no shaders")
}

func TestACaptureHoldsTheShadersSource(t *testing.T) {
	m := bare(t)
	const remark = "// A remark to be found in the capture."
	m.write("glsl/post/compose.frag", []byte(m.copyShader()+remark+"\n"))
	capture := m.glance(append(m.spotScene(0.15), "--shaders", "glsl", "--capture", "1")...).succeeded().stdout
	m.tool("renderdoccmd", "convert", "-f", strings.TrimSpace(capture), "-o", "capture.zip.xml", "-c", "zip.xml")
	buffers, err := zip.OpenReader(m.path("capture.zip"))
	check(t, err)
	defer buffers.Close()
	if !slices.ContainsFunc(buffers.File, func(file *zip.File) bool {
		content, err := fs.ReadFile(buffers, file.Name)
		return err == nil && bytes.Contains(content, []byte(remark))
	}) {
		t.Error("no shader in the capture has its source")
	}
}
