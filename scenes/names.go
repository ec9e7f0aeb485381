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
	if number, isNumber := names.number(choice); isNumber {
		return number, true
	}
	index = slices.Index(names, choice)
	return index, index >= 0 && choice != ""
}

func (names Names) number(text string) (index int, isNumber bool) {
	index, err := strconv.Atoi(text)
	return index, err == nil && index >= 0 && index < len(names)
}

// shown is the most names that a message lists.
const shown = 40

// Like lists the first of those that contain a text in any case, or if none does of them all.
func (names Names) Like(text string) string {
	like := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(strings.ToLower(name), strings.ToLower(text)) })
	if len(like) == 0 {
		like = names
	}
	return like.list(func(_ int, name string) string { return fmt.Sprintf("%.100q", name) })
}

// String lists the first, each with its number.
func (names Names) String() string {
	return names.list(func(i int, name string) string { return strings.TrimSuffix(fmt.Sprintf("%d %.100q", i, name), ` ""`) })
}

func (names Names) list(entry func(index int, name string) string) string {
	var entries []string
	for i, name := range names[:min(len(names), shown)] {
		entries = append(entries, entry(i, name))
	}
	if len(names) > shown {
		entries = append(entries, "...")
	}
	return strings.Join(entries, ", ")
}

// Choices are the words that find each entry: its name, unless that would find another.
func (names Names) Choices() []string {
	choices, taken := make([]string, len(names)), map[string]bool{"": true}
	for index, name := range names {
		_, isNumber := names.number(name)
		if choices[index] = name; taken[name] || isNumber {
			choices[index] = strconv.Itoa(index)
		}
		taken[name] = true
	}
	return choices
}
