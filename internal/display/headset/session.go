package headset

import (
	"slices"
	"time"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
)

// idlePause spaces out polls while no frame loop sets the pace.
const idlePause = 20 * time.Millisecond

// exitLimit is how long the runtime has to wind a session down.
var exitLimit = 3 * time.Second

// session follows the runtime's states, and keeps the order of its frame calls.
type session struct {
	instance *instance
	device   *gpu.Device
	handle   xr.Session
	say      func(string)

	state      xr.SessionState
	running    bool
	inFrame    bool
	wasFocused bool
	timing     xr.FrameState
	pace       pace
	// blank is how long it has had the focus and asked for no picture, and wantedPicture says that it ever did ask.
	blank         time.Duration
	wantedPicture bool
	masks         [mostViews]cachedMask

	floorKind xr.ReferenceSpaceType
	// moves are the times to come at which the room's origin changes.
	moves []xr.Time

	refreshRates []float64
	preferred    display.Preferences

	// What the runtime is handed lives here, so that a frame allocates nothing.
	event     xr.EventDataBuffer
	waitInfo  xr.FrameWaitInfo
	beginInfo xr.FrameBeginInfo
	endInfo   xr.FrameEndInfo
	layers    [3]*xr.CompositionLayerBaseHeader
}

func newSession(i *instance, device *gpu.Device, say func(string)) (*session, error) {
	s := &session{instance: i, device: device, say: say}
	info := &xr.SessionCreateInfo{SystemId: i.system}
	info.Extend(&xr.GraphicsBindingVulkanKHR{
		Instance: device.Instance.Handle, PhysicalDevice: device.Physical, Device: device.Handle, QueueFamilyIndex: device.QueueFamily,
	})
	err := s.onQueue(func() (err error) {
		s.handle, err = xr.CreateSession(i.handle, info)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// onQueue makes a call in which the runtime may use the device's queue. The specification lists four,
// but Virtual Desktop's runtime also submits as sessions and swapchains come and go.
func (s *session) onQueue(call func() error) error {
	s.device.QueueLock.Lock()
	defer s.device.QueueLock.Unlock()
	return s.instance.inRuntime(call)
}

// poll handles every event that is waiting.
func (s *session) poll() error {
	for {
		if result, err := xr.PollEvent(s.instance.handle, &s.event); err != nil || result == xr.EventUnavailable {
			return err
		}
		switch event := s.event.Event().(type) {
		case *xr.EventDataSessionStateChanged:
			if err := s.enter(event.State); err != nil {
				return err
			}
		case *xr.EventDataInstanceLossPending:
			s.state, s.running = xr.SessionStateLossPending, false
			return xr.ErrorInstanceLost
		case *xr.EventDataReferenceSpaceChangePending:
			// The wearer's own recentring moves LOCAL, and leaves STAGE where it is.
			if kind := event.ReferenceSpaceType; kind == s.floorKind || kind == xr.ReferenceSpaceTypeLocal {
				s.moves = append(s.moves, event.ChangeTime)
			}
		case *xr.EventDataDisplayRefreshRateChangedFB:
			s.pace.stateRate(event.ToDisplayRefreshRate)
		case *xr.EventDataVisibilityMaskChangedKHR, *xr.EventDataEventsLost:
			s.expireMasks()
		}
	}
}

// originMoved reports, once, that a change of the room's origin has taken effect by this frame.
func (s *session) originMoved() bool {
	pending := len(s.moves)
	s.moves = slices.DeleteFunc(s.moves, func(at xr.Time) bool { return at <= s.timing.PredictedDisplayTime })
	return len(s.moves) < pending
}

func (s *session) focused() bool { return s.state == xr.SessionStateFocused }

// ended returns the error of a state that the session cannot leave.
func (s *session) ended() error {
	switch s.state {
	case xr.SessionStateLossPending:
		return xr.ErrorSessionLost
	case xr.SessionStateExiting:
		return display.ErrClosed
	}
	return nil
}

func (s *session) enter(state xr.SessionState) error {
	s.state = state
	switch state {
	case xr.SessionStateReady:
		err := s.onQueue(func() error {
			return xr.BeginSession(s.handle, &xr.SessionBeginInfo{PrimaryViewConfigurationType: s.instance.views.kind})
		})
		s.running = err == nil
		s.pace.restart()
		return err
	case xr.SessionStateFocused:
		if !s.wasFocused {
			s.say("the session is focused: showing in " + s.instance.systemName)
		}
		s.wasFocused = true
	case xr.SessionStateStopping:
		s.running = false
		return s.onQueue(func() error { return xr.EndSession(s.handle) })
	case xr.SessionStateLossPending:
		s.running = false
	}
	return s.ended()
}

// beginFrame waits for the next frame, and reports whether one has begun, which endFrame must end.
func (s *session) beginFrame() (bool, error) {
	if err := s.ended(); err != nil {
		return false, err
	}
	if err := s.poll(); err != nil {
		return false, err
	}
	if !s.running {
		time.Sleep(idlePause)
		return false, nil
	}
	if err := xr.WaitFrame(s.handle, &s.waitInfo, &s.timing); err != nil {
		return false, err
	}
	s.pace.advance(&s.timing)
	err := s.onQueue(func() error {
		_, err := xr.BeginFrame(s.handle, &s.beginInfo)
		return err
	})
	s.inFrame = err == nil
	return s.inFrame, err
}

// endFrame shows the layers that are not nil, the first at the back.
func (s *session) endFrame(layers ...*xr.CompositionLayerBaseHeader) error {
	s.inFrame = false
	s.endInfo = xr.FrameEndInfo{DisplayTime: s.timing.PredictedDisplayTime, EnvironmentBlendMode: s.instance.views.blendMode}
	for _, layer := range layers {
		if layer != nil {
			s.layers[s.endInfo.LayerCount], s.endInfo.Layers = layer, &s.layers[0]
			s.endInfo.LayerCount++
		}
	}
	return s.onQueue(func() error { return xr.EndFrame(s.handle, &s.endInfo) })
}

// leave asks the runtime to stop the session, and feeds it empty frames until it
// has. EXITING ends that as any failure does: a session may be destroyed in any state.
func (s *session) leave() {
	if !s.running || xr.RequestExitSession(s.handle) != nil {
		return
	}
	for deadline := time.Now().Add(exitLimit); time.Now().Before(deadline); {
		if s.inFrame && s.endFrame() != nil {
			return
		}
		if _, err := s.beginFrame(); err != nil {
			return
		}
	}
	s.say("the OpenXR runtime did not end the session in time: leaving anyway")
}

// destroy takes the session's spaces with it.
func (s *session) destroy() {
	_ = s.onQueue(func() error { return xr.DestroySession(s.handle) }) // it fails only on a bad handle
}
