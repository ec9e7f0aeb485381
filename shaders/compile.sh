#!/bin/sh
# Compiles every shader here into spirv/, which changes only if all of them compile. Needs glslc and spirv-opt.
set -eu
fresh=$(mktemp -d spirv.XXXXXX)
trap 'rm -rf "$fresh"' EXIT
compile() {
	# Names must survive, since passes bind by them: only dead code and unused resources go, and the driver optimises.
	glslc --target-env=vulkan1.2 -Werror -fauto-bind-uniforms -Iinclude "$3" "${4:-$3}" "$1" -o "$2"
	spirv-opt --preserve-spec-constants --eliminate-dead-code-aggressive "$2" -o "$2"
}
for source in */*.vert */*.frag */*.comp; do
	case $source in
	*.vert) stage=VERTEX_STAGE ;;
	*.frag) stage=FRAGMENT_STAGE ;;
	*.comp) stage=COMPUTE_STAGE ;;
	esac
	name=$fresh/${source##*/}
	[ ! -e "$name.spv" ] || { echo "$source: another folder has a shader of that name" >&2; exit 1; }
	compile "$source" "$name.spv" "-D$stage"
	included=$(glslc -M -Iinclude "$source")
	if echo "$included" | grep -q /fragment.glsl; then
		compile "$source" "$name.rated.spv" "-D$stage" -DSHADING_RATE
	fi
	if echo "$included" | grep -q /place.glsl; then
		compile "$source" "$fresh/cut_${source##*/}.spv" "-D$stage" -DCUT
	fi
done
chmod 755 "$fresh"
rm -rf spirv
mv "$fresh" spirv
