package tools

import (
	"fmt"
	"slices"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
)

// parts is what is hidden. A part is the instances of one node, which are neighbours, and goes by the first of them.
type parts struct {
	// byFlag were hidden when the scene was read, and byHand since, in order.
	byFlag, byHand []int
	// restored says that everything has been brought back, which overrules the flags for good.
	restored, changed bool
}

func partOf(scene *scenes.Scene, instance int) int {
	for node := scene.Instances[instance].Node; node != nil && instance > 0 && scene.Instances[instance-1].Node == node; {
		instance--
	}
	return instance
}

func beginsPart(scene *scenes.Scene, n int) bool {
	return n == 0 || scene.Instances[n].Node == nil || scene.Instances[n].Node != scene.Instances[n-1].Node
}

func (p *parts) enter(old, scene *scenes.Scene) {
	p.byFlag = nil
	for n := range scene.Instances {
		if scene.Instances[n].Hidden && !scene.Instances[n].Backdrop && beginsPart(scene, n) && !p.restored {
			p.byFlag = append(p.byFlag, n)
		}
	}
	var again []int
	for _, part := range p.byHand {
		if node := old.Instances[part].Node; node == nil { // a generated scene is the same each time
			if part < len(scene.Instances) && scene.Instances[part].Node == nil {
				again = append(again, part)
			}
		} else if twin, found := findAgain(node, scene); found {
			again = append(again, twin)
		}
	}
	p.byHand, p.changed = again, p.restored || len(again) > 0
}

// findAgain looks in a new reading of a file for the part with a node's name and number, or else the only one with its name.
func findAgain(old *scenes.Node, scene *scenes.Scene) (part int, found bool) {
	namesakes := 0
	for n := range scene.Instances {
		switch node := scene.Instances[n].Node; {
		case node == nil || node.Name != old.Name || !beginsPart(scene, n):
		case node.Index == old.Index:
			return n, true
		case node.Name != "":
			part, namesakes = n, namesakes+1
		}
	}
	return part, namesakes == 1
}

func (p *parts) apply(scene *scenes.Scene, drawn Drawn) error {
	p.changed = false
	hidden := map[int]bool{}
	for _, part := range slices.Concat(p.byFlag, p.byHand) {
		hidden[part] = true
	}
	var hides bool
	for n := range scene.Instances {
		if beginsPart(scene, n) {
			hides = hidden[n]
		}
		if instance := &scene.Instances[n]; instance.Hidden != hides && !instance.Backdrop {
			instance.Hidden = hides
			if err := drawn.InstanceChanged(n); err != nil {
				return err
			}
		}
	}
	if !p.restored || !slices.ContainsFunc(scene.Lights, isHidden) {
		return nil
	}
	for n := range scene.Lights {
		scene.Lights[n].Hidden = false
	}
	return drawn.LightsChanged()
}

func isHidden(light scenes.Light) bool { return light.Hidden }

func (t *Tools) hide(ray input.Ray, at *raycast.Hit, overlay *scenes.Overlay) {
	if at == nil || t.scene.Instances[at.Instance].Backdrop {
		return
	}
	part, name := partOf(t.scene, at.Instance), t.scene.Label(at.Instance)
	dot(overlay, at.Position, white)
	text := oneLine(name)
	if node := t.scene.Instances[part].Node; node != nil && node.Shows != "" && node.Shows != name {
		text += "\n" + oneLine(node.Shows)
	}
	overlay.Labels = append(overlay.Labels, scenes.Label{Text: text, At: at.Position, Pivot: above})
	if ray.Pulled && !slices.Contains(t.parts.byHand, part) {
		t.parts.byHand, t.parts.changed = append(t.parts.byHand, part), true
		t.Flash("Hidden. The panel's Tools page brings it back")
		t.Log(fmt.Sprintf("hid %.100q", name))
	}
}

// Hidden counts the parts and lights that are.
func (t *Tools) Hidden() (count int) {
	for n := 0; t.scene != nil && !t.parts.restored && n < len(t.scene.Lights); n++ {
		if t.scene.Lights[n].Hidden {
			count++
		}
	}
	return count + len(t.parts.byFlag) + len(t.parts.byHand)
}

// LastHidden names the part that Unhide would bring back, or is empty.
func (t *Tools) LastHidden() string {
	if len(t.parts.byHand) == 0 {
		return ""
	}
	return t.scene.Label(t.parts.byHand[len(t.parts.byHand)-1])
}

// Unhide brings back the last part that was hidden by pointing.
func (t *Tools) Unhide() {
	t.parts.byHand, t.parts.changed = t.parts.byHand[:max(len(t.parts.byHand)-1, 0)], true
}

// ShowAll brings back every part and light, those that the command line hid too.
func (t *Tools) ShowAll() { t.parts = parts{restored: true, changed: true} }
