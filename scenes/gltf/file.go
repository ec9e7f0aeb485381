package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

const (
	headSize     = 64
	gitLFSPrefix = "version https://git-lfs"
)

// content is an open file, or bytes in memory that stand for one.
type content struct {
	*io.SectionReader
	io.Closer
	head []byte // the first bytes of a file, which tell its kind
}

// openFile opens a regular file. Its errors leave naming the file to the caller.
func openFile(path string) (*content, error) {
	info, err := os.Stat(path) // before opening, which blocks on a pipe
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	}
	if err := checkSize(info.Size()); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	head := make([]byte, min(headSize, info.Size()))
	_, err = file.ReadAt(head, 0)
	if err = cmp.Or(err, checkHead(head)); err != nil {
		return nil, errors.Join(withoutPath(err), file.Close())
	}
	return &content{io.NewSectionReader(file, 0, info.Size()), file, head}, nil
}

func checkSize(size int64) error {
	switch {
	case size == 0:
		return errors.New("the file is empty")
	case size > maxFileBytes:
		return refusal{fmt.Errorf("the file is over the limit of %d MiB", maxFileBytes/mebibyte)}
	}
	return nil
}

func checkHead(head []byte) error {
	if bytes.HasPrefix(head, []byte(gitLFSPrefix)) {
		return errors.New("a Git LFS pointer stands in for the file: run `git lfs pull`")
	}
	return nil
}

func openBytes(data []byte) *content {
	source := bytes.NewReader(data)
	return &content{io.NewSectionReader(source, 0, source.Size()), io.NopCloser(source), data[:min(headSize, len(data))]}
}

func (c *content) size() int { return int(c.Size()) }

// part lasts as long as the whole is open.
func (c *content) part(first, end int) *content {
	return &content{SectionReader: io.NewSectionReader(c.SectionReader, int64(first), int64(end-first))}
}

// readAll uses every core for a large file, since most of the time goes on mapping its memory.
func (c *content) readAll() ([]byte, error) {
	const piece = 8 * mebibyte
	data := make([]byte, c.Size())
	return data, onAllCores((len(data)+piece-1)/piece, 1, func(n int) error {
		_, err := c.ReadAt(data[n*piece:min((n+1)*piece, len(data))], int64(n*piece))
		if errors.Is(err, io.EOF) {
			return errors.New("the file was cut short while it was being read")
		}
		return withoutPath(err)
	})
}

// fromStart returns a reader with a position of its own.
func (c *content) fromStart() io.Reader { return io.NewSectionReader(c, 0, c.Size()) }

func withoutPath(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		return named.Err
	}
	return err
}
