package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"vrrender/internal/gpu"
)

const graphFrames = 120

// timings are the GPU's times over the latest frames.
type timings struct {
	whole  series
	passes []series
	frames int
}

// series is a ring of milliseconds.
type series struct {
	name  string
	times [graphFrames]float32
}

func (t *timings) record(m *gpu.Measurements) {
	slot := t.frames % graphFrames
	t.frames++
	t.whole.times[slot] = float32(m.Time.Seconds() * 1000)
	for n := range t.passes {
		t.passes[n].times[slot] = 0
	}
	for _, pass := range m.Passes {
		t.named(pass.Name).times[slot] += float32(pass.Time.Seconds() * 1000)
	}
}

func (t *timings) named(name string) *series {
	for n := range t.passes {
		if t.passes[n].name == name {
			return &t.passes[n]
		}
	}
	t.passes = append(t.passes, series{name: name})
	return &t.passes[len(t.passes)-1]
}

func (t *timings) mean(s *series) (sum float32) {
	for _, time := range s.times {
		sum += time
	}
	return sum / float32(min(t.frames, graphFrames))
}

func (v *view) graphs() {
	if v.timings.frames == 0 {
		v.note("No frame has been measured yet.", faintInk)
		return
	}
	v.graph("GPU frame", &v.timings.whole, highlight)
	for n := range v.timings.passes {
		pass := &v.timings.passes[n]
		v.graph(pass.name, pass, accent)
	}
}

// graph draws a bar for each frame, scaled to the slowest. A pass that no longer runs has none.
func (v *view) graph(name string, s *series, c colour) {
	peak := slices.Max(s.times[:])
	if peak == 0 {
		return
	}
	imgui.BeginGroup()
	v.label(name, labelWidth+40)
	size := imgui.NewVec2(imgui.ContentRegionAvail().X-v.pixels(170), imgui.FrameHeight())
	imgui.Dummy(size)
	if imgui.IsItemVisible() {
		list, corner, end := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.ItemRectMax()
		list.AddRectFilled(corner, end, well.packed())
		for n := range graphFrames {
			height := 0.9 * size.Y * s.times[(v.timings.frames+n)%graphFrames] / peak
			left := corner.X + size.X*float32(n)/graphFrames
			list.AddRectFilled(imgui.NewVec2(left, end.Y-height), imgui.NewVec2(left+size.X/graphFrames, end.Y), c.packed())
		}
	}
	imgui.SameLine()
	imgui.TextUnformatted(fmt.Sprintf("%.2f ms", v.timings.mean(s)))
	imgui.EndGroup()
	v.explain(fmt.Sprintf("the mean of the last %d frames; the slowest took %.2f ms", min(v.timings.frames, graphFrames), peak))
}
