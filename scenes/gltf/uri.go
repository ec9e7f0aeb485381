package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	slashed "path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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
		if unmarshal(element, &named) == nil && named.URI != "" && !isDataURI(named.URI) {
			paths = append(paths, r.folder.onDisk(named.URI)...)
		}
	}
	return paths
}

// folder has the files that a scene names. Any goroutine may ask it.
type folder interface {
	// find takes a path from the scene's own file, with slashes, and findAnywhere only a last name.
	find(relative string) (path string, found bool)
	findAnywhere(name string) (path string, found bool)
	// explain adds what the folder knows of why a file was not found.
	explain(uri string, absence error) error
	// openBuffer gives what needs no closing.
	openBuffer(path string, length int) (*content, error)
	openImage(path string) (imageSource, error)
	// onDisk is the file that a URI is read from, and those that would be if they existed.
	onDisk(uri string) []string
}

// spellings are the paths that a URI may mean. Exporters often write a name as it is, even with a % in it.
func spellings(uri string) []string {
	withSlashes := func(path string) string { return strings.ReplaceAll(path, `\`, "/") }
	if unescaped, err := url.PathUnescape(uri); err == nil && unescaped != uri {
		return []string{withSlashes(unescaped), withSlashes(uri)}
	}
	return []string{withSlashes(uri)}
}

// locate warns if the file is not where the URI says.
func (r *reader) locate(at place, uri string) (string, error) {
	path, isNamesake, err := locate(r.folder, uri)
	if isNamesake {
		at.mend("its uri leads to no file from the scene's folder", "a file of that name takes its place")
	}
	return path, err
}

// locate turns a URI into the path of something that exists.
func locate(f folder, uri string) (path string, isNamesake bool, err error) {
	err = fs.ErrNotExist
	for _, relative := range spellings(uri) {
		if notRelative.MatchString(relative) {
			err = errors.New("refused: only a path relative to the scene file is read")
			break
		}
		if path, found := f.find(relative); found {
			return path, false, nil
		}
	}
	for _, find := range []func(string) (string, bool){f.find, f.findAnywhere} {
		for _, relative := range namesakes(uri) {
			if path, found := find(relative); found {
				return path, true, nil
			}
		}
	}
	return "", false, f.explain(uri, err)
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
