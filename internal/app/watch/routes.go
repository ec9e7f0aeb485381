package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// routes watches each folder on the way to the files, as far as the way exists now.
type routes struct {
	events *fsnotify.Watcher
	// isFile has each name on the way, and whether it is the last.
	isFile sync.Map
	// reached has where each path that was followed leads, or "" for nowhere.
	reached map[string]string
	err     error
}

// descriptors keeps a watcher from opening while another closes. On Linux, fsnotify 1.10 may remove the watch of
// a moved folder after it has closed its descriptor, and so from whichever watcher has been given that number.
var descriptors sync.Mutex

func (w *Watcher) findRoutes() (*routes, error) {
	descriptors.Lock()
	events, err := fsnotify.NewWatcher()
	descriptors.Unlock()
	if err != nil {
		return nil, err
	}
	r := &routes{events: events, reached: map[string]string{}}
	go r.report(w) // on Windows, adding a folder waits while events go unread
	for _, path := range w.paths {
		r.follow(path, true)
	}
	if r.err != nil {
		r.close()
		return nil, r.err
	}
	return r, nil
}

func (r *routes) close() {
	descriptors.Lock()
	defer descriptors.Unlock()
	r.events.Close()
}

// follow returns a path without its links. It watches each folder before it looks inside, so as to miss nothing.
func (r *routes) follow(path string, isFile bool) string {
	if reached, known := r.reached[path]; known {
		return reached
	} else if filepath.Dir(path) == path {
		return path
	}
	r.reached[path] = "" // which ends a loop of links
	folder := r.follow(filepath.Dir(path), false)
	if folder == "" {
		return ""
	}
	name := filepath.Join(folder, filepath.Base(path))
	r.isFile.Store(name, isFile)
	if isFile || !reportsItself(name) {
		// A folder further up may be closed to us, and any may just have gone.
		if err := r.events.Add(folder); isFile && !errors.Is(err, fs.ErrNotExist) && r.err == nil {
			r.err = err
		}
	}
	if target, err := os.Readlink(name); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		r.follow(filepath.Clean(target), isFile)
	}
	if reached, err := filepath.EvalSymlinks(name); err == nil {
		r.isFile.Store(reached, isFile) // on Windows, its letter case may differ
		r.reached[path] = reached
	}
	return r.reached[path]
}

// reportsItself spares us the traffic of the two busiest folders. Except on Windows, a folder in them tells of its own move.
func reportsItself(name string) bool {
	home, _ := os.UserHomeDir()
	parent := filepath.Dir(name)
	info, err := os.Lstat(name)
	return runtime.GOOS != "windows" && (parent == home || parent == filepath.Clean(os.TempDir())) && err == nil && info.IsDir()
}

func (r *routes) report(w *Watcher) {
	for {
		select {
		case event, open := <-r.events.Events:
			if !open {
				return
			}
			switch isFile, onTheWay := r.isFile.Load(filepath.Clean(event.Name)); {
			case !onTheWay:
			case event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename):
				signal(w.moved)
			case isFile.(bool):
				signal(w.written)
			}
		case err := <-r.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				signal(w.moved)
			}
		}
	}
}
