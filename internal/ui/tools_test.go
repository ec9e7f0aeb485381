package ui

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/tools"
	"vrrender/scenes"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

func TestTheToolsPageChoosesCutsAndBringsBack(t *testing.T) {
	const toolsTab = 1
	measure, showAll, noCut, middleOfSlider := image.Pt(140, 377), image.Pt(335, 466), image.Pt(335, 542), image.Pt(643, 542)
	shown, hidden := scenetest.Block(visibility.Box{Max: mgl32.Vec3{1, 4, 1}}), scenetest.Block(visibility.Box{Max: mgl32.Vec3{1, 1, 1}})
	hidden.Hidden = true
	s := newStage(t, quad)
	s.Tools = &tools.Tools{Flash: func(string) {}}
	s.Tools.Enter(&scenes.Scene{Instances: []scenes.Instance{shown, hidden}}, nil, false)
	s.click(tab(toolsTab))
	if asked := s.click(measure); !asked.Close || s.Tools.Mode() != tools.Measure {
		t.Errorf("choosing a tool asks for %+v, and gives mode %d", asked, s.Tools.Mode())
	}
	s.click(middleOfSlider)
	if height, cuts := s.Tools.Section(); !cuts || math.Abs(height-2) > 0.1 {
		t.Errorf("the slider's middle gives %v, %v; want half of 4 m", height, cuts)
	}
	lifeSize := image.Pt(144, 964)
	s.InHeadset = true
	if s.click(lifeSize).LifeSize {
		t.Error("at life size its button can be clicked")
	}
	s.Rescaled = true
	if asked := s.click(lifeSize); !asked.LifeSize || !asked.Close {
		t.Errorf("Life size asks for %+v", asked)
	}
	s.expect(s.picture("tools"), image.Pt(975, 790), backdrop) // no scroll bar
	before := s.Tools.Hidden()
	s.click(showAll)
	s.click(noCut)
	if _, cuts := s.Tools.Section(); cuts || before != 1 || s.Tools.Hidden() != 0 {
		t.Errorf("%d parts were hidden and %d are, and cuts is %v", before, s.Tools.Hidden(), cuts)
	}
}
