package main

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A registry is vk.xml or xr.xml, indexed by C name.
type registry struct {
	vendors    []string
	types      map[string]*xmlType
	enums      map[string][]xmlEnum // by enumeration, with what extensions add, less aliases
	commands   map[string]*xmlCommand
	extensions map[string]string // the macro that holds each extension's name
	published  map[string]bool   // the constants that a version, an extension or a member's size refers to
}

// apiConstants is the registry's group of constants that belong to no type.
const apiConstants = "API Constants"

type xmlRegistry struct {
	Vendors []struct {
		Name string `xml:"name,attr"`
	} `xml:"tags>tag"`
	Types []*xmlType `xml:"types>type"`
	Enums []struct {
		Name   string    `xml:"name,attr"`
		Values []xmlEnum `xml:"enum"`
	} `xml:"enums"`
	Commands   []*xmlCommand `xml:"commands>command"`
	Features   []xmlFeature  `xml:"feature"`
	Extensions []xmlFeature  `xml:"extensions>extension"`
}

type xmlType struct {
	NameAttribute string        `xml:"name,attr"`
	NameElement   string        `xml:"name"`
	Category      string        `xml:"category,attr"`
	Alias         string        `xml:"alias,attr"`
	Parent        string        `xml:"parentstruct,attr"`
	Extends       string        `xml:"structextends,attr"`
	Underlying    string        `xml:"type"`
	Members       []declaration `xml:"member"`
}

type xmlEnum struct {
	Name      string `xml:"name,attr"`
	Alias     string `xml:"alias,attr"`
	Extends   string `xml:"extends,attr"`
	Value     string `xml:"value,attr"`
	Bit       string `xml:"bitpos,attr"`
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Sign      string `xml:"dir,attr"`
}

type xmlCommand struct {
	Name         string        `xml:"name,attr"`
	Alias        string        `xml:"alias,attr"`
	SuccessCodes string        `xml:"successcodes,attr"`
	Prototype    declaration   `xml:"proto"`
	Parameters   []declaration `xml:"param"`
}

type xmlFeature struct {
	Name      string    `xml:"name,attr"`
	Number    string    `xml:"number,attr"`
	Supported string    `xml:"supported,attr"`
	Enums     []xmlEnum `xml:"require>enum"`
}

// A declaration is a member or a parameter: C text with its type and name marked up.
type declaration struct {
	Type     string `xml:"type"`
	Name     string `xml:"name"`
	Length   string `xml:"len,attr"`
	Optional string `xml:"optional,attr"`
	Values   string `xml:"values,attr"`
	Markup   string `xml:",innerxml"`
}

var (
	markupPattern    = regexp.MustCompile(`(?s)<comment>.*?</comment>|<[^>]*>`)
	dimensionPattern = regexp.MustCompile(`\[(\w+)\]`)
)

func (d declaration) text() string     { return markupPattern.ReplaceAllString(d.Markup, " ") }
func (d declaration) pointers() int    { return strings.Count(d.text(), "*") }
func (d declaration) isConst() bool    { return strings.Contains(d.text(), "const ") }
func (d declaration) isBitField() bool { return strings.Contains(d.text(), ":") }

// dimensions returns the sizes of a fixed array, as numbers or names of constants.
func (d declaration) dimensions() []string {
	var sizes []string
	for _, match := range dimensionPattern.FindAllStringSubmatch(strings.ReplaceAll(d.text(), " ", ""), -1) {
		sizes = append(sizes, match[1])
	}
	return sizes
}

// count returns what gives the number of elements behind a pointer, if anything.
func (d declaration) count() string {
	outermost, _, _ := strings.Cut(d.Length, ",")
	if outermost == "null-terminated" {
		return ""
	}
	return outermost
}

func parseRegistry(document []byte) (*registry, error) {
	var root xmlRegistry
	if err := xml.Unmarshal(document, &root); err != nil {
		return nil, err
	}
	r := &registry{
		types:      map[string]*xmlType{},
		enums:      map[string][]xmlEnum{},
		commands:   map[string]*xmlCommand{},
		extensions: map[string]string{},
		published:  map[string]bool{},
	}
	for _, vendor := range root.Vendors {
		r.vendors = append(r.vendors, vendor.Name)
	}
	for _, t := range root.Types {
		r.types[cmp.Or(t.NameAttribute, t.NameElement)] = t
		for _, member := range t.Members {
			for _, size := range member.dimensions() {
				r.published[size] = true
			}
		}
	}
	for _, command := range root.Commands {
		r.commands[cmp.Or(command.Name, command.Prototype.Name)] = command
	}
	for _, group := range root.Enums {
		for _, value := range group.Values {
			r.addEnum(group.Name, value)
		}
	}
	for _, feature := range slices.Concat(root.Features, root.Extensions) {
		if feature.Supported != "disabled" {
			r.addFeature(feature)
		}
	}
	return r, nil
}

func (r *registry) addFeature(feature xmlFeature) {
	// A core version's number is no integer, and its values name their extension.
	number, _ := strconv.Atoi(feature.Number)
	for _, value := range feature.Enums {
		value.Extension = cmp.Or(value.Extension, number)
		r.published[value.Name] = true
		switch {
		case value.Extends != "":
			r.addEnum(value.Extends, value)
		case value.Value == strconv.Quote(feature.Name):
			r.extensions[feature.Name] = value.Name
		}
	}
}

func (r *registry) addEnum(group string, value xmlEnum) {
	known := slices.ContainsFunc(r.enums[group], func(e xmlEnum) bool { return e.Name == value.Name })
	if value.Alias == "" && !known {
		r.enums[group] = append(r.enums[group], value)
	}
}

var complementPattern = regexp.MustCompile(`^\(~(\d+)U(LL)?\)$`)

// expression returns the value as a Go constant expression.
func (e xmlEnum) expression() string {
	const firstExtensionValue, valuesPerExtension = 1_000_000_000, 1000
	complement := complementPattern.FindStringSubmatch(e.Value)
	switch {
	case e.Bit != "":
		return "1 << " + e.Bit
	case e.Offset != nil:
		return e.Sign + strconv.Itoa(firstExtensionValue+(e.Extension-1)*valuesPerExtension+*e.Offset)
	case complement != nil && complement[2] == "LL":
		return "0xFFFFFFFFFFFFFFFF &^ " + complement[1]
	case complement != nil:
		return "0xFFFFFFFF &^ " + complement[1]
	case strings.HasPrefix(e.Value, "0x"):
		return strings.TrimRight(e.Value, "UL")
	default:
		return strings.TrimSuffix(e.Value, "F")
	}
}
