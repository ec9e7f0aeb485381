#!/bin/sh
# Compiles every shader here into spirv/. Needs glslc and spirv-opt.
set -eu
rm -rf spirv
mkdir spirv
for source in *.vert *.frag *.comp; do
	case $source in
	*.vert) stage=VERTEX_STAGE ;;
	*.frag) stage=FRAGMENT_STAGE ;;
	*.comp) stage=COMPUTE_STAGE ;;
	esac
	# Names must survive, since passes bind by them: only dead code goes, and the driver optimises.
	glslc --target-env=vulkan1.2 -Werror -fauto-bind-uniforms "-D$stage" "$source" -o "spirv/$source.spv"
	spirv-opt --eliminate-dead-code-aggressive "spirv/$source.spv" -o "spirv/$source.spv"
done
