package gltf

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	slashed "path"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"vrrender/scenes"
)

const (
	maxZipDepth = 3
	// maxUnpackedShare is how many times its own size a zip can count as, toward the budget.
	maxUnpackedShare = 8
	memberBytes      = 512
)

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06")) // the second is an empty one
}

// archive is the folder of a model in a zip. It never reaches the disk: a member is unpacked into memory when it is needed.
type archive struct {
	budget *budget
	// unearned is how many more unpacked bytes may raise the budget.
	unearned atomic.Int64
	// members are by their folded paths. A zip within it is as a folder.
	members map[string]member
	// byName has the folded paths for each folded last name.
	byName map[string][]string
	// home is the model's folder.
	home string
}

type member struct {
	*zip.File
	path string
}

// fold evens out letter case, and the accents that macOS writes apart.
func fold(path string) string { return strings.ToLower(norm.NFC.String(slashed.Clean(path))) }

// openArchive looks into the zips within a zip only until it finds a model.
func openArchive(file *content, b *budget) (*archive, error) {
	a := &archive{budget: b, members: map[string]member{}, byName: map[string][]string{}}
	a.unearned.Store(maxUnpackedShare * file.Size())
	err := a.list(file, "")
	for depth := 1; err == nil && len(a.endingIn(".gltf", ".glb")) == 0; depth++ {
		inner := a.endingIn(".zip")
		switch {
		case len(inner) == 0:
			return nil, errors.New("the zip has no .gltf or .glb file" + a.kinds())
		case depth == maxZipDepth:
			return nil, fmt.Errorf("%q: zips are nested beyond the limit of %d", inner[0], maxZipDepth)
		}
		for _, path := range inner {
			if file, err = a.open(path); err == nil {
				delete(a.members, fold(path))
				err = a.list(file, path)
			}
			if err != nil {
				return nil, fmt.Errorf("%q: %w", path, err)
			}
		}
	}
	return a, err
}

func (a *archive) list(file *content, folder string) error {
	listing, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no path of it is ever written to
		return fmt.Errorf("the zip is damaged or cut short: %w", err)
	}
	for _, f := range listing.File {
		name := f.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's own, in which every byte is a character
		}
		name = strings.ReplaceAll(name, `\`, "/")
		if strings.HasSuffix(name, "/") || strings.Contains("/"+name, "/__MACOSX/") || strings.HasPrefix(slashed.Base(name), "._") {
			continue
		}
		path := slashed.Join(folder, slashed.Clean("/" + name)[1:])
		if err := a.budget.spend(memberBytes + 2*len(path)); err != nil {
			return err
		}
		key := fold(path)
		a.members[key], a.byName[slashed.Base(key)] = member{f, path}, append(a.byName[slashed.Base(key)], key)
	}
	return nil
}

// endingIn lists paths with the shallowest first.
func (a *archive) endingIn(extensions ...string) (paths scenes.Names) {
	for key, m := range a.members {
		if slices.Contains(extensions, slashed.Ext(key)) {
			paths = append(paths, m.path)
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(a, b)) })
	return paths
}

// kinds ends a sentence with the extensions that the zip does have.
func (a *archive) kinds() string {
	const shown = 12
	kinds := map[string]bool{}
	for key := range a.members {
		if kind := slashed.Ext(key); kind != "" {
			kinds[fmt.Sprintf("%.12q", kind)] = true
		}
	}
	if len(kinds) == 0 {
		return ""
	}
	return ", only " + strings.Join(slices.Sorted(maps.Keys(kinds))[:min(len(kinds), shown)], ", ")
}

// choose takes a model's path, last name or number from the start of a choice, and leaves the rest to choose among its scenes.
// Both may have a # of their own. A lone model need not be named, and has no number.
func (a *archive) choose(choice string, warn func(string)) (model, rest string, err error) {
	models := a.endingIn(".gltf", ".glb")
	for end := len(choice); end > 0; end = strings.LastIndexByte(choice[:end], '#') {
		wanted := "/" + fold(choice[:end])
		index, found := models.Find(choice[:end])
		if !found || len(models) == 1 {
			index = slices.IndexFunc(models, func(path string) bool { return strings.HasSuffix("/"+fold(path), wanted) })
		}
		if index >= 0 {
			return models[index], strings.TrimPrefix(choice[end:], "#"), nil
		}
	}
	if len(models) > 1 && choice != "" {
		return "", "", fmt.Errorf("there is no model %q among its %d: %s", choice, len(models), models)
	}
	if len(models) > 1 {
		warn(fmt.Sprint("showing model 0; add # and a number or a name to the zip's name for another: ", models))
	}
	return models[0], choice, nil
}

// open unpacks a member.
func (a *archive) open(path string) (*content, error) {
	const encrypted = 1
	m := a.members[fold(path)]
	switch {
	case m.Flags&encrypted != 0:
		return nil, errors.New("it needs a password: unpack the zip first")
	case m.Method != zip.Store && m.Method != zip.Deflate:
		return nil, fmt.Errorf("the zip's compression method %d is not supported, only Deflate: unpack it first", m.Method)
	}
	size := int64(min(m.UncompressedSize64, maxFileBytes+1))
	if err := checkSize(size); err != nil {
		return nil, err
	}
	a.budget.earn(int(min(size, max(a.unearned.Add(-size)+size, 0))))
	if err := a.budget.spend(int(size)); err != nil {
		return nil, err
	}
	data, err := unpack(m.File)
	if err != nil {
		return nil, refusal{fmt.Errorf("the zip is damaged: %w", err)}
	}
	file := openBytes(data)
	return file, checkHead(file.head)
}

func unpack(f *zip.File) ([]byte, error) {
	from, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer from.Close()
	data := make([]byte, f.UncompressedSize64)
	if _, err = io.ReadFull(from, data); err == nil {
		_, err = io.Copy(io.Discard, from) // which checks the sum
	}
	return data, err
}

func (a *archive) find(relative string) (path string, found bool) {
	m, found := a.members[fold(slashed.Join(a.home, relative))]
	return m.path, found
}

// findAnywhere suits the sites that keep the textures apart from the model.
func (a *archive) findAnywhere(name string) (path string, found bool) {
	if keys := a.byName[fold(name)]; len(keys) == 1 {
		m, found := a.members[keys[0]]
		return m.path, found
	}
	return "", false
}

func (a *archive) openBuffer(path string, _ int) (*content, error) { return a.open(path) }

// openImage holds the image's bytes, as for one that is embedded, so the zip need not stay open.
func (a *archive) openImage(path string) (imageSource, error) {
	file, err := a.open(path)
	if isRefusal(err) {
		return nil, fmt.Errorf("%q: %w", path, err)
	}
	return func() (*content, error) { return file, err }, nil
}

// onDisk has nothing to add to the zip itself.
func (a *archive) onDisk(string) []string { return nil }
