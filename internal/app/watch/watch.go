// Package watch tells when files have changed and come to rest. It costs nothing while they are left alone.
package watch

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"time"
)

// rest is how long the files must go untouched, since an exporter writes several, each in many pieces.
const rest = 400 * time.Millisecond

// Watcher watches some paths, whatever becomes of the folders on the way to them. A nil one sees no change.
type Watcher struct {
	// paths are absolute, since the working folder may be one of those that go.
	paths []string
	// written says that a file's content has changed, and moved that a path may now lead elsewhere.
	written, moved, closed chan struct{}
	// stirred says that a change has begun, and changed that it has come to rest.
	stirred, changed atomic.Bool
}

// Files watches files that were read at a time, and so counts a change made since then. They need not exist.
func Files(paths []string, read time.Time) (*Watcher, error) {
	w := &Watcher{written: make(chan struct{}, 1), moved: make(chan struct{}, 1), closed: make(chan struct{}, 1)}
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		w.paths = append(w.paths, absolute)
	}
	routes, err := w.findRoutes()
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		// A file from the future has a wrong clock, and would be stale at every reading.
		if info, err := os.Stat(path); err == nil && info.ModTime().After(read) && info.ModTime().Before(time.Now()) {
			signal(w.written)
		}
	}
	go w.listen(routes)
	return w, nil
}

func signal(flag chan<- struct{}) {
	select {
	case flag <- struct{}{}:
	default:
	}
}

func (w *Watcher) listen(routes *routes) {
	var rested <-chan time.Time
	for {
		select {
		case <-w.closed:
			routes.close()
			return
		case <-rested:
			w.changed.Store(true)
			continue
		case <-w.written:
		case <-w.moved:
			if fresh, err := w.findRoutes(); err == nil { // otherwise the old ones serve until the next move
				routes.close()
				routes = fresh
			}
		}
		w.stirred.Store(true)
		w.changed.Store(false)
		rested = time.After(rest)
	}
}

// Changed reports each change once.
func (w *Watcher) Changed() bool {
	if w == nil || !w.changed.Swap(false) {
		return false
	}
	w.stirred.Store(false)
	return true
}

// Inherit takes over a change that an older watcher has not reported.
// A file that was moved into place during the reading keeps its old time, so only that one saw it.
func (w *Watcher) Inherit(older *Watcher) {
	if w != nil && older != nil && older.stirred.Load() {
		signal(w.written)
	}
}

// Close stops watching.
func (w *Watcher) Close() {
	if w != nil {
		signal(w.closed)
	}
}
