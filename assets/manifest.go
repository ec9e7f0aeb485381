package assets

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
)

// manifest lists a model's files and where to get them.
type manifest struct {
	Title   string   `json:"title"`
	Entry   string   `json:"entry"` // the file that refers to the others
	Licence string   `json:"licence"`
	Credit  string   `json:"credit"`
	Sources []string `json:"sources"` // URLs that a file's name completes
	Files   []file   `json:"files"`
}

// file is known by two hashes. They were recorded from different sources, whose
// copies may differ, so either is enough and the size is only a guide.
type file struct {
	Name    string `json:"name"`
	Size    int64  `json:"size"`
	SHA256  string `json:"sha256"`
	GitBlob string `json:"gitBlob"`
}

func (f file) matches(content []byte) bool {
	return sha256Hex(content) == f.SHA256 || gitBlobID(content) == f.GitBlob
}

// sizeLimit is the point at which a response is plainly not this file.
func (f file) sizeLimit() int64 { return 2*f.Size + 1<<20 }

func sha256Hex(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func gitBlobID(content []byte) string {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return fmt.Sprintf("%x", hash.Sum(nil))
}
