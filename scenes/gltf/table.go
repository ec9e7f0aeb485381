package gltf

import (
	"encoding/json"
	"fmt"
)

// array is a JSON array whose entries are parsed only when something needs them.
type array []json.RawMessage

// useEntry parses one entry of an array and passes it on. It adds the entry's
// place, such as accessors[3], to any error.
func useEntry[JSON any](name string, entries array, index integer, use func(JSON) error) error {
	if int(index) >= len(entries) {
		return fmt.Errorf("%s[%d] does not exist: the array's length is %d", name, index, len(entries))
	}
	var entry JSON
	err := unmarshal(entries[index], &entry)
	if err == nil {
		err = use(entry)
	}
	if err != nil {
		return fmt.Errorf("%s[%d]: %w", name, index, err)
	}
	return nil
}

// table converts each entry of an array at most once, so all that refer to an
// entry share its value.
type table[JSON, Value any] struct {
	name      string
	entries   *array
	convert   func(JSON) (Value, error)
	converted map[integer]Value
}

func newTable[JSON, Value any](name string, entries *array, convert func(JSON) (Value, error)) table[JSON, Value] {
	return table[JSON, Value]{name, entries, convert, map[integer]Value{}}
}

func (t table[JSON, Value]) get(index integer) (Value, error) {
	value, done := t.converted[index]
	if done {
		return value, nil
	}
	err := useEntry(t.name, *t.entries, index, func(entry JSON) (err error) {
		value, err = t.convert(entry)
		return err
	})
	if err == nil {
		t.converted[index] = value
	}
	return value, err
}

// add appends an entry that the file lacks, already converted.
func (t table[JSON, Value]) add(value Value) integer {
	index := integer(len(*t.entries))
	*t.entries, t.converted[index] = append(*t.entries, nil), value
	return index
}

// require follows a reference that the specification makes mandatory.
func (t table[JSON, Value]) require(property string, index optional[integer]) (value Value, err error) {
	if !index.present {
		return value, fmt.Errorf("%s is missing", property)
	}
	return t.get(index.value)
}

// find follows an optional reference, and gives the zero value without one.
func (t table[JSON, Value]) find(index optional[integer]) (value Value, err error) {
	if !index.present {
		return value, nil
	}
	return t.get(index.value)
}
