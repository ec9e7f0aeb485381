package motion

import (
	"testing"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
)

// pen notes the rays that it is given.
type pen struct {
	claims   bool
	last     input.Ray
	pulls    int
	releases int
}

func (p *pen) Use(ray input.Ray, _ *scenes.Overlay) input.Claim {
	if p.last = ray; ray.Pulled {
		p.pulls++
	}
	if ray.Released {
		p.releases++
	}
	return input.Claim{Button: p.claims, Reach: 3, Hint: "Draw"}
}

func TestATriggerThatAToolClaimsDoesNotTeleport(t *testing.T) {
	w, tool := newWearer(t, floor), &pen{claims: true}
	w.SetTool(tool)
	w.push(w.right, lean{1, 0}, 0.1)
	stood := w.eyes()
	for _, hand := range []*input.Hand{w.right, w.left} {
		hand.Aim.Position[0] += 0.1
		hand.Trigger = true
		w.step()
		tool.claims = false // the press stays its own
		w.step()
		wantEqual(t, "pressed", tool.last.Pressed, true)
		wantNear(t, "the ray's origin", tool.last.Origin, w.inWorld(hand.Aim).Position)
		wantNear(t, "its direction", tool.last.Direction, vec{0.5, 0, -0.866})
		hand.Trigger, tool.claims = false, true
		w.step()
	}
	wantEqual(t, "pulls and releases", [2]int{tool.pulls, tool.releases}, [2]int{2, 2})
	wantNear(t, "the eyes", w.eyes(), stood)

	tool.claims = false
	w.click(&w.left.Trigger)
	if w.eyes().Sub(stood).Len() < 1 || tool.releases != 2 {
		t.Errorf("a trigger that the tool left took the eyes from %v to %v, and was released to it %d times", stood, w.eyes(), tool.releases-2)
	}
	w.SetPanelOpen(true)
	w.step()
	wantEqual(t, "a ray while the panel is open", tool.last.Present, false)
}

func TestAToolInHandBringsLabelsForTeleportingAndPuttingItAway(t *testing.T) {
	w := newWearer(t, floor)
	w.click(&w.right.Menu)
	w.click(&w.right.Menu)
	w.SetTool(&pen{claims: true})
	w.wait(1)
	wantEqual(t, "the labels", w.shows("B or Menu\tPut tool away") && w.shows("Stick\tTurn, teleport"), true)
}
