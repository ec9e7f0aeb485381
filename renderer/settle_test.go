package renderer

import (
	"cmp"
	"context"
	"image"
	"math/rand/v2"
	"testing"
	"time"
)

func TestPacedRaysComeToFillWhatAFrameCanSpare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		// From a fast GPU to one forty times slower, with a frame that is idle or already too long.
		perRay, rest := 3+120*random.Float64(), time.Duration(1.2*random.Float64()*float64(period))
		want := max(min(0.9-rest.Seconds()/period.Seconds(), mostShare), leastShare*max(rest.Seconds()/period.Seconds(), 1))
		rays, inFlight := gpuRaysPerFrame, [2]int{gpuRaysPerFrame, gpuRaysPerFrame}
		for frame := range 120 { // each is measured two frames late
			spent := time.Duration(perRay * float64(inFlight[frame%2]))
			inFlight[frame%2], rays = rays, pacedRays(rays, spent, rest+spent, period)
			if share := spent.Seconds() / period.Seconds(); frame > 60 && (share < 0.9*want || share > 1.1*want) {
				t.Fatalf("at %.0f ns a ray beside %v of other work, frame %d gives light %.3f of its period, want %.3f", perRay, rest, frame, share, want)
			}
		}
	}
}

func TestPacedRaysStayWithinBoundsWhateverIsMeasured(t *testing.T) {
	for _, spent := range []time.Duration{0, 1, time.Hour} {
		for _, frame := range []time.Duration{0, spent, 2 * time.Hour} {
			rays := gpuRaysPerFrame
			for range 300 {
				next := pacedRays(rays, spent, frame, period)
				if next < max(rays/2, 1) || next > rays+rays/8 || next > 1<<22 {
					t.Fatalf("with %v of %v spent, %d rays become %d", spent, frame, rays, next)
				}
				rays = next
			}
		}
	}
}

func TestSettlingStopsWhenAskedAndGoesOnLater(t *testing.T) {
	s := newStage(t, under(blackSky, nil, room(chamber, glowing(neutral(0)))...), traced(1), roomTestSize)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	must(t, s.Settle(ctx))
	early := s.Settled()
	must(t, s.Settle(t.Context()))
	if s.Restart(); early || !s.Settled() {
		t.Errorf("settled is %v after an interruption, and %v at the end", early, s.Settled())
	}
}

func TestADisplaysPeriodPacesTheLightByMeasuredFrames(t *testing.T) {
	views := allRound(t, origin)[0]
	// No device is so fast or so slow that these could go the other way.
	for period, change := range map[time.Duration]int{0: 0, time.Nanosecond: -1, time.Hour: 1} {
		s := newStage(t, under(blackSky, nil, room(chamber, glowing(neutral(0)))...), traced(0), image.Pt(8, 8))
		s.PaceLight(period)
		s.after(4, views)
		if got := cmp.Compare(s.parameters.LightRays, s.raysPerFrame()); got != change {
			t.Errorf("with a period of %v, %d rays a frame became %d", period, s.raysPerFrame(), s.parameters.LightRays)
		}
	}
}

func TestSettlingWaitsForTheLightOfAChangeOfShadows(t *testing.T) {
	settings := traced(2)
	s := settledStage(t, under(evenSky(1), nil, panel(ground, 2, matte(1, 1, 1))), settings)
	settings.Shadows = false
	s.Configure(settings)
	must(t, s.Settle(t.Context()))
	if s.draw(squareViews(0, nil)); !s.Settled() {
		t.Error("the light has begun again in the first frame")
	}
}
