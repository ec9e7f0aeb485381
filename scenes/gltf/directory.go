package gltf

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// directory is the folder of a scene on disk.
type directory struct {
	path   string
	budget *budget
	lock   sync.Mutex
	// listings holds each searched directory's names by their folded form.
	listings map[string]map[string]string
}

// find falls back on another letter case or form of accents, which the author's file system may have ignored.
func (d *directory) find(relative string) (path string, found bool) {
	if exact := filepath.Join(d.path, relative); exists(exact) {
		return exact, true
	}
	path = d.path
	for name := range strings.SplitSeq(relative, "/") {
		if !exists(filepath.Join(path, name)) {
			if name, found = d.listing(path)[fold(name)]; !found {
				return "", false
			}
		}
		path = filepath.Join(path, name)
	}
	return path, true
}

// search does not search a disk.
func (d *directory) search(string) (path string, err error) { return "", fs.ErrNotExist }

func (d *directory) listing(directory string) map[string]string {
	d.lock.Lock()
	defer d.lock.Unlock()
	names, listed := d.listings[directory]
	if !listed {
		names = map[string]string{}
		entries, _ := os.ReadDir(directory) // what cannot be listed holds no match
		for _, entry := range entries {
			names[fold(entry.Name())] = entry.Name()
		}
		d.listings[directory] = names
	}
	return names
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (d *directory) openBuffer(path string, length int) (*content, error) {
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.size() < length {
		return nil, truncated(file.size(), length)
	}
	d.budget.earn(length)
	return &content{SectionReader: io.NewSectionReader(closedFile(path), 0, file.Size())}, nil
}

// closedFile is opened for each read, as a scene may have more buffers than a process may have open files.
type closedFile string

func (path closedFile) ReadAt(into []byte, offset int64) (int, error) {
	file, err := openFile(string(path))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(into, offset)
}

func (d *directory) openImage(path string) (imageSource, error) {
	return func() (*content, error) { return openFile(path) }, nil
}

func (d *directory) onDisk(uri string) (paths []string) {
	path, isNamesake, err := locate(d, uri)
	if err == nil {
		paths = append(paths, path)
	}
	if err == nil && !isNamesake {
		return paths
	}
	awaited := spellings(uri)
	if slices.ContainsFunc(awaited, notRelative.MatchString) {
		awaited = namesakes(uri)
	}
	for _, relative := range awaited {
		paths = append(paths, filepath.Join(d.path, relative))
	}
	return paths
}
