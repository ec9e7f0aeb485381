package assets

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"
)

const filesAtOnce = 4

// download shows the licence, then fetches the files into the cache.
func (c *cache) download(ctx context.Context, files []file, messages io.Writer) error {
	var size int64
	for _, file := range files {
		size += file.Size
	}
	fmt.Fprintf(messages, "Downloading %s (%.1f MB) to %s\n  Licence: %s\n  Credit: %s\n",
		c.manifest.Title, float64(size)/1e6, c.dir, c.manifest.Licence, c.manifest.Credit)
	defer fmt.Fprintln(messages) // ends the bar's line

	from := &downloader{sources: c.manifest.Sources, patience: c.patience}
	from.bar = progressbar.NewOptions64(size,
		progressbar.OptionSetWriter(messages),
		progressbar.OptionSetDescription(c.manifest.Title),
		progressbar.OptionShowBytes(true),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(200*time.Millisecond),
	)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(filesAtOnce)
	for _, file := range files {
		group.Go(func() error {
			content, err := from.anySource(ctx, file)
			if err != nil {
				return err
			}
			return c.store(file, content)
		})
	}
	return group.Wait()
}

// downloader fetches and verifies files, several at a time.
type downloader struct {
	sources  []string
	patience time.Duration
	bar      *progressbar.ProgressBar
	// favourite is the last source to step in for another. It is asked first,
	// so that a dead source is not waited for once per file.
	favourite atomic.Int64
}

func (d *downloader) anySource(ctx context.Context, file file) ([]byte, error) {
	first := int(d.favourite.Load())
	var failures []error
	for attempt := range d.sources {
		source := (first + attempt) % len(d.sources)
		address := d.sources[source] + file.Name
		content, err := d.fetch(ctx, address, file)
		if err == nil {
			if attempt > 0 {
				d.favourite.Store(int64(source))
			}
			return content, nil
		}
		if request, ok := errors.AsType[*url.Error](err); ok {
			err = request.Err // without its own copy of the address
		}
		failures = append(failures, fmt.Errorf("  %s: %w", address, err))
	}
	return nil, fmt.Errorf("no source could supply %s:\n%w", file.Name, errors.Join(failures...))
}

// fetch returns the file's content only if it has one of the right hashes.
func (d *downloader) fetch(ctx context.Context, address string, file file) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.patience, func() { cancel(fmt.Errorf("nothing arrived for %v", d.patience)) })
	defer watchdog.Stop()

	var content bytes.Buffer
	var shown int64
	show := func(done int64) {
		_ = d.bar.Add64(done - shown) // a bar that cannot be drawn should not stop the download
		shown = done
	}
	err := get(ctx, address, writerFunc(func(chunk []byte) (int, error) {
		watchdog.Reset(d.patience)
		if int64(content.Len()+len(chunk)) > file.sizeLimit() {
			return 0, fmt.Errorf("the response is far larger than the expected %d bytes", file.Size)
		}
		show(min(int64(content.Len()), file.Size-1)) // the last byte waits for the hash
		return content.Write(chunk)
	}))
	if err == nil && !file.matches(content.Bytes()) {
		err = errors.New("the content does not match its checksum")
	}
	if err != nil {
		show(0)
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	show(file.Size)
	return content.Bytes(), nil
}

func get(ctx context.Context, address string, body io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	_, err = io.Copy(body, response.Body)
	return err
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(chunk []byte) (int, error) { return f(chunk) }
