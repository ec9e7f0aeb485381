package ui

import "github.com/AllenDang/cimgui-go/imgui"

// File is an entry of the browser, or a recent one.
type File struct {
	Name, Path string
	IsFolder   bool
}

// Folder is what the browser shows.
type Folder struct {
	// Parent is empty at the top, and Home if the user has none.
	Path, Parent, Home string
	Files              []File
	// Remark, unless empty, says why there are no files.
	Remark string
}

func (v *view) files(m *Model, r *Requests) {
	folder, width := &m.Scene.Folder, v.share(4)
	if button("Browse", width, chosenIf(!v.showsRecent, plain)) {
		v.showsRecent, r.Scene = false, SceneRequest{Verb: Browse, Path: folder.Path}
	}
	v.explain("look through folders")
	if imgui.SameLine(); button("Recent", width, chosenIf(v.showsRecent, plain)) {
		v.showsRecent = true
	}
	if v.explain("the files that you opened last"); v.showsRecent {
		if len(m.Scene.Recent) == 0 {
			v.note("The files that you open will be listed here.", faintInk)
		}
		v.fileList("recent", m.Scene.Recent, r)
		return
	}
	for _, way := range [...]struct{ name, path, help string }{{"Up", folder.Parent, "the folder that holds this one"}, {"Home", folder.Home, "your own folder"}} {
		onlyIf(way.path != "", func() {
			if imgui.SameLine(); button(way.name, width, plain) {
				r.Scene = SceneRequest{Verb: Browse, Path: way.path}
			}
			v.explain(way.help)
		})
	}
	if folder.Path == "" { // nothing is read until somebody looks
		r.Scene.Verb = Browse
	}
	v.caption(folder.Path, faintInk)
	if folder.Remark != "" {
		v.note(folder.Remark, faintInk)
	}
	v.fileList(folder.Path, folder.Files, r)
}

// fileList starts at its top whenever its name changes.
func (v *view) fileList(name string, files []File, r *Requests) {
	v.scrolling(func() {
		if name != v.listed {
			v.listed = name
			imgui.SetScrollYFloat(0)
		}
		v.rows("files", len(files), func(n int) {
			file, verb, l := files[n], Open, plain
			if file.IsFolder {
				file.Name, verb, l = file.Name+"/", Browse, sunken
			}
			if v.entry(file.Name, v.share(1), l) {
				r.Scene = SceneRequest{Verb: verb, Path: file.Path}
			}
			v.explain(file.Path)
		})
	})
}
