package app

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vrrender/internal/ui"
)

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func isSceneFile(path string) bool { return hasExtension(path, ".gltf", ".glb", ".zip") }

func isEnvironmentFile(path string) bool { return hasExtension(path, ".hdr") }

// browser reads folders beside the frames, since a drive may be slow to answer.
type browser struct {
	shown ui.Folder
	// coming is nil unless one is being read.
	coming chan ui.Folder
}

func (b *browser) open(path string) {
	coming := make(chan ui.Folder, 1)
	b.shown, b.coming = folderAt(path), coming
	b.shown.Remark = "Reading…"
	go func() { coming <- readFolder(path) }()
}

func (b *browser) folder() ui.Folder {
	if len(b.coming) > 0 {
		b.shown = <-b.coming
	}
	return b.shown
}

func folderAt(path string) ui.Folder {
	home, _ := os.UserHomeDir() // without one, its button is greyed out
	folder := ui.Folder{Path: path, Home: home}
	if parent := filepath.Dir(path); parent != path {
		folder.Parent = parent
	}
	return folder
}

// readFolder lists what can be opened, folders first, and leaves out what is hidden. At the top of a drive it adds the others.
func readFolder(path string) ui.Folder {
	folder := folderAt(path)
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		file := ui.File{Name: entry.Name(), Path: filepath.Join(path, entry.Name()), IsFolder: entry.IsDir()}
		if !entry.IsDir() && !entry.Type().IsRegular() {
			target, err := os.Stat(file.Path)
			if err != nil || !target.IsDir() && !target.Mode().IsRegular() {
				continue
			}
			file.IsFolder = target.IsDir()
		}
		if !strings.HasPrefix(file.Name, ".") && (file.IsFolder || isSceneFile(file.Name) || isEnvironmentFile(file.Name)) {
			folder.Files = append(folder.Files, file)
		}
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(folder.Files, func(a, b ui.File) int {
		return cmp.Or(rank[a.IsFolder]-rank[b.IsFolder], strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	if folder.Parent == "" && filepath.VolumeName(path) != "" {
		folder.Files = append(drivesBut(filepath.VolumeName(path)), folder.Files...)
	}
	if err != nil {
		folder.Remark = "Cannot read this folder: " + err.Error()
	} else if len(folder.Files) == 0 {
		folder.Remark = "There is no .gltf, .glb, .zip or .hdr file here."
	}
	return folder
}

func drivesBut(shown string) (drives []ui.File) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		name := string(letter) + ":"
		root := name + string(filepath.Separator)
		if _, err := os.Stat(root); err == nil && !strings.EqualFold(name, shown) {
			drives = append(drives, ui.File{Name: name, Path: root, IsFolder: true})
		}
	}
	return drives
}
