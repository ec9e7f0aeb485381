package gltf

import (
	"bytes"
	"hash/maphash"
	"slices"
	"sync"
)

const (
	pageSize  = mebibyte / 4
	smallView = pageSize / 4
	heldPages = 64
)

// smallViews reads them a page at a time, since a read for each would be slow. It keeps one copy of those
// that are equal, as the indices of CAD parts of one shape are.
type smallViews struct {
	lock sync.Mutex
	// pages has nil for one that has made room for another. None is read twice, whatever the order of the views.
	pages  map[page]*result[[]byte]
	held   []page
	byHash map[uint64][]byte
	seed   maphash.Seed
}

type page struct {
	*content
	start int
}

func newSmallViews() *smallViews {
	return &smallViews{pages: map[page]*result[[]byte]{}, byHash: map[uint64][]byte{}, seed: maphash.MakeSeed()}
}

func (s *smallViews) read(from *content, first, end int, b *budget) ([]byte, error) {
	data, err := s.borrow(from, first, end)
	if err != nil {
		return nil, err
	}
	hash := maphash.Bytes(s.seed, data)
	s.lock.Lock()
	known := s.byHash[hash]
	s.lock.Unlock()
	if bytes.Equal(known, data) {
		return known, b.spend(len(data) / 16) // it takes no memory, but a little time
	}
	if err := b.spend(len(data)); err != nil {
		return nil, err
	}
	data = slices.Clip(slices.Clone(data))
	s.lock.Lock()
	defer s.lock.Unlock()
	s.byHash[hash] = data
	return data, nil
}

// borrow gives bytes that may be part of a page, which they would keep in memory.
func (s *smallViews) borrow(from *content, first, end int) ([]byte, error) {
	start := first - first%pageSize
	held := s.hold(page{from, start})
	if held == nil || end > start+pageSize {
		return from.part(first, end).readAll()
	}
	data, err := held.get(from.part(start, min(start+pageSize, from.size())).readAll)
	if err != nil {
		return nil, err
	}
	return data[first-start : end-start], nil
}

func (s *smallViews) hold(p page) *result[[]byte] {
	s.lock.Lock()
	defer s.lock.Unlock()
	if _, met := s.pages[p]; !met {
		if s.pages[p], s.held = new(result[[]byte]), append(s.held, p); len(s.held) > heldPages {
			s.pages[s.held[0]], s.held = nil, s.held[1:]
		}
	}
	return s.pages[p]
}
