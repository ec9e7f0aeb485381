package app

import (
	"sync/atomic"

	"vrrender/scenes/raycast"
)

// sceneIndex is made beside the frames, and only for a scene that is walked in or pointed at.
type sceneIndex struct {
	begun bool
	made  atomic.Pointer[raycast.Index]
}

// surfaces casts rays at what is shown. It is nil until some time after the first call for a scene.
func (s *stage) surfaces() *raycast.Index {
	if s.scene == nil {
		return nil
	}
	scene, index := s.scene.Scene, &s.scene.index
	if !index.begun {
		index.begun = true
		go func() { index.made.Store(raycast.New(scene)) }()
	}
	return index.made.Load()
}
