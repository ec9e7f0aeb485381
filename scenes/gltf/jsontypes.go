package gltf

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// array is a JSON array whose entries are parsed only when something needs them.
type array []jsontext.Value

// optional is a property that may be left out, or null.
type optional[T any] struct {
	value   T
	present bool
}

func (o *optional[T]) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	if o.present = from.PeekKind() != 'n'; !o.present {
		return from.SkipValue()
	}
	return json.UnmarshalDecode(from, &o.value)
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
	if err != nil || number < 0 || number >= math.MaxUint32 || number != math.Trunc(number) {
		return unexpected(text, "a whole number from 0 to 4294967294")
	}
	*i = integer(number)
	return nil
}

// Plain Go arrays would accept too few numbers or too many, and would read as 0
// the null that JavaScript writes for NaN.
type (
	vec2 mgl32.Vec2
	// These two are only ever colours.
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
	numbers := into[:0:len(into)]
	if json.Unmarshal(text, &numbers) != nil || len(numbers) != len(into) || bytes.Contains(text, []byte("null")) {
		return unexpected(text, fmt.Sprintf("%d finite numbers", len(into)))
	}
	copy(into, numbers)
	return nil
}
