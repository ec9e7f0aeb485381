package assets

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

//go:embed sponza.json
var sponzaManifest []byte

// FindSponza returns the path of Sponza.gltf. It looks in assetsDir/sponza, if
// assetsDir is not empty, and then in the user's cache, into which it downloads
// whatever is missing. The licence and the progress go to messages.
func FindSponza(ctx context.Context, assetsDir string, messages io.Writer) (path string, err error) {
	return findSponza(ctx, assetsDir, messages, sponzaCache)
}

func findSponza(ctx context.Context, assetsDir string, messages io.Writer, openCache func() (*cache, error)) (string, error) {
	if assetsDir != "" {
		path := filepath.Join(assetsDir, "sponza", "Sponza.gltf")
		_, err := os.Stat(path)
		if err == nil {
			return path, nil
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%s does not exist", path)
		}
		fmt.Fprintf(messages, "Looking for Sponza in the cache: %v\n", err)
	}
	cache, err := openCache()
	if err == nil {
		err = cache.fill(ctx, messages)
	}
	switch {
	case err == nil:
		return cache.path(cache.manifest.Entry), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("the download of Sponza was interrupted: run again to resume (%w)", ctx.Err())
	}
	return "", fmt.Errorf("cannot get Sponza: %w\n"+
		"Run again to resume, or put a copy at DIR/sponza/Sponza.gltf and pass --assets DIR", err)
}

func sponzaCache() (*cache, error) {
	userCache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("no cache folder: %w", err)
	}
	sponza := &cache{dir: filepath.Join(userCache, "vrrender", "sponza"), patience: 20 * time.Second}
	return sponza, json.Unmarshal(sponzaManifest, &sponza.manifest)
}
