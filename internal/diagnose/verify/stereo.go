package verify

import (
	"context"
	"fmt"
	"slices"

	"vrrender/internal/gpu"
	"vrrender/renderer"
)

// occasionalPasses are in the frame only if the scene has a use for them.
var occasionalPasses = []struct{ name, needs string }{
	{"light lists", "point or spot light"},
	{"emission", "emissive material"},
	{"forward", "opaque material that the G-buffer cannot hold"},
	{"separate unlit", "unlit material together with glass or a blended one"},
	{"transmission", "material with transmission"},
	{"transparency", "blended material"},
	{"motion", "animation"},
}

// checkStereo compares what each pass leaves in each layer with what it leaves when that eye is rendered alone.
func (v *verifier) checkStereo(ctx context.Context) (Report, error) {
	perEye, err := v.perEyeImages(ctx)
	if err != nil {
		return nil, err
	}
	scope := v.device.NewScope()
	defer scope.Release()
	s := shot{settings: v.held(), eyes: bothEyes, path: v.glance(), pins: []renderer.Probe{pinDrawOrder}, tap: perEye.tapEveryPass}
	together, err := v.film(ctx, scope, s)
	if err != nil {
		return nil, err
	}
	s.pins = append(s.pins, v.pinRates)
	var alone []*footage
	for _, eye := range bothEyes {
		s.eyes = []int{eye}
		f, err := v.film(ctx, scope, s)
		if err != nil {
			return nil, err
		}
		alone = append(alone, f)
	}
	if !slices.ContainsFunc(alone, func(f *footage) bool { depth := f.depth(); return anyTexel(depth, depth.drawn) }) {
		return Report{nothingInView(stereoCheck, "gbuffer")}, nil
	}
	report, err := compareEveryPass(together, alone)
	for _, pass := range occasionalPasses {
		if !slices.ContainsFunc(report, func(row Row) bool { return row.Pass == pass.name }) {
			report = append(report, unexercised(stereoCheck, pass.name, "the scene has no "+pass.needs))
		}
	}
	return report, err
}

func compareEveryPass(together *footage, alone []*footage) (report Report, err error) {
	var names []string
	comparisons := map[string][]*comparison{}
	for index, s := range together.snapshots {
		c := &comparison{name: s.name}
		for eye, f := range alone {
			twin := slices.IndexFunc(f.snapshots, func(o snapshot) bool { return o.pass == s.pass && o.name == s.name })
			if twin < 0 {
				return nil, fmt.Errorf("the pass %q writes %s for two views and not for one", s.pass, s.name)
			}
			defined, changedHere, changedThere := f.defined(twin), together.changed(index, eye), f.changed(twin, 0)
			counts := func(n int) bool { return defined(n) && (changedHere(n) || changedThere(n)) }
			c.eyes = append(c.eyes, pair{s.eyes[eye], f.snapshots[twin].eyes[0], counts})
		}
		if comparisons[s.pass] == nil {
			names = append(names, s.pass)
		}
		comparisons[s.pass] = append(comparisons[s.pass], c)
	}
	for _, name := range names {
		report = append(report, judge(stereoCheck, name, recompiled, comparisons[name]...))
	}
	return report, nil
}

func everyTexel(int) bool { return true }

// latest is the index of the last snapshot of a resource that comes before end, or -1.
func (f *footage) latest(of gpu.Resource, end int) int {
	for end--; end >= 0 && f.snapshots[end].of != of; {
		end--
	}
	return end
}

// depth is the finished depth of a shot of one eye.
func (f *footage) depth() plane {
	return f.snapshots[f.latest(f.frame.Surfaces.Depth, len(f.snapshots))].eyes[0]
}

func (f *footage) isFinished(index int) bool { return index == len(f.snapshots)-1 }

// defined says which texels of a snapshot of one eye hold a value.
func (f *footage) defined(index int) func(n int) bool {
	s, depth, g := f.snapshots[index], f.depth(), f.frame.Surfaces
	switch {
	case !f.written[s.of]:
		return func(int) bool { return false }
	case s.of == g.Depth || s.eyes[0].size != depth.size || f.isFinished(index):
		return everyTexel
	case slices.ContainsFunc(g.Attachments(gpu.Load), func(a gpu.Attachment) bool { return s.of == a.Image }):
		// Glass adds to the depth later, and to nothing else of the G-buffer.
		own := slices.IndexFunc(f.snapshots, func(o snapshot) bool { return o.pass == s.pass && o.of == g.Depth })
		return f.snapshots[own].eyes[0].drawn
	default:
		return depth.visible
	}
}

// changed says which texels are a pass's own work, where it draws over an earlier one's. A fault
// in a pass that touches few pixels is then not lost among the strays that the whole picture may have.
func (f *footage) changed(index, eye int) func(n int) bool {
	earlier := f.latest(f.snapshots[index].of, index)
	if earlier < 0 || f.isFinished(index) {
		return everyTexel
	}
	before, after := &f.snapshots[earlier].eyes[eye], &f.snapshots[index].eyes[eye]
	return func(n int) bool { return !after.same(before, n) }
}
