package app

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"vrrender/scenes"
	"vrrender/scenes/caps"
)

// Opening is what the command line leaves out of a scene, so as to see into it.
type Opening struct {
	// Hide has the labels of nodes.
	Hide []string
	// Section, if set, is a Y in the file's coordinates.
	Section *float64
}

// capPatience is how long a frame that somebody watches waits for the caps of a section that has moved.
const capPatience = 2 * time.Millisecond

func (s *loadedScene) hideParts() error {
	for _, label := range s.source.opening.Hide {
		if !s.Hide(label) {
			return fmt.Errorf("%s: there is no node %q to hide: it has %s", s.source, label, cmp.Or(s.Labels().Like(label), "none"))
		}
	}
	return nil
}

// cutOpen comes once the scene has its size and its pose.
func (c *Config) cutOpen(ctx context.Context, scene *loadedScene) error {
	asked := scene.source.opening.Section
	if asked == nil {
		return nil
	}
	height, bounds := scene.LocateHeight(*asked), scene.Bounds()
	if !bounds.Empty() && (height <= bounds.Min.Y() || height > bounds.Max.Y()) {
		c.say(fmt.Sprintf("--section %v cuts through nothing: the scene's Y runs from %.6g to %.6g", *asked, scene.InFile(bounds.Min).Y(), scene.InFile(bounds.Max).Y()))
	}
	scene.Section = scenes.SectionAt(height, bounds.Span())
	return scene.caps.Follow(ctx, scene.Scene, caps.Forever)
}

func (s *stage) followCaps() error {
	patience := caps.Forever
	if s.paced {
		patience = capPatience
	}
	return s.scene.caps.Follow(context.Background(), s.scene.Scene, patience)
}
