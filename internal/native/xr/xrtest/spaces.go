package xrtest

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/native/cabi"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

// space is a reference space, or else an action's.
type space struct {
	kind   xr.ReferenceSpaceType
	action xr.Action
	user   xr.Path
	offset visibility.Pose
}

// origin is LOCAL's pose from a time on.
type origin struct {
	since xr.Time
	pose  visibility.Pose
}

func (r *Runtime) originAtHead(since xr.Time) origin {
	return origin{since, visibility.Facing(r.Head.Position, r.Head.Yaw(), 0)}
}

// Recentre announces that LOCAL will be where the head is now, that many frames after the last.
func (r *Runtime) Recentre(frames int) {
	s := r.session
	at := s.now + xr.Time(s.period())*xr.Time(frames)
	s.origins = append(s.origins, r.originAtHead(at))
	for _, kind := range r.spaces() {
		if kind == xr.ReferenceSpaceTypeLocal || kind == xr.ReferenceSpaceTypeLocalFloor {
			post(r, xr.EventDataReferenceSpaceChangePending{Session: s.handle, ReferenceSpaceType: kind, ChangeTime: at})
		}
	}
}

func (r *Runtime) spaces() []xr.ReferenceSpaceType {
	return slices.DeleteFunc(slices.Clone(r.Spaces), func(kind xr.ReferenceSpaceType) bool {
		return kind == xr.ReferenceSpaceTypeLocalFloor && !r.enabled(xr.EXTLocalFloorExtensionName)
	})
}

// locate returns a space's pose in STAGE, and whether that is known.
func (r *Runtime) locate(handle xr.Space, at xr.Time) (visibility.Pose, bool) {
	s := r.session.spaces[handle]
	natural, known := visibility.Pose{Orientation: mgl32.QuatIdent()}, true
	switch s.kind {
	case 0:
		natural, known = r.actionPose(s.action, s.user)
	case xr.ReferenceSpaceTypeView:
		natural = r.Head
	case xr.ReferenceSpaceTypeLocal, xr.ReferenceSpaceTypeLocalFloor:
		for _, o := range r.session.origins {
			if o.since <= at {
				natural = o.pose
			}
		}
		if s.kind == xr.ReferenceSpaceTypeLocalFloor {
			natural.Position[1] = 0
		}
	}
	return natural.Mul(s.offset), known
}

func (c commands) EnumerateReferenceSpaces(_ xr.Session, capacity uint32, count *uint32, first *xr.ReferenceSpaceType) xr.Result {
	return list(c.script.spaces(), capacity, count, first)
}

func (c commands) CreateReferenceSpace(_ xr.Session, info *xr.ReferenceSpaceCreateInfo, handle *xr.Space) xr.Result {
	if !slices.Contains(c.script.spaces(), info.ReferenceSpaceType) {
		return c.violation(xr.ErrorReferenceSpaceUnsupported, "%v is not offered", info.ReferenceSpaceType)
	}
	return c.addSpace(space{kind: info.ReferenceSpaceType, offset: pose(info.PoseInReferenceSpace)}, handle)
}

func (c commands) CreateActionSpace(_ xr.Session, info *xr.ActionSpaceCreateInfo, handle *xr.Space) xr.Result {
	if c.script.instance.actions[info.Action] != xr.ActionTypePoseInput {
		return c.violation(xr.ErrorActionTypeMismatch, "the action is no pose")
	}
	return c.addSpace(space{action: info.Action, user: info.SubactionPath, offset: pose(info.PoseInActionSpace)}, handle)
}

func (c commands) addSpace(s space, handle *xr.Space) xr.Result {
	*handle = newHandle[xr.Space](c.script)
	c.script.session.spaces[*handle] = s
	return xr.Success
}

func (c commands) LocateSpace(of, in xr.Space, at xr.Time, location *xr.SpaceLocation) xr.Result {
	const all = xr.SpaceLocationOrientationValidBit | xr.SpaceLocationPositionValidBit | xr.SpaceLocationOrientationTrackedBit | xr.SpaceLocationPositionTrackedBit
	located, known := c.script.locate(of, at)
	base, baseKnown := c.script.locate(in, at)
	if location.LocationFlags = 0; known && baseKnown {
		location.LocationFlags, location.Pose = all, posef(base.Inverse().Mul(located))
	}
	return xr.Success
}

func (c commands) LocateViews(_ xr.Session, info *xr.ViewLocateInfo, state *xr.ViewState, capacity uint32, count *uint32, first *xr.View) xr.Result {
	r := c.script
	in, live := r.session.spaces[info.Space]
	if !live || info.DisplayTime != r.session.now {
		return c.violation(xr.ErrorValidationFailure, "the space is not live, or the time is not the one predicted")
	}
	base, _ := r.locate(info.Space, info.DisplayTime)
	scripted := c.views(info.ViewConfigurationType)
	views := make([]xr.View, len(scripted))
	cabi.TagEach(views)
	if state.ViewStateFlags = 0; !r.Untracked || in.kind == xr.ReferenceSpaceTypeView {
		state.ViewStateFlags = xr.ViewStateOrientationValidBit | xr.ViewStatePositionValidBit
		for n, eye := range scripted {
			views[n].Pose = posef(base.Inverse().Mul(r.Head.Mul(eye.Pose)))
			views[n].Fov = xr.Fovf{AngleLeft: eye.FOV.Left, AngleRight: eye.FOV.Right, AngleUp: eye.FOV.Up, AngleDown: eye.FOV.Down}
		}
	}
	return list(views, capacity, count, first)
}

func pose(p xr.Posef) visibility.Pose {
	return visibility.Pose{
		Orientation: mgl32.Quat{W: p.Orientation.W, V: mgl32.Vec3{p.Orientation.X, p.Orientation.Y, p.Orientation.Z}},
		Position:    mgl32.Vec3{p.Position.X, p.Position.Y, p.Position.Z},
	}
}

func posef(p visibility.Pose) (out xr.Posef) {
	out.Orientation.X, out.Orientation.Y, out.Orientation.Z, out.Orientation.W = p.Orientation.V.Vec4(p.Orientation.W).Elem()
	out.Position.X, out.Position.Y, out.Position.Z = p.Position.Elem()
	return out
}
