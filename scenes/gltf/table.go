package gltf

import (
	"fmt"
	"sync"
	"sync/atomic"

	"vrrender/internal/parallel"
)

// useEntry parses one entry of an array and passes it on. It adds the entry's
// place, such as accessors[3], to any error.
func useEntry[JSON any](at place, entries array, use func(JSON) error) error {
	if int(at.index) >= len(entries) {
		return missingEntry(at.name, entries, at.index)
	}
	var entry JSON
	err := parse(at, entries[at.index], &entry)
	if err == nil {
		err = use(entry)
	}
	if err != nil {
		return fmt.Errorf("%s[%d]: %w", at.name, at.index, err)
	}
	return nil
}

func missingEntry(name string, entries array, index integer) error {
	return fmt.Errorf("%s[%d] does not exist: the array's length is %d", name, index, len(entries))
}

// entriesPerCore is how many small entries of an array a core takes at a time.
const entriesPerCore = 128

// onAllCores works on each index below count, and returns the error of the lowest that fails.
func onAllCores(count, grain int, work func(index int) error) error {
	var (
		lock   sync.Mutex
		failed atomic.Int64
		first  error
	)
	failed.Store(int64(count))
	parallel.For(count, grain, func(index int) {
		if int64(index) > failed.Load() {
			return
		}
		if err := work(index); err != nil {
			lock.Lock()
			defer lock.Unlock()
			if int64(index) < failed.Load() {
				failed.Store(int64(index))
				first = err
			}
		}
	})
	return first
}

// result is a value that the first goroutine to want it makes, while any other waits.
type result[Value any] struct {
	once  sync.Once
	value Value
	err   error
}

func (r *result[Value]) get(produce func() (Value, error)) (Value, error) {
	r.once.Do(func() { r.value, r.err = produce() })
	return r.value, r.err
}

// memo holds a result for each key.
type memo[Key comparable, Value any] struct {
	lock    sync.Mutex
	results map[Key]*result[Value]
}

func (m *memo[Key, Value]) get(key Key, produce func() (Value, error)) (Value, error) {
	m.lock.Lock()
	if m.results == nil {
		m.results = map[Key]*result[Value]{}
	}
	found := m.results[key]
	if found == nil {
		found = new(result[Value])
		m.results[key] = found
	}
	m.lock.Unlock()
	return found.get(produce)
}

// table converts each entry of an array at most once, so all that refer to an
// entry share its value. Any goroutine may ask.
type table[JSON, Value any] struct {
	place   place
	entries array
	convert func(place, JSON) (Value, error)
	results func() []atomic.Pointer[result[Value]]
	// extra has entries that the file lacks, at the indices that extraIndex gives. Their values are not kept.
	extra []JSON
}

// extraIndex is negative, so that no file can name it. It is its own inverse.
func extraIndex(n integer) integer { return -1 - n }

func newTable[JSON, Value any](first place, entries array, convert func(place, JSON) (Value, error)) table[JSON, Value] {
	results := sync.OnceValue(func() []atomic.Pointer[result[Value]] { return make([]atomic.Pointer[result[Value]], len(entries)) })
	return table[JSON, Value]{place: first, entries: entries, convert: convert, results: results}
}

func (t table[JSON, Value]) get(index integer) (value Value, err error) {
	if index < 0 {
		return t.convert(place{load: t.place.load, name: "a Draco stream's attributes", index: extraIndex(index)}, t.extra[extraIndex(index)])
	}
	if int(index) >= len(t.entries) {
		return value, missingEntry(t.place.name, t.entries, index)
	}
	slot := &t.results()[index]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, new(result[Value]))
	}
	return slot.Load().get(func() (value Value, err error) {
		at := t.place.at(index)
		err = useEntry(at, t.entries, func(entry JSON) (err error) {
			value, err = t.convert(at, entry)
			return err
		})
		return value, err
	})
}

// require follows a reference that the specification makes mandatory.
func (t table[JSON, Value]) require(property string, index optional[integer]) (value Value, err error) {
	if !index.present {
		return value, fmt.Errorf("%s is missing", property)
	}
	return t.get(index.value)
}

// find follows an optional reference, and gives the zero value without one.
func (t table[JSON, Value]) find(index optional[integer]) (value Value, err error) {
	if !index.present {
		return value, nil
	}
	return t.get(index.value)
}

// findOr is find for a part that an entry can do without.
func (t table[JSON, Value]) findOr(from place, index optional[integer], remedy string) (Value, error) {
	value, err := t.find(index)
	if err != nil {
		var none Value
		return none, from.forgive(err, remedy)
	}
	return value, nil
}

// converted is zero for an entry that nothing has asked for. No goroutine may be converting it.
func (t table[JSON, Value]) converted(index integer) (value Value) {
	if int(index) < len(t.entries) && t.results()[index].Load() != nil {
		value = t.results()[index].Load().value
	}
	return value
}
