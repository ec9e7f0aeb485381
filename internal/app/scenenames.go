package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"vrrender/scenes"
	"vrrender/scenes/city"
	"vrrender/scenes/lamps"
)

// The scenes that have a name instead of a path.
const (
	Atrium = "atrium"
	Sponza = "sponza"
	// City may be followed by a share of its full size, as in city:0.1.
	City = "city"
	// Lamps is followed by how many of the benchmark's lamps there are, as in lamps:16.
	Lamps = "lamps:"
)

// checkScenes finds a mistyped name before any window opens.
func (c *Config) checkScenes() error {
	for _, name := range c.Scenes {
		if c.isMissing(c.fileOf(name)) && !isNamed(name) {
			return fmt.Errorf("there is no scene %q: name %s, %s, %s, or a .gltf, .glb or .zip file that exists", name, Atrium, City, Sponza)
		}
	}
	return nil
}

func (c *Config) isMissing(name string) bool {
	_, err := os.Stat(c.folder.resolve(name))
	return errors.Is(err, fs.ErrNotExist)
}

// fileOf cuts off the #NUMBER or #NAME that chooses one of a file's scenes. Both parts may have a # of their own.
func (c *Config) fileOf(name string) string {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '#') {
		if !c.isMissing(name[:end]) {
			return name[:end]
		}
	}
	return name
}

func (c *Config) sceneFiles() (paths []string) {
	for _, name := range c.Scenes {
		paths = append(paths, c.fileOf(name))
	}
	return paths
}

func isNamed(name string) bool {
	return name == Atrium || name == Sponza || isCity(name) || isLamps(name)
}

func isCity(name string) bool { return name == City || strings.HasPrefix(name, City+":") }

func generateCity(name string) (*scenes.Scene, error) {
	if name == City {
		return city.New(1), nil
	}
	share, err := strconv.ParseFloat(strings.TrimPrefix(name, City+":"), 64)
	if err == nil && share >= city.Smallest && share <= city.Largest {
		return city.New(share), nil
	}
	return nil, fmt.Errorf("there is no scene %q: give a share of the full city from %v to %v, as in city:0.1", name, city.Smallest, city.Largest)
}

func isLamps(name string) bool { return strings.HasPrefix(name, Lamps) }

func generateLamps(name string) (*scenes.Scene, error) {
	count, err := strconv.Atoi(strings.TrimPrefix(name, Lamps))
	if err == nil && count >= 0 && count <= lamps.Most {
		return lamps.New(count), nil
	}
	return nil, fmt.Errorf("there is no scene %q: give a number of lamps from 0 to %d, as in lamps:16", name, lamps.Most)
}

// wholeName tells a scene from any other, whatever the working folder.
func (c *Config) wholeName(name string) string {
	if isNamed(name) {
		return name
	}
	return filepath.Clean(c.folder.resolve(name))
}
