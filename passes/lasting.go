package passes

import "vrrender/internal/gpu"

// Lasting owns what outlives a list of passes, so that a change of settings does not start it afresh.
type Lasting struct {
	track    kept[trackKey, track]
	history  kept[*track, gpu.Image]
	veils    kept[*track, gpu.Image]
	shadows  kept[[2]bool, shadowMaps]
	exposure kept[struct{}, exposureState]
	lamps    kept[struct{}, lampMaps]
	surfels  kept[Quality, surfelCache]

	held []*holding
}

// kept is a value with its GPU objects. It is made again when its key, which is all that it depends on, changes.
type kept[Key comparable, T any] struct {
	holding
	key   Key
	value *T
}

type holding struct {
	scope        *gpu.Scope
	made, wanted bool
}

func (k *kept[Key, T]) get(f *Frame, key Key, create func(*gpu.Scope) *T) *T {
	if k.scope == nil {
		k.scope, f.lasting.held = f.scope.Device.NewScope(), append(f.lasting.held, &k.holding)
	}
	if !k.made || k.key != key {
		k.scope.Release()
		k.key, k.value = key, create(k.scope)
	}
	k.made, k.wanted = k.scope.Err() == nil, true
	f.scope.Require(k.scope)
	return k.value
}

func (h *holding) release() {
	if h.scope != nil {
		h.scope.Release()
	}
	h.made = false
}

// Sweep releases what no effect has asked for since the last sweep.
func (l *Lasting) Sweep() {
	for _, h := range l.held {
		if !h.wanted {
			h.release()
		}
		h.wanted = false
	}
}

// Forget releases what depends on where the views have been.
func (l *Lasting) Forget() {
	for _, h := range []*holding{&l.track.holding, &l.history.holding, &l.veils.holding, &l.shadows.holding, &l.exposure.holding} {
		h.release()
	}
}

// Release releases it all.
func (l *Lasting) Release() {
	for _, h := range l.held {
		h.release()
	}
	*l = Lasting{}
}
