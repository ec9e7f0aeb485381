package e2e

import (
	"bytes"
	"fmt"
	"testing"
)

// writeEnvironment writes a sky that is red above the horizon and blue below, at about 2 to the power of stops.
func (m machine) writeEnvironment(name string, stops int) {
	m.t.Helper()
	const width, height = 32, 16
	half := func(red, blue byte) []byte {
		return bytes.Repeat([]byte{red, 0, blue, byte(128 + stops)}, width*height/2)
	}
	m.write(name, fmt.Appendf(nil, "#?RADIANCE\n\n-Y %d +X %d\n%s%s", height, width, half(255, 0), half(0, 255)))
}

func TestAnEnvironmentOfAnyBrightnessSurroundsTheScene(t *testing.T) {
	m := bare(t)
	m.write("empty.gltf", []byte(`{"asset": {"version": "2.0"}, "scenes": [{}]}`))
	for _, stops := range []int{0, 16, 127} {
		m.writeEnvironment("sky.hdr", stops)
		m.glance("empty.gltf", "--environment", "sky.hdr", "--frames", "4", "--validate", "--screenshot", "eyes.png").succeeded().valid()
		picture := m.picture("eyes.png")
		for _, x := range []int{24, 72} {
			skyRed, _, skyBlue, _ := picture.At(x, 6).RGBA()
			groundRed, _, groundBlue, _ := picture.At(x, 32).RGBA()
			if skyRed <= 2*skyBlue || groundBlue <= 2*groundRed {
				t.Errorf("at 2^%d, column %d is %v over %v, want red over blue", stops, x, picture.At(x, 6), picture.At(x, 32))
			}
		}
	}
}

func TestABadEnvironmentIsNamed(t *testing.T) {
	m := bare(t)
	m.writeEnvironment("sky.hdr", 0)
	m.write("cut.hdr", m.read("sky.hdr")[:100])
	m.glance("--environment", "cut.hdr").refused(1, "cut.hdr", "truncated")
	m.glance("--environment", "absent.hdr").refused(1, "absent.hdr", "no such file")
	m.glance("--environment", ".").refused(1, "is a directory")
	m.glance("--environment=").refused(2, "give a file's name")
	m.glance("--environment", "sky.hdr", "--screenshot", "./sky.hdr").refused(1, "would replace")
}
