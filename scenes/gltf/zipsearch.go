package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	slashed "path"
	"regexp"
	"slices"
	"strings"
)

// readingBytes is what the budget is charged to keep a reading, beside its letters, or to compare one.
const readingBytes = 64

var (
	separators = regexp.MustCompile(`[[:punct:][:space:]]+`)
	// Sites convert pictures, and some add the new extension to the old.
	pictureExtensions = regexp.MustCompile(`(\.(png|jpe?g|jfif|webp|ktx2|tga|tiff?|bmp|dds|psd|exr))+$`)
	// formats are those that can be read.
	formats = map[string]string{".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".jfif": "JPEG", ".webp": "WebP", ".ktx2": "KTX2"}
)

// reading is a folded path that a member may have had on its author's machine.
type reading struct {
	path   string
	member member
}

// stem is what a site's renaming leaves of a folded path's last name.
func stem(path string) string {
	name := spellings(slashed.Base(path))[0]
	bare := pictureExtensions.ReplaceAllString(name, "")
	kind := ""
	if bare != name {
		kind = "/picture"
	}
	return strings.Trim(separators.ReplaceAllString(bare, "_"), "_") + kind
}

func (a *archive) indexByStem() (map[string][]reading, error) {
	index := map[string][]reading{}
	for _, m := range a.members {
		for _, path := range m.readings() {
			if err := a.budget.spend(readingBytes + 2*len(path)); err != nil {
				return nil, err
			}
			key := stem(path)
			index[key] = append(index[key], reading{path, m})
		}
	}
	return index, nil
}

// likeness orders the readings of one stem. Its parts count in turn.
type likeness struct{ name, lastFolders, homeFolders int }

// How alike two names of one stem are.
const (
	unreadable = iota
	converted
	renamed
	sameName
)

func (l likeness) compare(other likeness) int {
	return cmp.Or(l.name-other.name, l.lastFolders-other.lastFolders, l.homeFolders-other.homeFolders)
}

func (a *archive) likeness(wanted string, r reading) (l likeness) {
	format, wantedFormat := formats[slashed.Ext(r.path)], formats[slashed.Ext(wanted)]
	switch {
	case slashed.Base(r.path) == slashed.Base(wanted):
		l.name = sameName
	case slashed.Ext(r.path) == slashed.Ext(wanted) || format != "" && format == wantedFormat:
		l.name = renamed
	case format != "":
		l.name = converted
	}
	these, those := strings.Split(slashed.Dir(r.path), "/"), strings.Split(slashed.Dir(wanted), "/")
	slices.Reverse(these)
	slices.Reverse(those)
	l.lastFolders = sharedStart(these, those)
	l.homeFolders = sharedStart(strings.Split(slashed.Dir(r.member.path), "/"), strings.Split(a.home, "/"))
	return l
}

// sharedStart counts the folders with which two lists begin alike.
func sharedStart(a, b []string) (count int) {
	for count < min(len(a), len(b)) && a[count] != "." && stem(a[count]) == stem(b[count]) {
		count++
	}
	return count
}

// likest lists the members that a URI may mean, of which none is likelier than another.
func (a *archive) likest(uri string) (best []member, err error) {
	index, err := a.byStem()
	if err != nil {
		return nil, err
	}
	most := likeness{name: converted}
	for _, spelling := range spellings(uri) {
		wanted := fold(spelling)
		for _, r := range index[stem(wanted)] {
			if err := a.budget.spend(readingBytes + len(r.path) + len(wanted)); err != nil {
				return nil, err
			}
			switch l := a.likeness(wanted, r); {
			case l.compare(most) > 0:
				most, best = l, []member{r.member}
			case l == most:
				best = append(best, r.member)
			}
		}
	}
	return best, nil
}

// mustBeCopies sorts the members, so that the choice among them is the same each time.
func mustBeCopies(members []member) error {
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.path, b.path) })
	for _, m := range members {
		if first := members[0]; m.CRC32 != first.CRC32 || m.UncompressedSize64 != first.UncompressedSize64 {
			return fmt.Errorf("it may be %q or %q, which differ", first.path, m.path)
		}
	}
	return nil
}

// search suits the sites that move a model's files, rename them, or keep them in a zip of their own. It chooses only among copies.
func (a *archive) search(uri string) (path string, err error) {
	best, err := a.likest(uri)
	if err != nil {
		return "", err
	}
	if best == nil || mustBeCopies(best) != nil {
		outlined, err := a.outlined(uri)
		if err != nil {
			return "", err
		}
		if err := mustBeCopies(outlined); err != nil {
			return "", fmt.Errorf("%w, and %w", err, errNotUTF8)
		}
		if outlined != nil {
			best = outlined
		}
	}
	if err := mustBeCopies(best); err != nil {
		return "", err
	}
	if best != nil {
		return best[0].path, nil
	}
	inner, fault := a.inner()
	if path, err = "", fs.ErrNotExist; inner != nil {
		path, err = inner.search(uri)
	}
	if errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errNotUTF8) && !isASCII(spellings(uri)[0]) && len(a.unmarked) > 0 {
		err = fmt.Errorf("%w, or %w", err, errNotUTF8)
	}
	if err != nil && fault != nil {
		err = fmt.Errorf("%w, unless it is in %v", err, fault) //nolint:errorlint // a zip that the model may not need refuses nothing
	}
	return path, err
}

// openInner lists what is in the zips that were not needed to find the model, if there are any, and gives the first fault.
func (a *archive) openInner() (inner *archive, fault error) {
	for _, path := range a.endingIn(".zip") {
		if inner == nil {
			inner = newArchive(a.budget, a.unearned)
			inner.home = a.home
		}
		fault = cmp.Or(fault, a.enter(path, inner))
	}
	return inner, fault
}
