// Package bookmarks keeps the user's viewpoints and recent files, in their configuration folder.
// Each change reads its file afresh and replaces it whole, so several runs can share the folder.
package bookmarks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"vrrender/capture/outfile"
)

const (
	version = 1

	viewpointsFile, recentFile = "viewpoints.json", "recent.json"
	mostRecent                 = 12
	// farthest, in metres, is the limit on a glTF file's own positions.
	farthest = 1e15
)

// Folder is where the files are. An empty one has nothing, and keeps nothing.
type Folder string

// Viewpoint is in the coordinates of its scene's file.
type Viewpoint struct {
	Name     string     `json:"name"`
	Position mgl64.Vec3 `json:"position"`
	LookAt   mgl64.Vec3 `json:"look_at"`
}

// document is the content of either file.
type document struct {
	Version int                    `json:"version"`
	Scenes  map[string][]Viewpoint `json:"scenes,omitempty"`
	Files   []string               `json:"files,omitempty"`
}

// keyOf is a scene's name as it will come back from JSON.
func keyOf(scene string) string { return strings.ToValidUTF8(scene, string(utf8.RuneError)) }

// Viewpoints are those of a scene, which goes by its whole path or its built-in name.
func (f Folder) Viewpoints(scene string) ([]Viewpoint, error) {
	d, err := f.read(viewpointsFile)
	return d.Scenes[keyOf(scene)], err
}

// AddViewpoint gives it a name that no other of the scene's has, and returns them all.
func (f Folder) AddViewpoint(scene string, position, lookAt mgl64.Vec3) ([]Viewpoint, error) {
	return f.editViewpoints(scene, func(all []Viewpoint) []Viewpoint {
		for number := len(all) + 1; ; number++ {
			if name := fmt.Sprint("Viewpoint ", number); !slices.ContainsFunc(all, func(v Viewpoint) bool { return v.Name == name }) {
				return append(all, Viewpoint{name, position, lookAt})
			}
		}
	})
}

// RemoveViewpoint returns those that are left.
func (f Folder) RemoveViewpoint(scene string, unwanted Viewpoint) ([]Viewpoint, error) {
	return f.editViewpoints(scene, func(all []Viewpoint) []Viewpoint {
		return slices.DeleteFunc(all, func(v Viewpoint) bool { return v == unwanted })
	})
}

func (f Folder) editViewpoints(scene string, edit func([]Viewpoint) []Viewpoint) ([]Viewpoint, error) {
	d, err := f.read(viewpointsFile)
	if err != nil {
		return nil, err
	}
	key := keyOf(scene)
	if d.Scenes[key] = edit(d.Scenes[key]); len(d.Scenes[key]) == 0 {
		delete(d.Scenes, key)
	}
	if err := d.check(); err != nil {
		return nil, err
	}
	return d.Scenes[key], f.write(viewpointsFile, d)
}

// Remember puts some files at the head of the recent ones, and returns those. Nobody made that list, so a damaged one starts again.
func (f Folder) Remember(paths ...string) ([]string, error) {
	d, err := f.read(recentFile)
	if errors.Is(err, errVersion) {
		return nil, err
	}
	var files []string
	for _, path := range slices.Concat(paths, d.Files) {
		if utf8.ValidString(path) && !slices.Contains(files, path) && len(files) < mostRecent {
			files = append(files, path)
		}
	}
	if f == "" || slices.Equal(files, d.Files) {
		return files, nil
	}
	return files, f.write(recentFile, document{Version: version, Files: files})
}

var errVersion = fmt.Errorf("this vrrender reads version %d", version)

// read gives an empty document for a file that is missing or cannot be used.
func (f Folder) read(name string) (document, error) {
	empty, path := document{Version: version, Scenes: map[string][]Viewpoint{}}, filepath.Join(string(f), name)
	if f == "" {
		return empty, nil
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return empty, nil
	} else if err != nil {
		return empty, err
	}
	content, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), content) // an editor may have added a mark; what it cannot decode is not JSON
	var d document
	if err = json.Unmarshal(content, &d); d.Version != version && (err == nil || d.Version > version) {
		return empty, fmt.Errorf("%s: %w, not %d: use a newer one, or move the file away", path, errVersion, d.Version)
	}
	if err == nil {
		err = d.check()
	}
	if err != nil {
		return empty, fmt.Errorf("%s is damaged: mend it, or move it away: %w", path, err)
	}
	if d.Scenes == nil {
		d.Scenes = empty.Scenes
	}
	return d, nil
}

func (d *document) check() error {
	for _, viewpoints := range d.Scenes {
		for _, v := range viewpoints {
			if usable := v.Position != v.LookAt && v.Position.Len() < farthest && v.LookAt.Len() < farthest; !usable {
				return fmt.Errorf("%q needs a position and a look_at that differ, within %g m", v.Name, farthest)
			}
		}
	}
	return nil
}

func (f Folder) write(name string, d document) error {
	if f == "" {
		return errors.New("there is no configuration folder")
	}
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return err
	}
	return outfile.Write(filepath.Join(string(f), name), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(d)
	})
}
