package verify

import (
	"fmt"
	"image"
	"math"
	"slices"

	"vrrender/internal/gpu"
)

// lightListsBinding names the one kind of buffer that has a half for each eye.
const lightListsBinding = "lightLists"

// snapshot is something that a pass wrote, as it left it.
type snapshot struct {
	pass, name string
	of         gpu.Resource
	// eyes has a plane for each layer.
	eyes []plane
}

// tapEveryPass keeps, of the last frame, all that each pass declares that it writes for each eye.
// Passes that share a name count as one, which ends with the last of them.
func (perEye imageNames) tapEveryPass(f *footage, list []gpu.Pass) (tapped []gpu.Pass) {
	last := len(f.path) - 1
	outputs := map[string][]*gpu.Image{}
	for n, pass := range list {
		pass = f.watched(pass)
		if lists, ok := pass.Writes[lightListsBinding].(*gpu.Buffer); ok {
			tapped = append(tapped, f.tapLightLists(pass, lists, last)...)
		} else {
			tapped = append(tapped, pass)
		}
		for _, output := range pass.Outputs() {
			if i, ok := output.(*gpu.Image); ok && perEye[i.Name] && !slices.Contains(outputs[pass.Name], i) {
				outputs[pass.Name] = append(outputs[pass.Name], i)
			}
		}
		if !slices.ContainsFunc(list[n+1:], func(p gpu.Pass) bool { return p.Name == pass.Name }) {
			for _, output := range outputs[pass.Name] {
				tapped = append(tapped, f.tapImage(pass.Name, output, last)...)
			}
		}
	}
	return tapped
}

// watched has a pass note its outputs as written if it ever runs.
func (f *footage) watched(pass gpu.Pass) gpu.Pass {
	when, outputs := pass.When, pass.Outputs()
	pass.When = func() bool {
		runs := when == nil || when()
		for _, output := range outputs {
			f.written[output] = f.written[output] || runs
		}
		return runs
	}
	return pass
}

// tapLight keeps the depth and then the lit image of every frame.
func tapLight(f *footage, list []gpu.Pass) []gpu.Pass {
	for n := range f.path {
		list = slices.Concat(list, f.tapImage("", f.frame.Surfaces.Depth, n), f.tapImage("", f.frame.Light, n))
	}
	return list
}

// tapLightBehindGlass does so before any glass is drawn, which may bend or blur the light of far-off pixels into its own.
func tapLightBehindGlass(f *footage, list []gpu.Pass) []gpu.Pass {
	glass := slices.IndexFunc(list, func(p gpu.Pass) bool { return p.Name == "transmission" })
	if glass < 0 {
		return tapLight(f, list)
	}
	return slices.Concat(tapLight(f, list[:glass]), list[glass:])
}

// lit returns what tapLight kept of one eye in one frame.
func (f *footage) lit(frame, eye int) (depth, light plane) {
	return f.snapshots[2*frame].eyes[eye], f.snapshots[2*frame+1].eyes[eye]
}

func (f *footage) tapImage(pass string, from *gpu.Image, frame int) []gpu.Pass {
	format := formatOf(from)
	if format == nil || from.Usage&gpu.CopySource == 0 {
		f.err = fmt.Errorf("the image %q needs a format that verify knows, and to be a source of copies", from.Name)
		return nil
	}
	return f.keep(snapshot{pass: pass, name: from.Name, of: from}, f.scope.SnapshotImage(from, format.bytes), format, from.Size, frame)
}

// tapLightLists clears the lists ahead of their pass, since what follows the end of each is undefined.
func (f *footage) tapLightLists(pass gpu.Pass, lists *gpu.Buffer, frame int) []gpu.Pass {
	copied, format := f.scope.SnapshotBuffer(lists), formats[gpu.R32Uint]
	size := squarest(len(copied.Bytes) / format.bytes / len(f.eyes))
	return slices.Concat(
		[]gpu.Pass{gpu.Zeroing(pass.Name, lists, len(copied.Bytes)), pass},
		f.keep(snapshot{pass: pass.Name, name: "lists", of: lists}, copied, format, size, frame),
	)
}

// keep files a snapshot, and returns the passes that take it in one frame.
func (f *footage) keep(s snapshot, copied gpu.Snapshot, format *format, size image.Point, frame int) []gpu.Pass {
	if f.scope.Err() != nil {
		return nil
	}
	for texels := range slices.Chunk(copied.Bytes, size.X*size.Y*format.bytes) {
		s.eyes = append(s.eyes, plane{format, size, texels})
	}
	f.snapshots = append(f.snapshots, s)
	for n := range copied.Passes {
		copied.Passes[n].When = func() bool { return f.now == frame }
	}
	return copied.Passes
}

// squarest lays out a number of words as a picture.
func squarest(count int) image.Point {
	height := max(int(math.Sqrt(float64(count))), 1)
	for count%height != 0 {
		height--
	}
	return image.Pt(count/height, height)
}
