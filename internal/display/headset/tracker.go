package headset

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/native/xr"
	"vrrender/scenes"
	"vrrender/visibility"
)

// tracker finds the wearer's eyes in the room.
type tracker struct {
	session     xr.Session
	floor, head xr.Space

	headPose visibility.Pose
	// recentred says that the room has moved since the caller last had a frame.
	recentred     bool
	holdGazeUntil xr.Time

	// These have each of the runtime's views.
	onFloor, onHead []xr.View
	views           [eyes]visibility.View

	locateInfo xr.ViewLocateInfo
	viewState  xr.ViewState
}

func newTracker(s *session) (*tracker, error) {
	offered, err := xr.EnumerateReferenceSpaces(s.handle)
	if err != nil {
		return nil, err
	}
	newSpace := func(kind xr.ReferenceSpaceType, height float32) (xr.Space, error) {
		return xr.CreateReferenceSpace(s.handle, &xr.ReferenceSpaceCreateInfo{
			ReferenceSpaceType:   kind,
			PoseInReferenceSpace: xr.Posef{Orientation: xr.Quaternionf{W: 1}, Position: xr.Vector3f{Y: height}},
		})
	}
	views := &s.instance.views
	t := &tracker{session: s.handle, onFloor: make([]xr.View, views.count), onHead: make([]xr.View, views.count)}
	t.locateInfo.ViewConfigurationType = views.kind
	var height float32
	s.floorKind, height = chooseFloor(offered, s.instance.has(xr.EXTLocalFloorExtensionName))
	if t.floor, err = newSpace(s.floorKind, height); err != nil {
		return nil, err
	}
	t.head, err = newSpace(xr.ReferenceSpaceTypeView, 0)
	return t, err
}

// chooseFloor returns a reference space, and the height of the floor in it.
func chooseFloor(offered []xr.ReferenceSpaceType, localFloorEnabled bool) (xr.ReferenceSpaceType, float32) {
	switch {
	case localFloorEnabled && slices.Contains(offered, xr.ReferenceSpaceTypeLocalFloor):
		return xr.ReferenceSpaceTypeLocalFloor, 0
	case slices.Contains(offered, xr.ReferenceSpaceTypeStage):
		return xr.ReferenceSpaceTypeStage, 0
	default:
		return xr.ReferenceSpaceTypeLocal, -scenes.EyeHeight
	}
}

// locate updates the views, and reports whether the eyes could be found.
func (t *tracker) locate(at xr.Time) (bool, error) {
	if valid, err := t.locateIn(t.head, at, t.onHead); !valid {
		return false, err
	}
	if valid, err := t.locateIn(t.floor, at, t.onFloor); !valid {
		return false, err
	}
	t.updateViews()
	return true, nil
}

func (t *tracker) locateIn(space xr.Space, at xr.Time, views []xr.View) (bool, error) {
	const valid = xr.ViewStateOrientationValidBit | xr.ViewStatePositionValidBit
	t.locateInfo.DisplayTime, t.locateInfo.Space = at, space
	count, err := xr.LocateViews(t.session, &t.locateInfo, &t.viewState, views)
	return err == nil && int(count) == len(views) && t.viewState.ViewStateFlags&valid == valid, err
}

func (t *tracker) updateViews() {
	t.headPose = pose(t.onFloor[0].Pose).Mul(pose(t.onHead[0].Pose).Inverse())
	for eye := range t.views {
		view := &t.views[eye]
		view.Pose, view.Head = pose(t.onFloor[eye].Pose), t.headPose.Position
		if view.FOV = fov(t.onFloor[eye].Fov); len(t.onFloor) > eyes {
			view.Inset.FOV = fov(t.onFloor[eyes+eye].Fov)
		}
	}
}

func fov(f xr.Fovf) visibility.FOV {
	return visibility.FOV{Left: f.AngleLeft, Right: f.AngleRight, Up: f.AngleUp, Down: f.AngleDown}
}

// xrPose normalises the rotation, as a runtime refuses one that has drifted.
func xrPose(p visibility.Pose) xr.Posef {
	turn, at := p.Orientation.Normalize(), p.Position
	return xr.Posef{
		Orientation: xr.Quaternionf{X: turn.X(), Y: turn.Y(), Z: turn.Z(), W: turn.W},
		Position:    xr.Vector3f{X: at.X(), Y: at.Y(), Z: at.Z()},
	}
}

func pose(p xr.Posef) visibility.Pose {
	turn, at := p.Orientation, p.Position
	return visibility.Pose{
		Orientation: mgl32.Quat{W: turn.W, V: mgl32.Vec3{turn.X, turn.Y, turn.Z}},
		Position:    mgl32.Vec3{at.X, at.Y, at.Z},
	}
}
