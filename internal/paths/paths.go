// Package paths compares the names of files.
package paths

import "os"

// Same reports whether two paths name one file that exists, through any links and in any spelling.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
