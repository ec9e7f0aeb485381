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

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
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

// uris are those of all buffers and images that are in files, whether or not the scene draws them.
func (r *reader) uris() (uris []string) {
	for _, element := range slices.Concat(r.doc.Buffers, r.doc.Images) {
		var named struct {
			URI string `json:"uri"`
		}
		if unmarshal(element, &named) == nil && named.URI != "" && !isDataURI(named.URI) {
			uris = append(uris, named.URI)
		}
	}
	return uris
}

// namedFiles finds those files, and where the missing ones would be.
func (r *reader) namedFiles() (paths []string) {
	for _, uri := range r.uris() {
		paths = append(paths, r.folder.onDisk(uri)...)
	}
	return paths
}

// folder has the files that a scene names. Any goroutine may ask it.
type folder interface {
	// find takes a path from the scene's own file, with slashes.
	find(relative string) (path string, found bool)
	// search looks everywhere for a file that may have been moved or renamed.
	search(uri string) (path string, err error)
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

// fold evens out letter case, and the accents that macOS writes apart. Bytes that are not UTF-8 stay as they are.
func fold(path string) string { return cases.Fold().String(norm.NFC.String(slashed.Clean(path))) }

func lastName(path string) string { return fold(slashed.Base(path)) }

// locate warns if the file is not where the URI says.
func (r *reader) locate(at place, uri string) (string, error) {
	const astray = "its uri leads to no file from the scene's folder"
	path, isNamesake, err := locate(r.folder, uri)
	if !isNamesake {
		return path, err
	}
	name := lastName(filepath.ToSlash(path))
	if slices.ContainsFunc(spellings(uri), func(spelling string) bool { return lastName(spelling) == name }) {
		at.mend(astray, "a file of that name takes its place")
		return path, nil
	}
	byOutline, _ := r.lastNames.get(r.listLastNames)
	if slices.Contains(byOutline[outline(name)], name) {
		return "", fmt.Errorf("%w, and the scene names %q as another file", fs.ErrNotExist, path)
	}
	wanted := lastName(spellings(uri)[0])
	if alike := byOutline[outline(wanted)]; len(alike) > 1 && stem(wanted) != stem(name) {
		return "", fmt.Errorf("%q may be %q or %q, as %w", path, alike[0], alike[1], errNotUTF8)
	}
	at.mend(astray, "a file of a like name takes its place")
	return path, nil
}

// listLastNames groups them by their outlines.
func (r *reader) listLastNames() (map[string][]string, error) {
	names, seen := map[string][]string{}, map[string]bool{}
	for _, uri := range r.uris() {
		for _, spelling := range spellings(uri) {
			if name := lastName(spelling); !seen[name] {
				seen[name], names[outline(name)] = true, append(names[outline(name)], name)
			}
		}
	}
	return names, nil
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
	for _, relative := range namesakes(uri) {
		if path, found := f.find(relative); found {
			return path, true, nil
		}
	}
	path, searchErr := f.search(uri)
	if errors.Is(searchErr, fs.ErrNotExist) && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	return path, searchErr == nil, searchErr
}

// namesakes are where, beside the scene, a file may be that was elsewhere on its author's machine.
func namesakes(uri string) (paths []string) {
	const maxFolders = 4
	for _, spelling := range spellings(uri) {
		names := strings.Split(spelling, "/")
		var ends []string
		for first := max(len(names)-1-maxFolders, 0); first < len(names); first++ {
			ends = append(ends, strings.Join(names[first:], "/"))
		}
		for _, relative := range append(ends, "textures/"+names[len(names)-1]) {
			if fs.ValidPath(relative) && filepath.IsLocal(relative) {
				paths = append(paths, relative)
			}
		}
	}
	return paths
}
