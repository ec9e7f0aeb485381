package headpath

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// See takes the frame's eyes from views of a scene's world.
func (f *Frame) See(scene *scenes.Scene, views []visibility.View) {
	f.Head, f.Eyes = scene.InFile(views[0].Head), f.Eyes[:0]
	for _, v := range views {
		f.Eyes = append(f.Eyes, Eye{scene.InFile(v.Pose.Position), v.Pose.Orientation, v.FOV, v.Ahead, v.Gaze})
	}
}

// Place moves a display's views to the frame. With ownLenses, or with another number of eyes,
// they keep their fields of view and their cant, and are put on the frame's head.
func (f *Frame) Place(scene *scenes.Scene, views []visibility.View, ownLenses bool) {
	first, head := f.Eyes[0], scene.Locate(f.Head)
	facing := first.Orientation.Mul(visibility.View{Ahead: first.Ahead}.HeadInEye())
	turn := facing.Mul(views[0].Pose.Orientation.Mul(views[0].HeadInEye()).Conjugate())
	for n := range views {
		view, eye := &views[n], f.Eyes[min(n, len(f.Eyes)-1)]
		position := scene.Locate(eye.Position)
		if len(views) != len(f.Eyes) {
			position = head.Add(turn.Rotate(view.Pose.Position.Sub(view.Head)))
		}
		view.Pose.Position, view.Head = position, head
		if len(views) == len(f.Eyes) && !ownLenses {
			view.Pose.Orientation, view.FOV, view.Ahead, view.Gaze = eye.Orientation, eye.FOV, eye.Ahead, eye.Gaze
			continue
		}
		view.Pose.Orientation = turn.Mul(view.Pose.Orientation).Normalize()
		view.Gaze = into(view.Pose.Orientation, eye.Orientation.Rotate(eye.Gaze))
	}
}

func into(space mgl32.Quat, direction mgl32.Vec3) mgl32.Vec3 {
	return space.Conjugate().Rotate(direction)
}
