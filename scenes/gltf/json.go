package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// unmarshal is json.Unmarshal with errors in the file's terms instead of Go's.
func unmarshal[T any](text []byte, into *T) error {
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:syntax.Offset]
		line := 1 + bytes.Count(before, []byte("\n"))
		column := len(before) - 1 - bytes.LastIndexByte(before, '\n')
		return fmt.Errorf("broken JSON at line %d, column %d: %w", line, column, err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("unexpected %s", mismatch.Value)
		}
		return fmt.Errorf("%s: unexpected %s", mismatch.Field, mismatch.Value)
	}
	return err
}

// unexpected makes the one kind of error to which encoding/json adds the property's name.
func unexpected(text []byte, wanted string) error {
	const shown = 80
	brief := bytes.Join(bytes.Fields(text[:min(len(text), shown)]), nil)
	if len(text) > shown {
		brief = append(brief, "..."...)
	}
	return &json.UnmarshalTypeError{Value: fmt.Sprintf("%s in place of %s", brief, wanted), Type: reflect.TypeFor[float64]()}
}

// optional is a property that may be left out, or null.
type optional[T any] struct {
	value   T
	present bool
}

func (o *optional[T]) UnmarshalJSON(text []byte) error {
	o.present = string(text) != "null"
	if !o.present {
		return nil
	}
	return json.Unmarshal(text, &o.value)
}

func (o optional[T]) or(fallback T) T {
	if o.present {
		return o.value
	}
	return fallback
}

// integer is an index, a count, an offset or a constant. It may be written as 1.0
// or 1e3, and is small enough that multiplying it by a stride cannot overflow.
type integer int

func (i *integer) UnmarshalJSON(text []byte) error {
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil || number < 0 || number > math.MaxUint32 || number != math.Trunc(number) {
		return unexpected(text, "a whole number from 0 to 4294967295")
	}
	*i = integer(number)
	return nil
}

// Plain Go arrays would accept too few numbers or too many, and would read as 0
// the null that JavaScript writes for NaN.
type (
	vec2 mgl32.Vec2
	vec3 mgl32.Vec3
	vec4 mgl32.Vec4

	// Nodes keep every digit, as they may be far from the origin.
	exactVec3 mgl64.Vec3
	exactVec4 mgl64.Vec4
	exactMat4 mgl64.Mat4
)

func (v *vec3) UnmarshalJSON(text []byte) error      { return unmarshalNumbers(text, v[:]) }
func (v *vec4) UnmarshalJSON(text []byte) error      { return unmarshalNumbers(text, v[:]) }
func (v *vec2) UnmarshalJSON(text []byte) error      { return unmarshalNumbers(text, v[:]) }
func (v *exactVec3) UnmarshalJSON(text []byte) error { return unmarshalNumbers(text, v[:]) }
func (v *exactVec4) UnmarshalJSON(text []byte) error { return unmarshalNumbers(text, v[:]) }
func (m *exactMat4) UnmarshalJSON(text []byte) error { return unmarshalNumbers(text, m[:]) }

func unmarshalNumbers[F floating](text []byte, into []F) error {
	if string(text) == "null" {
		return nil
	}
	var numbers []F
	if json.Unmarshal(text, &numbers) != nil || len(numbers) != len(into) || bytes.Contains(text, []byte("null")) {
		return unexpected(text, fmt.Sprintf("%d finite numbers", len(into)))
	}
	copy(into, numbers)
	return nil
}
