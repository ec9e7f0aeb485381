package gltf

import "regexp"

// nonNumbers counts those in the JSON. Its message is given unless each has had a warning at its own place.
type nonNumbers struct {
	count   int
	message string
}

// nonNumber is what Python, C and older Microsoft C write for a number that is not finite.
const nonNumber = `[-+]?(?i:nan(\(\w*\))?|inf(inity)?|1\.#\w+([-+]\d+)?)`

var (
	anyNonNumber      = regexp.MustCompile(nonNumber)
	stringOrNonNumber = regexp.MustCompile(`"(\\.|[^"\\])*"|` + nonNumber)
)

// isNearNonNumber allows for the parser, which may stop a little way into one.
func isNearNonNumber(text []byte, offset int) bool {
	const reach = 4
	return anyNonNumber.Match(text[max(offset-reach, 0):min(offset+reach, len(text))])
}

// withoutNonNumbers replaces each with null, as JavaScript writes it.
func withoutNonNumbers(text []byte) (mended []byte, count int) {
	mended = stringOrNonNumber.ReplaceAllFunc(text, func(found []byte) []byte {
		if found[0] == '"' {
			return found
		}
		count++
		return []byte("null")
	})
	return mended, count
}
