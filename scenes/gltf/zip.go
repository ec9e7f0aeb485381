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
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"vrrender/scenes"
)

const (
	maxZipDepth = 3
	// maxUnpackedShare is how many times its own size a zip can count as, toward the budget.
	maxUnpackedShare = 8
	memberBytes      = 512
)

// zipStarts are a member's header, the end of an empty zip, and the two marks of one that was to be split but may have fitted in one part.
var zipStarts = []string{"PK\x03\x04", "PK\x05\x06", "PK\x07\x08", "PK00"}

func isZip(head []byte) bool {
	return slices.ContainsFunc(zipStarts, func(start string) bool { return bytes.HasPrefix(head, []byte(start)) })
}

// archive is the folder of a model in a zip. It never reaches the disk: a member is unpacked into memory when it is needed.
type archive struct {
	budget *budget
	// unearned is how many more unpacked bytes may raise the budget.
	unearned *atomic.Int64
	// members are by their paths, and byFolded has those by their readings. A zip within it is as a folder.
	members  map[string]member
	byFolded map[string]string
	// unmarked are the members whose names are neither ASCII nor said to be UTF-8.
	unmarked []member
	// home is the model's folder.
	home string
	// These are made only when a file is not where the model says.
	byStem func() (map[string][]reading, error)
	inner  func() (*archive, error)
}

type member struct {
	*zip.File
	// path has the bytes of its name as they are.
	path string
	// folder is the path of the zip that has it, and depth counts the zips that it is in.
	folder string
	depth  int
}

func newArchive(b *budget, unearned *atomic.Int64) *archive {
	a := &archive{budget: b, unearned: unearned, members: map[string]member{}, byFolded: map[string]string{}}
	a.byStem, a.inner = sync.OnceValues(a.indexByStem), sync.OnceValues(a.openInner)
	return a
}

// openArchive looks into the zips within a zip only until it finds a model.
func openArchive(file *content, b *budget, warn func(string)) (*archive, error) {
	a := newArchive(b, new(atomic.Int64))
	a.unearned.Store(maxUnpackedShare * file.Size())
	if err := a.list(file, member{}); err != nil {
		return nil, err
	}
	var faults []error
	for len(a.endingIn(".gltf", ".glb")) == 0 {
		inner := a.endingIn(".zip")
		switch {
		case len(inner) == 0 && faults != nil:
			return nil, faults[0]
		case len(inner) == 0:
			return nil, errors.New("the zip has no .gltf or .glb file" + a.kinds())
		}
		for _, path := range inner {
			err := a.enter(path, a)
			delete(a.members, path)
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

// enter adds the members of a zip within the zip to an archive.
func (a *archive) enter(path string, into *archive) error {
	if a.members[path].depth == maxZipDepth {
		return refusal{fmt.Errorf("%q: zips are nested beyond the limit of %d", path, maxZipDepth)}
	}
	file, err := a.open(path)
	if err == nil {
		err = into.list(file, a.members[path])
	}
	return within(strconv.Quote(path), err)
}

func (a *archive) list(file *content, of member) error {
	listing, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no path of it is ever written to
		return fmt.Errorf("%w or cut short: %w", errDamagedZip, err)
	}
	for _, f := range listing.File {
		name := strings.ReplaceAll(cmp.Or(unicodeName(f), f.Name), `\`, "/")
		if strings.HasSuffix(name, "/") || strings.Contains("/"+name, "/__MACOSX/") || strings.HasPrefix(slashed.Base(name), "._") {
			continue
		}
		m := member{f, memberPath(of.path, name), of.path, of.depth + 1}
		for _, path := range m.readings() {
			if err := a.budget.spend(memberBytes + 2*len(path)); err != nil {
				return err
			}
			a.byFolded[path] = m.path
		}
		if a.members[m.path] = m; m.isUnmarked() {
			a.unmarked = append(a.unmarked, m)
		}
	}
	return nil
}

// endingIn lists paths with the shallowest first.
func (a *archive) endingIn(extensions ...string) (paths scenes.Names) {
	for path := range a.members {
		if slices.Contains(extensions, strings.ToLower(slashed.Ext(path))) {
			paths = append(paths, path)
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(a, b)) })
	return paths
}

// kinds ends a sentence with the extensions that the zip does have.
func (a *archive) kinds() string {
	const shown = 12
	kinds := map[string]bool{}
	for path := range a.members {
		if kind := strings.ToLower(slashed.Ext(path)); kind != "" {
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
			index = slices.IndexFunc(models, func(path string) bool {
				return slices.ContainsFunc(a.members[path].readings(), func(read string) bool { return strings.HasSuffix("/"+read, wanted) })
			})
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
	m, listed := a.members[path]
	switch {
	case !listed: // a search found it
		inner, _ := a.inner()
		return inner.open(path)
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
		a.budget.refund(int(size)) // the model may do without a zip that was only searched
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
	path = slashed.Join(a.home, relative)
	if _, found = a.members[path]; !found {
		path = a.byFolded[fold(path)]
		_, found = a.members[path]
	}
	return path, found && path != ""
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
