package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// lenient accepts what exporters write against the specification. An underscore still counts: it marks a custom attribute.
var lenient = json.JoinOptions(
	jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true),
	json.MatchCaseInsensitiveNames(true), jsonv1.MatchCaseSensitiveDelimiter(true),
)

var kindNames = map[jsontext.Kind]string{'"': "string", '0': "number", 't': "bool", 'f': "bool", '{': "object", '[': "array"}

// unmarshal is json.Unmarshal with errors in the file's terms instead of Go's.
func unmarshal[T any](text []byte, into *T) error {
	err := json.Unmarshal(text, into, lenient)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		before := text[:syntax.ByteOffset]
		line := 1 + bytes.Count(before, []byte("\n"))
		column := len(before) - bytes.LastIndexByte(before, '\n')
		return syntaxError{fmt.Errorf("broken JSON at line %d, column %d: %w", line, column, syntax.Err), isNearNonNumber(text, len(before))}
	}
	mismatch, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	if err, ok = errors.AsType[unexpectedError](mismatch.Err); !ok {
		err = fmt.Errorf("unexpected %s", strings.TrimSpace(kindNames[mismatch.JSONKind]+" "+string(mismatch.JSONValue)))
	}
	if mismatch.JSONPointer == "" {
		return err
	}
	property := strings.Join(slices.Collect(mismatch.JSONPointer.Tokens()), ".")
	return propertyError{within(property, err), property, int(mismatch.ByteOffset), mismatch.GoType}
}

type syntaxError struct {
	error
	atNonNumber bool
}

// propertyError is a value of the wrong kind, at an offset in the text.
type propertyError struct {
	error
	property string
	offset   int
	wanted   reflect.Type
}

var switches = map[string]string{"0": "false", "1": "true", `"false"`: "false", `"true"`: "true"}

// quotedNumber is one of an array's.
var quotedNumber = regexp.MustCompile(`"(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)"`)

// meant is what a value plainly stands for, such as a number in quotes, or else null.
func (e propertyError) meant(value jsontext.Value) string {
	switch unquoted := jsontext.Value(quotedNumber.ReplaceAll(value, []byte("$1"))); {
	case value.Kind() == '[' && !bytes.Equal(unquoted, value) && unquoted.Compact() == nil:
		return string(unquoted)
	case e.wanted == reflect.TypeFor[bool]():
		return cmp.Or(switches[string(value)], "null")
	case e.wanted == reflect.TypeFor[vec3]():
		return asColour(value, 3)
	case e.wanted == reflect.TypeFor[vec4]():
		return asColour(value, 4)
	case e.wanted == reflect.TypeFor[version]() && value.Kind() == '0':
		if !bytes.Contains(value, []byte(".")) {
			return `"` + string(value) + `.0"`
		}
		return `"` + string(value) + `"`
	}
	if inner := jsontext.Value(bytes.Trim(value, `"`)); value.Kind() == '"' && inner.Kind() == '0' && inner.IsValid() {
		return string(inner)
	}
	return "null"
}

// asColour adds an alpha of one, or takes the alpha away.
func asColour(value jsontext.Value, length int) string {
	var parts []jsontext.Value
	if json.Unmarshal(value, &parts) != nil || len(parts) == length || len(parts) < 3 || len(parts) > 4 {
		return "null"
	}
	colour, _ := json.Marshal(append(parts, jsontext.Value("1"))[:length]) // they have just been parsed
	return string(colour)
}

var emptyContainer = regexp.MustCompile(`^[[{]\s*[]}]$`)

// isMinusOne knows it as C's unsigned types print it too.
func isMinusOne(value []byte) bool {
	number, _ := strconv.ParseFloat(string(value), 64) // 0 for what is no number
	return number == -1 || number == math.MaxUint32 || number == math.MaxUint64
}

// meansNone is true of -1, and of an empty array for an object or the reverse, which PHP and Lua cannot tell apart.
func (e propertyError) meansNone(value jsontext.Value) bool {
	if isMinusOne(value) {
		return true
	}
	return e.wanted != nil && slices.Contains([]reflect.Kind{reflect.Struct, reflect.Map, reflect.Slice}, e.wanted.Kind()) && emptyContainer.Match(value)
}

// exacting is an entry with properties whose defaults would not stand in for them.
type exacting interface{ needs(property string) bool }

// parse is unmarshal that replaces a value of the wrong kind with what it means, or with none. If the entry needs that property, it must plainly mean none.
func parse[T any](at place, text []byte, into *T) error {
	type repair struct {
		propertyError
		meant string
		nulls int
	}
	var repairs []repair
	for {
		err := unmarshal(text, into)
		if err == nil {
			break
		}
		fault, ok := errors.AsType[propertyError](err)
		if !ok && isMinusOne(text) {
			at.mend("it is -1", "it is read as empty")
			return nil
		} else if !ok {
			return err
		}
		decoder := jsontext.NewDecoder(bytes.NewBuffer(text[fault.offset:]), lenient)
		value, err := decoder.ReadValue()
		if last := len(repairs) - 1; last >= 0 && repairs[last].offset == fault.offset { // what it seemed to mean is wrong too
			fault, repairs = repairs[last].propertyError, repairs[:last]
		}
		meant := fault.meant(value)
		entry, isExacting := any(into).(exacting)
		if err != nil || value.Kind() == 'n' || meant == "null" && isExacting && entry.needs(fault.property) && !fault.meansNone(value) {
			return fault
		}
		if err := at.load.budget.spend(len(text)); err != nil {
			return err
		}
		repairs, *into = append(repairs, repair{fault, meant, bytes.Count(value, []byte("null"))}), *new(T)
		text = slices.Concat(text[:fault.offset], []byte(meant), text[fault.offset+int(decoder.InputOffset()):])
	}
	for _, r := range repairs {
		if r.meant == "null" {
			at.mendValue(r.Error(), ignored, r.nulls)
		} else {
			at.mendValue(r.Error(), "it is read as "+r.meant, r.nulls)
		}
	}
	return nil
}

type unexpectedError struct{ error }

func unexpected(text []byte, wanted string) error {
	const shown = 80
	brief := bytes.Join(bytes.Fields(text[:min(len(text), shown)]), nil)
	if len(text) > shown {
		brief = append(brief, "..."...)
	}
	return unexpectedError{fmt.Errorf("unexpected %s in place of %s", brief, wanted)}
}
