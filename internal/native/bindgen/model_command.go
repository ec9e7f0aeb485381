package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

type command struct {
	cName, name string
	aliases     []string
	level       string // what it is looked up through: "global", "instance" or "device"
	parameters  []*parameter

	fallible      bool      // it returns a result code
	reportsResult bool      // it has success codes that the caller must tell apart
	returnValue   *typeInfo // what it returns, if that is not a result code
}

// A role says how a C parameter appears in Go.
type role int

const (
	roleValue     role = iota // a scalar, passed as it is
	roleAllocator             // dropped
	roleString                // a Go string
	rolePointer               // one structure, read or filled in
	roleSlice                 // an array that the caller owns
	roleLength                // the length of an array: dropped
	roleOutput                // a scalar that is returned
	roleCreated               // an array of known length that is returned
	roleListed                // an array that is returned after asking for its length
	roleListCount             // where the length of a roleListed array arrives
)

type parameter struct {
	declaration
	name    string
	role    role
	element *typeInfo
	// counted is, for a roleLength, the first array that it measures.
	counted *parameter
}

// find returns the first parameter in a role, or nil.
func (c *command) find(r role) *parameter {
	if i := slices.IndexFunc(c.parameters, func(p *parameter) bool { return p.role == r }); i >= 0 {
		return c.parameters[i]
	}
	return nil
}

// counterOf returns the parameter that gives an array's length, or nil.
func (c *command) counterOf(array *parameter) *parameter {
	if i := slices.IndexFunc(c.parameters, func(p *parameter) bool { return p.Name == array.count() }); i >= 0 {
		return c.parameters[i]
	}
	return nil
}

func (m *model) newCommand(cName string) (*command, error) {
	source := m.source.commands[cName]
	if source.Alias != "" {
		source = m.source.commands[source.Alias]
	}
	c := &command{cName: cName, name: exportedName(cName), aliases: m.aliasesOf(cName)}
	if err := m.describeResult(c, source); err != nil {
		return nil, err
	}
	for _, declared := range source.Parameters {
		element, err := m.require(declared.Type)
		if err != nil {
			return nil, err
		}
		c.parameters = append(c.parameters, &parameter{declaration: declared, name: parameterName(declared.Name), element: element})
	}
	for _, p := range c.parameters {
		if err := p.assignRole(); err != nil {
			return nil, err
		}
		if p.role == roleSlice {
			if err := m.pairWithLength(c, p); err != nil {
				return nil, err
			}
		}
	}
	c.level = m.levelOf(c)
	return c, nil
}

func (m *model) aliasesOf(cName string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.source.commands)), func(name string) bool {
		return m.source.commands[name].Alias != cName
	})
}

func (m *model) describeResult(c *command, source *xmlCommand) error {
	if source.Prototype.Type == "void" {
		return nil
	}
	returned, err := m.require(source.Prototype.Type)
	if err != nil {
		return err
	}
	if returned.name != "Result" {
		c.returnValue = returned
		return nil
	}
	returned.printsByName, c.fallible = true, true
	for code := range strings.SplitSeq(source.SuccessCodes, ",") {
		c.reportsResult = c.reportsResult || !slices.Contains(m.routineCodes, code)
	}
	return nil
}

func (m *model) levelOf(c *command) string {
	first := c.parameters[0]
	switch {
	case c.name == "GetInstanceProcAddr":
		return "" // the library exports it
	case c.name == "GetDeviceProcAddr":
		return "instance"
	case m.levels[first.Type] != "":
		return m.levels[first.Type]
	case first.element.category == "handle":
		return m.otherHandles
	default:
		return "global"
	}
}

// assignRole gives a parameter the role that its own declaration suggests.
func (p *parameter) assignRole() error {
	isScalar := p.element.scalar != ""
	switch {
	case len(p.dimensions()) > 0, p.pointers() == 0 && !isScalar, p.pointers() > 1 && p.Type != "void":
		return fmt.Errorf("%s has a shape that cannot be passed", p.Name)
	case p.Type == allocatorType:
		p.role = roleAllocator
	case p.pointers() == 0:
		p.role = roleValue
	case p.count() != "":
		p.role = roleSlice
	case p.Type == "char":
		p.role = roleString
	case p.pointers() == 2:
		p.role, p.element = roleOutput, &typeInfo{name: "unsafe.Pointer", scalar: "unsafe.Pointer"}
	case isScalar && !p.isConst():
		p.role = roleOutput
	default:
		p.role = rolePointer
	}
	return nil
}

// isExtended reports whether a listed structure can be chained to a type.
func (m *model) isExtended(t *typeInfo) bool {
	for name := range m.types {
		if source := m.source.types[name]; t.chained && source != nil && slices.Contains(strings.Split(source.Extends, ","), t.cName) {
			return true
		}
	}
	return false
}

// pairWithLength settles the roles of an array and of the parameters before it that count it.
func (m *model) pairWithLength(c *command, array *parameter) error {
	if len(array.element.children) == 1 {
		array.element = array.element.children[0] // an array cannot be of a base type
	}
	counter := c.counterOf(array)
	switch {
	case counter == nil && array.isConst():
		return fmt.Errorf("%s has no length parameter", array.Name)
	case counter == nil:
		array.role = roleCreated // counted by a member of another parameter
	case counter.role == roleOutput:
		array.role, counter.role = roleListed, roleListCount
	case counter.role == roleLength:
		if !array.isConst() {
			array.role = roleCreated
		}
	default:
		counter.role, counter.counted = roleLength, array
		// OpenXR fills every array in two calls. Those of the frame loop stay
		// the caller's, so that it need not allocate, and so do those that it may chain to.
		if strings.HasSuffix(counter.Name, "CapacityInput") && !m.isExtended(array.element) && (strings.HasPrefix(c.name, "Enumerate") || array.Type == "char") {
			array.role, c.parameters[slices.Index(c.parameters, counter)+1].role = roleListed, roleListCount
		}
	}
	return nil
}
