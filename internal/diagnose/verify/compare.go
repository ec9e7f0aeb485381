package verify

import (
	"fmt"
	"math"
	"sync"
)

// tolerance is how far two renders may differ. docs/verify.md gives the reasons.
type tolerance struct {
	// difference is the most that a pixel may differ by, and strays the share of pixels that may exceed it.
	difference, strays float64
}

var (
	// identical is for the same programs on the same input.
	identical = tolerance{}
	// rounding is for the same sums in another program: one 8-bit step, or five of a half float.
	rounding = tolerance{difference: 0.005}
	// recompiled is for other vertex programs too, whose rounding can move an edge across a pixel's centre.
	recompiled = tolerance{difference: rounding.difference, strays: 0.001}
	// shifted is for another viewport too, whose corners snap to another place within a pixel, and take their textures along.
	shifted = tolerance{difference: 0.03, strays: 0.003}
)

// straysAmong rounds up, unless there are so few pixels that one is a fair part of them.
func (t tolerance) straysAmong(pixels int) int {
	return min(int(math.Ceil(t.strays*float64(pixels))), pixels/100)
}

func (t tolerance) String() string {
	if t.strays == 0 {
		return percent(t.difference)
	}
	return fmt.Sprintf("%s in %s of pixels", percent(t.difference), percent(1-t.strays))
}

func percent(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }

// pair is one eye of an image from two renders.
type pair struct {
	got, want plane
	// counts says whether a texel is to be compared.
	counts func(n int) bool
}

// comparison is of one image, in every eye.
type comparison struct {
	name string
	eyes []pair

	compared, beyond int
	worst            float64
}

func (c *comparison) measure(t tolerance) {
	for _, p := range c.eyes {
		for n := range p.got.count() {
			if !p.counts(n) {
				continue
			}
			c.compared++
			difference := float64(p.want.difference(&p.got, n))
			if math.IsNaN(difference) {
				difference = 1
			}
			if difference > c.worst {
				c.worst = difference
			}
			if difference > t.difference {
				c.beyond++
			}
		}
	}
}

// judge makes a row of some comparisons. The first that is wrong gives it its pictures.
func judge(check, pass string, t tolerance, comparisons ...*comparison) Row {
	var measuring sync.WaitGroup
	for _, c := range comparisons {
		measuring.Go(func() { c.measure(t) })
	}
	measuring.Wait()

	row, worst := Row{Check: check, Pass: pass, Tolerance: t.String(), Result: NotExercised}, 0.0
	for _, c := range comparisons {
		worst = max(worst, c.worst)
		switch {
		case row.Result == Failed:
		case c.beyond > t.straysAmong(c.compared):
			row.Result, row.Note = Failed, fmt.Sprintf("%d of %d pixels of %s", c.beyond, c.compared, c.name)
			row.Pictures = c.pictures(t)
		case c.compared > 0:
			row.Result = Passed
		}
	}
	if row.Result == NotExercised {
		return unexercised(check, pass, "it changed nothing in view")
	}
	row.Worst = percent(worst)
	return row
}

// anyTexel reports whether something holds for any texel of a plane.
func anyTexel(p plane, holds func(n int) bool) bool {
	for n := range p.count() {
		if holds(n) {
			return true
		}
	}
	return false
}
