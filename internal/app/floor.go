package app

import "vrrender/internal/settings"

func wantsFloor(s *settings.Layers) bool { return s.Floor && s.Render.Show.IsFinished() }

// layFloor comes before the scene's upload. Where the settings may change, a floor that is not wanted is there but hidden.
func (s *loadedScene) layFloor(wanted, mayChange bool) {
	if _, laid := s.Floor(); !laid && (wanted || mayChange) && s.framedWhole() && s.IsLoneProduct() {
		s.AddFloor()
	}
	if floor, laid := s.Floor(); laid {
		s.Instances[floor].Hidden = !wanted
	}
}

// followFloor shows or hides it, as the settings now ask.
func (s *stage) followFloor() error {
	floor, laid := s.scene.Floor()
	if wanted := wantsFloor(&s.config.Settings); laid && s.scene.Instances[floor].Hidden == wanted {
		s.scene.Instances[floor].Hidden = !wanted
		return s.renderer.Scene().InstanceChanged(floor)
	}
	return nil
}
