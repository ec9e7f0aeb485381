package app

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/motion"
	"vrrender/internal/ui"
	"vrrender/internal/vk"
	"vrrender/visibility"
)

// progressDistance is how far ahead of the wearer, in metres, the progress of a load hangs.
const progressDistance = 1.5

// panel is the ImGui panel, with what it shows and what it has been asked for.
type panel struct {
	*ui.Panel
	format vk.Format
	model  ui.Model
	// requests are kept until they are served.
	requests ui.Requests
	// inWindow says that it is open in a window. In a headset, the viewer knows.
	inWindow     bool
	progressPose *visibility.Pose
}

func (p *panel) open(device *gpu.Device) (err error) {
	if p.Panel, err = ui.New(device); err != nil {
		return err
	}
	return p.Prepare(p.format)
}

func (p *panel) close() {
	if p.Panel != nil {
		p.Close()
	}
}

func (v *visit) drawPanel(frame *display.Frame) error {
	p := v.panel
	p.inWindow = p.inWindow != frame.TogglePanel
	showing, pointer, pose := p.inWindow, frame.Pointer, visibility.Pose{}
	if w := v.wearer; w != nil {
		showing, pointer, pose = w.effects.PanelOpen, w.effects.Pointer, w.effects.PanelPose
		if p.model.Progress != "" {
			pose = p.aheadOf(frame.Tracking.Head)
		}
	}
	if !showing && p.model.Progress == "" {
		return nil
	}
	place, err := v.display.Panel()
	if place == nil {
		return err
	}
	place.Pose, place.Metres = pose, motion.PanelMetres
	p.model.Settings, p.model.CanCapture, p.model.InHeadset = &v.Settings, v.renderDoc != nil, v.wearer != nil
	if v.wearer != nil {
		p.model.RefreshRates = v.wearer.headset.RefreshRates()
	}
	asked, err := p.Draw(&p.model, pointer, frame.Elapsed, place.Target, place.Over)
	frame.PanelHasPointer = p.WantsPointer()
	r := &p.requests
	r.Capture, r.Screenshot, r.Save = r.Capture || asked.Capture, r.Screenshot || asked.Screenshot, r.Save || asked.Save
	r.Recentre, r.Close, r.Quit = r.Recentre || asked.Recentre, r.Close || asked.Close, r.Quit || asked.Quit
	return err
}

// aheadOf is level, and stays where the head first faced.
func (p *panel) aheadOf(head visibility.Pose) visibility.Pose {
	if p.progressPose == nil {
		yaw, _ := visibility.Heading(head.Orientation.Rotate(visibility.Forward))
		p.progressPose = new(visibility.Facing(head.Position, yaw, 0).Mul(visibility.Facing(mgl32.Vec3{0, 0, -progressDistance}, 0, 0)))
	}
	return *p.progressPose
}
