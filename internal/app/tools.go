package app

import "vrrender/internal/viewer/tools"

// handTools gives a stage the tools, as the last display left them.
func (r *run) handTools(s *stage) {
	r.tools.Surfaces, r.tools.Flash, r.tools.Log = s.surfaces, s.notice.flash, r.config.say
	s.tool = &r.tools
}

// applyTools changes the scene as the tools have been asked to.
func (l *loop) applyTools() {
	if s := l.stage; s.ready() {
		recap, err := l.run.tools.Apply(s.renderer.Scene())
		if recap {
			s.scene.caps.Forget()
		}
		if err != nil {
			s.notice.post("", err)
		}
	}
}

// putToolAway reports whether there was one in hand.
func (s *stage) putToolAway() bool {
	held := s.tool.Mode() != tools.MoveAbout
	if held {
		s.tool.Choose(tools.MoveAbout)
	}
	return held
}
