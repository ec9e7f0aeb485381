package app

import "vrrender/scenes/raycast"

// sceneIndex is made beside the frames, and only for a scene that is walked in or pointed at.
type sceneIndex struct {
	coming chan *raycast.Index
	made   *raycast.Index
}

// surfaces casts rays at what is shown. It is nil until some time after the first call for a scene.
func (s *stage) surfaces() *raycast.Index {
	if s.scene == nil {
		return nil
	}
	scene, index := s.scene.Scene, &s.scene.index
	if index.coming == nil {
		index.coming = make(chan *raycast.Index, 1)
		go func() { index.coming <- raycast.New(scene) }()
	}
	if len(index.coming) > 0 {
		index.made = <-index.coming
	}
	return index.made
}
