package gltf

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	slashed "path"
	"slices"
	"strconv"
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
	// guessedNames says that some names are in a code page, and a zip does not tell which.
	guessedNames bool
}

type member struct {
	*zip.File
	path string
}

// fold evens out letter case, and the accents that macOS writes apart.
func fold(path string) string { return strings.ToLower(norm.NFC.String(slashed.Clean(path))) }

// openArchive looks into the zips within a zip only until it finds a model.
func openArchive(file *content, b *budget, warn func(string)) (*archive, error) {
	a := &archive{budget: b, members: map[string]member{}, byName: map[string][]string{}}
	a.unearned.Store(maxUnpackedShare * file.Size())
	if err := a.list(file, ""); err != nil {
		return nil, err
	}
	var faults []error
	for depth := 1; len(a.endingIn(".gltf", ".glb")) == 0; depth++ {
		inner := a.endingIn(".zip")
		switch {
		case len(inner) == 0 && faults != nil:
			return nil, faults[0]
		case len(inner) == 0:
			return nil, errors.New("the zip has no .gltf or .glb file" + a.kinds())
		case depth == maxZipDepth:
			return nil, fmt.Errorf("%q: zips are nested beyond the limit of %d", inner[0], maxZipDepth)
		}
		for _, path := range inner {
			err := within(strconv.Quote(path), a.enter(path))
			if isRefusal(err) && !errors.Is(err, errDamagedZip) {
				return nil, err
			} else if err != nil {
				faults = append(faults, err)
			}
		}
	}
	if len(faults) > 1 {
		warn(fmt.Sprintf("%v; %s (and %d more like it)", faults[0], leftOut, len(faults)-1))
	} else if faults != nil {
		warn(fmt.Sprintf("%v; %s", faults[0], leftOut))
	}
	return a, nil
}

var errDamagedZip = errors.New("the zip is damaged")

// enter puts the members of a zip within the zip in its place.
func (a *archive) enter(path string) error {
	file, err := a.open(path)
	if delete(a.members, fold(path)); err != nil {
		return err
	}
	return a.list(file, path)
}

func (a *archive) list(file *content, folder string) error {
	listing, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no path of it is ever written to
		return fmt.Errorf("%w or cut short: %w", errDamagedZip, err)
	}
	for _, f := range listing.File {
		name := cmp.Or(unicodeName(f), f.Name)
		if !utf8.ValidString(name) {
			a.guessedNames = true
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

// unicodeName reads Info-ZIP's Unicode Path field, which WinRAR writes. Its checksum tells if the member was renamed since.
func unicodeName(f *zip.File) string {
	const fieldID, fieldVersion, headerSize = 0x7075, 1, 4
	order := binary.LittleEndian
	start := order.AppendUint32([]byte{fieldVersion}, crc32.ChecksumIEEE([]byte(f.Name)))
	for extra := f.Extra; len(extra) >= headerSize; {
		end := min(headerSize+int(order.Uint16(extra[2:])), len(extra))
		if name, current := bytes.CutPrefix(extra[headerSize:end], start); current && order.Uint16(extra) == fieldID && utf8.Valid(name) {
			return string(name)
		}
		extra = extra[end:]
	}
	return ""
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
		return nil, refusal{fmt.Errorf("%w: %w", errDamagedZip, err)}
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

// findAnywhere suits the sites that keep the textures apart from the model, or in both places. Files of one name must be copies.
func (a *archive) findAnywhere(name string) (path string, found bool) {
	var first member
	for _, key := range a.byName[fold(name)] {
		m, listed := a.members[key]
		if first = cmp.Or(first, m); listed && (m.CRC32 != first.CRC32 || m.UncompressedSize64 != first.UncompressedSize64) {
			return "", false
		}
	}
	return first.path, first.File != nil
}

func (a *archive) explain(uri string, absence error) error {
	if a.guessedNames && strings.ContainsFunc(spellings(uri)[0], func(r rune) bool { return r >= utf8.RuneSelf }) {
		return fmt.Errorf("%w (the zip's names are not UTF-8: unpack it first)", absence)
	}
	return absence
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
