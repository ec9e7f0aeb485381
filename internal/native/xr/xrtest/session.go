package xrtest

import (
	"slices"
	"time"

	"vrrender/internal/native/xr"
)

type session struct {
	handle        xr.Session
	binding       xr.GraphicsBindingVulkanKHR
	state         xr.SessionState
	configuration xr.ViewConfigurationType
	// synchronised says that a frame has been ended since the session began.
	running, synchronised, exitRequested bool

	rate float32
	// now is the latest frame's display time.
	now           xr.Time
	waited, begun bool

	swapchains map[xr.Swapchain]*swapchain
	spaces     map[xr.Space]space
	hands      map[xr.HandTrackerEXT]xr.HandEXT
	// origins has where LOCAL is in STAGE, oldest first.
	origins          []origin
	attached, synced bool
}

func (s *session) period() xr.Duration { return xr.Duration(float64(time.Second) / float64(s.rate)) }

func (c commands) CreateSession(_ xr.Instance, info *xr.SessionCreateInfo, handle *xr.Session) xr.Result {
	r := c.script
	binding := chained[xr.GraphicsBindingVulkanKHR](info, xr.TypeGraphicsBindingVulkanKHR)
	switch {
	case r.session != nil:
		return c.violation(xr.ErrorLimitReached, "there is a session already")
	case info.SystemId != system:
		return c.violation(xr.ErrorSystemInvalid, "system %d", info.SystemId)
	case !r.instance.askedRequirements:
		return c.violation(xr.ErrorGraphicsRequirementsCallMissing, "the requirements come first")
	case binding == nil || binding.PhysicalDevice != r.instance.physical:
		return c.violation(xr.ErrorGraphicsDeviceInvalid, "the device is not the one that was named")
	}
	*handle = newHandle[xr.Session](r)
	r.session = &session{
		handle: *handle, binding: *binding, rate: float32(r.Headset.RefreshRate), now: xr.Time(time.Hour),
		swapchains: map[xr.Swapchain]*swapchain{}, spaces: map[xr.Space]space{}, hands: map[xr.HandTrackerEXT]xr.HandEXT{}, origins: []origin{r.originAtHead(0)},
	}
	return xr.Success
}

func (c commands) DestroySession(handle xr.Session) xr.Result {
	r := c.script
	for chain := range r.session.swapchains {
		_ = c.DestroySwapchain(chain)
	}
	for space := range r.session.spaces {
		delete(r.handles, uint64(space))
	}
	for hand := range r.session.hands {
		delete(r.handles, uint64(hand))
	}
	delete(r.handles, uint64(handle))
	r.session = nil
	return xr.Success
}

// stepSession takes the session one state towards where the script wants it.
func (r *Runtime) stepSession() {
	s := r.session
	if next := r.nextState(); next != s.state {
		s.state = next
		post(r, xr.EventDataSessionStateChanged{Session: s.handle, State: next, Time: s.now})
	}
}

func (r *Runtime) nextState() xr.SessionState {
	s := r.session
	exiting := r.Quit || s.exitRequested
	stopping := exiting || r.TakenOff
	for _, step := range []struct {
		from, to xr.SessionState
		when     bool
	}{
		{s.state, xr.SessionStateLossPending, r.Losing},
		{xr.SessionStateUnknown, xr.SessionStateIdle, true},
		{xr.SessionStateIdle, xr.SessionStateExiting, exiting},
		{xr.SessionStateIdle, xr.SessionStateReady, !stopping},
		{xr.SessionStateReady, xr.SessionStateSynchronized, s.synchronised},
		{xr.SessionStateSynchronized, xr.SessionStateStopping, stopping},
		{xr.SessionStateSynchronized, xr.SessionStateVisible, true},
		{xr.SessionStateVisible, xr.SessionStateSynchronized, stopping},
		{xr.SessionStateVisible, xr.SessionStateFocused, !r.Unfocused},
		{xr.SessionStateFocused, xr.SessionStateVisible, stopping || r.Unfocused},
		{xr.SessionStateStopping, xr.SessionStateIdle, !s.running},
	} {
		if step.from == s.state && step.when {
			return step.to
		}
	}
	return s.state
}

func (c commands) notRunning() xr.Result {
	return c.violation(xr.ErrorSessionNotRunning, "the session is in %v", c.script.session.state)
}

func (c commands) BeginSession(_ xr.Session, info *xr.SessionBeginInfo) xr.Result {
	s := c.script.session
	if s.running || s.state != xr.SessionStateReady {
		return c.violation(xr.ErrorSessionNotReady, "the session is in %v", s.state)
	}
	if c.views(info.PrimaryViewConfigurationType) == nil {
		return xr.ErrorViewConfigurationTypeUnsupported
	}
	s.running, s.configuration = true, info.PrimaryViewConfigurationType
	s.now += xr.Time(time.Minute)
	return xr.Success
}

func (c commands) EndSession(xr.Session) xr.Result {
	s := c.script.session
	if !s.running || s.state != xr.SessionStateStopping {
		return c.violation(xr.ErrorSessionNotStopping, "the session is in %v", s.state)
	}
	s.running, s.synchronised, s.waited, s.begun = false, false, false, false
	return xr.Success
}

func (c commands) RequestExitSession(xr.Session) xr.Result {
	if !c.script.session.running {
		return c.notRunning()
	}
	c.script.session.exitRequested = true
	return xr.Success
}

func (c commands) WaitFrame(_ xr.Session, _ *xr.FrameWaitInfo, state *xr.FrameState) xr.Result {
	r, s := c.script, c.script.session
	if !s.running {
		return c.notRunning()
	}
	if s.waited {
		return c.violation(xr.ErrorCallOrderInvalid, "it would block for ever, as the last frame was not begun")
	}
	s.now += xr.Time(s.period()) * xr.Time(1+r.Stall)
	s.waited, r.Stall = true, 0
	visible := s.state == xr.SessionStateVisible || s.state == xr.SessionStateFocused
	state.PredictedDisplayTime, state.PredictedDisplayPeriod, state.ShouldRender = s.now, s.period(), flag(visible && !r.Hidden)
	return xr.Success
}

func (c commands) BeginFrame(xr.Session, *xr.FrameBeginInfo) xr.Result {
	s := c.script.session
	if !s.waited {
		return c.violation(xr.ErrorCallOrderInvalid, "no frame has been waited for")
	}
	discarded := s.begun
	if s.waited, s.begun = false, true; discarded {
		return c.violation(xr.FrameDiscarded, "the last frame was not ended")
	}
	return xr.Success
}

func (c commands) EnumerateDisplayRefreshRatesFB(_ xr.Session, capacity uint32, count *uint32, first *float32) xr.Result {
	return list(c.script.RefreshRates, capacity, count, first)
}

func (c commands) GetDisplayRefreshRateFB(_ xr.Session, rate *float32) xr.Result {
	*rate = c.script.session.rate
	return xr.Success
}

func (c commands) RequestDisplayRefreshRateFB(_ xr.Session, rate float32) xr.Result {
	r := c.script
	if rate == 0 {
		rate = float32(r.Headset.RefreshRate)
	} else if !slices.Contains(r.RefreshRates, rate) {
		return c.violation(xr.ErrorDisplayRefreshRateUnsupportedFB, "%v Hz is not offered", rate)
	}
	post(r, xr.EventDataDisplayRefreshRateChangedFB{FromDisplayRefreshRate: r.session.rate, ToDisplayRefreshRate: rate})
	r.session.rate = rate
	return xr.Success
}

func (c commands) PerfSettingsSetPerformanceLevelEXT(_ xr.Session, domain xr.PerfSettingsDomainEXT, level xr.PerfSettingsLevelEXT) xr.Result {
	c.script.Levels[domain] = level
	return xr.Success
}
