package assets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// receiptName is the file that records the cache as it was when last verified.
const receiptName = ".verified"

// cache is a folder that holds the files of one manifest. A file appears under
// its own name only when it is whole, so processes can share the folder.
type cache struct {
	manifest manifest
	dir      string
	patience time.Duration // how long a source may send nothing
}

func (c *cache) path(name string) string { return filepath.Join(c.dir, name) }

// fill downloads the files that are missing or damaged.
func (c *cache) fill(ctx context.Context, messages io.Writer) error {
	if saved, err := os.ReadFile(c.path(receiptName)); err == nil && bytes.Equal(saved, c.receipt()) {
		return nil
	}
	var missing []file
	for _, file := range c.manifest.Files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !c.holds(file) {
			missing = append(missing, file)
		}
	}
	if len(missing) > 0 {
		if err := os.MkdirAll(c.dir, 0o755); err != nil {
			return err
		}
		if err := c.download(ctx, missing, messages); err != nil {
			return err
		}
	}
	// A read-only cache is still usable: it is just hashed again next time.
	_ = os.WriteFile(c.path(receiptName), c.receipt(), 0o644)
	return nil
}

// receipt describes the cache without reading it, and changes when a file or
// the manifest does.
func (c *cache) receipt() []byte {
	var receipt []byte
	for _, file := range c.manifest.Files {
		receipt = fmt.Append(receipt, file.Name, " ", file.SHA256)
		if info, err := os.Stat(c.path(file.Name)); err == nil {
			receipt = fmt.Appendf(receipt, " %d %d", info.Size(), info.ModTime().UnixNano())
		}
		receipt = append(receipt, '\n')
	}
	return receipt
}

func (c *cache) holds(file file) bool {
	content, err := os.ReadFile(c.path(file.Name))
	return err == nil && file.matches(content)
}

func (c *cache) store(file file, content []byte) error {
	partial, err := os.CreateTemp(c.dir, file.Name+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = partial.Write(content)
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	// Windows refuses to replace a file that another process has finished and opened.
	if err := os.Rename(partial.Name(), c.path(file.Name)); err != nil && !c.holds(file) {
		return err
	}
	return nil
}
