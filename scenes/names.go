package scenes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Names are those of some things that a user may choose among. Any may be empty.
type Names []string

// Find takes a number, counted from 0, or else a name.
func (names Names) Find(choice string) (index int, found bool) {
	if number, err := strconv.Atoi(choice); err == nil && number >= 0 && number < len(names) {
		return number, true
	}
	index = slices.Index(names, choice)
	return index, index >= 0 && choice != ""
}

// String lists the first, each with its number.
func (names Names) String() string {
	const shown = 40
	var entries []string
	for i, name := range names[:min(len(names), shown)] {
		entries = append(entries, strings.TrimSuffix(fmt.Sprintf("%d %.100q", i, name), ` ""`))
	}
	if len(names) > shown {
		entries = append(entries, "...")
	}
	return strings.Join(entries, ", ")
}
