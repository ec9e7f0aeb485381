package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var supportedExtensions = []string{
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	dracoExtension,
	"KHR_meshopt_compression",
	"KHR_texture_basisu",
	"KHR_lights_punctual",
	"KHR_materials_anisotropy",
	"KHR_materials_clearcoat",
	"KHR_materials_diffuse_transmission",
	"KHR_materials_dispersion",
	"KHR_materials_emissive_strength",
	"KHR_materials_ior",
	"KHR_materials_iridescence",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen",
	"KHR_materials_specular",
	"KHR_materials_transmission",
	"KHR_materials_unlit",
	"KHR_materials_variants",
	"KHR_materials_volume",
	"KHR_node_visibility",
	pointerExtension,
	"KHR_texture_transform",
	"EXT_mesh_gpu_instancing",
	quantisation,
}

const quantisation = "KHR_mesh_quantization"

// dispensable are the starts of the names of extensions that a model can be drawn without, even if it says otherwise.
var dispensable = []string{
	// Refinements of its look
	"KHR_materials_", "EXT_materials_", "ADOBE_materials_", "EXT_lights_", "MSFT_lod", "MOZ_lightmap", "CESIUM_primitive_outline",
	// Shaders and forms of texture, without which its shape still shows
	"KHR_technique", "KHR_blend", "EXT_texture_", "MSFT_texture_", "MSFT_packing_",
	// Behaviour, sound and metadata
	"KHR_interactivity", "KHR_node_hoverability", "KHR_node_selectability", "KHR_physics_", "KHR_implicit_shapes", "OMI_", "KHR_audio",
	"KHR_xmp", "EXT_structural_metadata", "EXT_mesh_features", "EXT_instance_features", "GODOT_single_root",
	"VRM", "NEEDLE_", "MOZ_hubs_", "AGI_",
	// Its place on the globe
	"CESIUM_RTC",
}

func isDispensable(extension string) bool {
	return slices.ContainsFunc(dispensable, func(start string) bool { return strings.HasPrefix(extension, start) })
}

func (r *reader) uses(extension string) bool {
	return slices.Contains(r.doc.ExtensionsUsed, extension) || slices.Contains(r.doc.ExtensionsRequired, extension)
}

type assetJSON struct {
	Version    version `json:"version"`
	MinVersion version `json:"minVersion"`
}

// version is text, though some exporters write a number.
type version string

// checkSupport refuses a file that cannot be drawn, and mentions what is left out of one that can.
func (r *reader) checkSupport() error {
	if err := r.doc.Asset.check(); err != nil {
		return err
	}
	if names := unsupported(slices.DeleteFunc(slices.Clone(r.doc.ExtensionsRequired), isDispensable)); names != "" {
		return fmt.Errorf("requires extensions that are not supported: %s", names)
	}
	if names := unsupported(slices.Concat(r.doc.ExtensionsUsed, r.doc.ExtensionsRequired)); names != "" {
		r.warnings.once("ignoring optional extensions that are not supported: " + names)
	}
	return nil
}

// check accepts any 2.x, as minor versions stay readable unless minVersion says otherwise.
func (a assetJSON) check() error {
	switch major, _, _ := strings.Cut(string(a.Version), "."); {
	case a.Version == "":
		return errors.New("not glTF: asset.version is missing")
	case major != "2":
		return fmt.Errorf("asset.version %q is not supported, only 2.x", a.Version)
	case !slices.Contains([]version{"", "2", "2.0", "2.0.0"}, a.MinVersion):
		return fmt.Errorf("asset.minVersion %q is not supported, only 2.0", a.MinVersion)
	}
	return nil
}

// unsupported lists each of the extensions that is not supported, once.
func unsupported(extensions []string) string {
	names := slices.DeleteFunc(slices.Sorted(slices.Values(extensions)), func(name string) bool {
		return slices.Contains(supportedExtensions, name)
	})
	return strings.Join(slices.Compact(names), ", ")
}
