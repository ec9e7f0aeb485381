package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	slashed "path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// notRelative matches a URL scheme, a drive letter, a share or an absolute path.
var notRelative = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|/)`)

func isDataURI(uri string) bool {
	const scheme = "data:"
	return len(uri) >= len(scheme) && strings.EqualFold(uri[:len(scheme)], scheme)
}

func decodeDataURI(uri string) ([]byte, error) {
	header, payload, found := strings.Cut(uri, ",")
	if !found {
		return nil, errors.New("the data URI has no comma")
	}
	payload, err := url.PathUnescape(payload)
	data := []byte(payload)
	if err == nil && strings.HasSuffix(strings.ToLower(header), ";base64") {
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	}
	if err != nil {
		return nil, fmt.Errorf("broken data URI: %w", err)
	}
	return data, nil
}

// namedFiles finds the files of all buffers and images, whether or not the scene draws them, and where the missing ones would be.
func (r *reader) namedFiles() (paths []string) {
	for _, element := range slices.Concat(r.doc.Buffers, r.doc.Images) {
		var named struct {
			URI string `json:"uri"`
		}
		if unmarshal(element, &named) != nil || named.URI == "" || isDataURI(named.URI) {
			continue
		}
		path, instead, err := r.folder.locate(named.URI)
		if err == nil {
			paths = append(paths, path)
		}
		if err == nil && instead == "" {
			continue
		}
		awaited := spellings(named.URI)
		if slices.ContainsFunc(awaited, notRelative.MatchString) {
			awaited = namesakes(named.URI)
		}
		for _, relative := range awaited {
			paths = append(paths, filepath.Join(r.folder.path, relative))
		}
	}
	return paths
}

// folder finds the files that a scene names.
type folder struct {
	path string
	lock sync.Mutex
	// listings holds each searched directory's names by their lower case.
	listings map[string]map[string]string
}

func newFolder(path string) *folder {
	return &folder{path: path, listings: map[string]map[string]string{}}
}

// spellings are the paths that a URI may mean. Exporters often write a name as it is, even with a % in it.
func spellings(uri string) []string {
	withSlashes := func(path string) string { return strings.ReplaceAll(path, `\`, "/") }
	if unescaped, err := url.PathUnescape(uri); err == nil && unescaped != uri {
		return []string{withSlashes(unescaped), withSlashes(uri)}
	}
	return []string{withSlashes(uri)}
}

// locate is the folder's, with a warning if the file is not where the URI says.
func (r *reader) locate(at place, uri string) (string, error) {
	path, instead, err := r.folder.locate(uri)
	if instead != "" {
		at.mend(fmt.Sprintf("%q cannot be read", uri), fmt.Sprintf("%q takes its place", instead))
	}
	return path, err
}

// locate turns a URI into the path of something that exists. If that takes a namesake, instead says which.
func (f *folder) locate(uri string) (path, instead string, err error) {
	err = fs.ErrNotExist
	for _, relative := range spellings(uri) {
		if notRelative.MatchString(relative) {
			err = errors.New("refused: only a path relative to the scene file is read")
			break
		}
		if path, found := f.find(relative); found {
			return path, "", nil
		}
	}
	for _, relative := range namesakes(uri) {
		if path, found := f.find(relative); found {
			return path, relative, nil
		}
	}
	return "", "", err
}

// namesakes are where, beside the scene, a file may be that was elsewhere on its author's machine.
func namesakes(uri string) (paths []string) {
	for _, spelling := range spellings(uri) {
		folder, name := slashed.Split(spelling)
		for _, relative := range []string{slashed.Base(folder) + "/" + name, name, "textures/" + name} {
			if fs.ValidPath(relative) && filepath.IsLocal(relative) {
				paths = append(paths, relative)
			}
		}
	}
	return paths
}

// find falls back on another letter case, which the author's file system may have ignored.
func (f *folder) find(relative string) (path string, found bool) {
	if exact := filepath.Join(f.path, relative); exists(exact) {
		return exact, true
	}
	path = f.path
	for name := range strings.SplitSeq(relative, "/") {
		if !exists(filepath.Join(path, name)) {
			if name, found = f.listing(path)[strings.ToLower(name)]; !found {
				return "", false
			}
		}
		path = filepath.Join(path, name)
	}
	return path, true
}

func (f *folder) listing(directory string) map[string]string {
	f.lock.Lock()
	defer f.lock.Unlock()
	names, listed := f.listings[directory]
	if !listed {
		names = map[string]string{}
		entries, _ := os.ReadDir(directory) // what cannot be listed holds no match
		for _, entry := range entries {
			names[strings.ToLower(entry.Name())] = entry.Name()
		}
		f.listings[directory] = names
	}
	return names
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
