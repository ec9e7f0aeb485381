package prepare

import "vrrender/scenes"

// Section is the scene's own, or nil. Its height and its caps may change between any two frames.
func (l *Layout) Section() *scenes.Section { return l.source.Section }

// IsCut says that there is one. Only then do pipelines allow for it, so one that comes or goes needs others.
func (l *Layout) IsCut() bool { return l.source.Section != nil }

// SectionChanged has the shadows and the light follow a section that has come, moved or gone.
func (l *Layout) SectionChanged() { l.Revisions.Geometry++ }
