package headset

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/xr"
	"vrrender/scenes"
	"vrrender/visibility"
)

// gazeNoise, in radians, is a change too small to be worth a new rate map.
const gazeNoise = 0.002

// tracker finds the wearer's eyes, and puts them in the scene.
type tracker struct {
	session     xr.Session
	floor, head xr.Space
	start       scenes.Viewpoint
	standing    bool

	// origin is the floor space's pose in the world, once placed.
	origin visibility.Pose
	placed bool

	onFloor, onHead [eyes]xr.View
	views           [eyes]visibility.View

	locateInfo xr.ViewLocateInfo
	viewState  xr.ViewState
}

func newTracker(s *session, options display.Options) (*tracker, error) {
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
	t := &tracker{session: s.handle, start: options.Start, standing: options.Standing}
	if t.floor, err = newSpace(chooseFloor(offered, s.instance.has(xr.EXTLocalFloorExtensionName))); err != nil {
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
	if valid, err := t.locateIn(t.head, at, t.onHead[:]); !valid {
		return false, err
	}
	if valid, err := t.locateIn(t.floor, at, t.onFloor[:]); !valid {
		return false, err
	}
	t.updateViews()
	return true, nil
}

func (t *tracker) locateIn(space xr.Space, at xr.Time, views []xr.View) (bool, error) {
	const valid = xr.ViewStateOrientationValidBit | xr.ViewStatePositionValidBit
	t.locateInfo = xr.ViewLocateInfo{ViewConfigurationType: stereo, DisplayTime: at, Space: space}
	count, err := xr.LocateViews(t.session, &t.locateInfo, &t.viewState, views)
	return err == nil && count == eyes && t.viewState.ViewStateFlags&valid == valid, err
}

func (t *tracker) updateViews() {
	head := pose(t.onFloor[0].Pose).Mul(pose(t.onHead[0].Pose).Inverse())
	if !t.placed {
		t.origin, t.placed = placeOrigin(head, t.start, t.standing), true
	}
	for eye := range t.views {
		view, fov := &t.views[eye], t.onFloor[eye].Fov
		view.Pose, view.Head = t.origin.Mul(pose(t.onFloor[eye].Pose)), t.origin.Apply(head.Position)
		view.FOV = visibility.FOV{Left: fov.AngleLeft, Right: fov.AngleRight, Up: fov.AngleUp, Down: fov.AngleDown}
		gaze := pose(t.onHead[eye].Pose).Orientation.Conjugate().Rotate(visibility.Forward)
		if gaze.Sub(view.Gaze).Len() > gazeNoise {
			view.Gaze = gaze
		}
	}
}

// placeOrigin returns the pose of the real floor that brings a head to the start.
// It only ever turns about the vertical, since a tilted horizon is sickening.
func placeOrigin(head visibility.Pose, start scenes.Viewpoint, standing bool) visibility.Pose {
	wanted, _ := visibility.Heading(start.LookAt.Sub(start.Position))
	actual, _ := visibility.Heading(head.Orientation.Rotate(visibility.Forward))
	origin := visibility.Facing(mgl32.Vec3{}, wanted-actual, 0)
	origin.Position = start.Position.Sub(origin.Apply(head.Position))
	if standing {
		origin.Position[1] = start.Position.Y() - scenes.EyeHeight
	}
	return origin
}

func pose(p xr.Posef) visibility.Pose {
	turn, at := p.Orientation, p.Position
	return visibility.Pose{
		Orientation: mgl32.Quat{W: turn.W, V: mgl32.Vec3{turn.X, turn.Y, turn.Z}},
		Position:    mgl32.Vec3{at.X, at.Y, at.Z},
	}
}
