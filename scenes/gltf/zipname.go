package gltf

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	slashed "path"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

var errNotUTF8 = errors.New("the zip's names are not in UTF-8: unpack it first")

// memberPath keeps a name within its zip.
func memberPath(folder, name string) string {
	return slashed.Join(folder, slashed.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:])
}

// unicodeName reads Info-ZIP's Unicode Path field, which WinRAR writes. Its checksum tells if the member was renamed since.
func unicodeName(f *zip.File) string {
	const fieldID, fieldVersion, headerSize = 0x7075, 1, 4
	order := binary.LittleEndian
	start := order.AppendUint32([]byte{fieldVersion}, crc32.ChecksumIEEE([]byte(f.Name)))
	for extra := f.Extra; len(extra) >= headerSize; {
		end := min(headerSize+int(order.Uint16(extra[2:])), len(extra))
		if name, current := bytes.CutPrefix(extra[headerSize:end], start); current && order.Uint16(extra) == fieldID {
			return string(name)
		}
		extra = extra[end:]
	}
	return ""
}

func isASCII(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf })
}

func (m member) isUnmarked() bool { return m.NonUTF8 && !isASCII(m.Name) && unicodeName(m.File) == "" }

// inCP437 is the name as the format defines one that is not marked as UTF-8. It has a character for each byte.
func (m member) inCP437() string {
	name, _ := charmap.CodePage437.NewDecoder().String(m.Name) // it cannot fail
	return name
}

// readings are the folded paths that a URI may equal. The bytes as they are come last, and suit macOS, which leaves out the mark.
func (m member) readings() (paths []string) {
	if m.isUnmarked() {
		paths = append(paths, fold(memberPath(m.folder, m.inCP437())))
	}
	return append(paths, fold(m.path))
}

// outline is a pattern for a path's bytes in whichever code page: its ASCII stays, and any other character takes
// one byte, or two if it is a wide one. The second of those may be ASCII.
func outline(path string) string {
	var pattern strings.Builder
	for _, r := range norm.NFC.String(path) {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '/':
			pattern.WriteString(`[/\\]`)
		case r < utf8.RuneSelf:
			pattern.WriteString(regexp.QuoteMeta(string(r)))
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			pattern.WriteString(`[^[:ascii:]].`)
		default:
			pattern.WriteString(`[^[:ascii:]]`)
		}
	}
	return pattern.String()
}

// outlined lists the unmarked members that end in the outline of a URI, with as many of its folders as any has.
func (a *archive) outlined(uri string) (found []member, err error) {
	const bytesPerLetter = 512 // of a compiled pattern
	for end := spellings(uri)[0]; found == nil && a.unmarked != nil && !isASCII(end); _, end, _ = strings.Cut(end, "/") {
		if err := a.budget.spend(len(end) * bytesPerLetter); err != nil {
			return nil, err
		}
		pattern, err := regexp.Compile(`(?i)(^|[/\\])` + outline(end) + `$`)
		if err != nil {
			return nil, errors.New("its path is too long")
		}
		for _, m := range a.unmarked {
			if err := a.budget.spend(readingBytes + len(m.Name)); err != nil {
				return nil, err
			}
			if pattern.MatchString(m.inCP437()) {
				found = append(found, m)
			}
		}
	}
	return found, nil
}
