package gpu

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unsafe"

	"vrrender/internal/native/vk"
	"vrrender/shaders"
)

// pipelineSpec is all that decides a Vulkan pipeline.
type pipelineSpec struct {
	Pipeline
	colours  []vk.Format
	depth    vk.Format
	stencil  vk.Format
	viewMask uint32
	rated    bool
	layout   vk.PipelineLayout
}

func specify(p *Pass, pipeline Pipeline, layout vk.PipelineLayout) pipelineSpec {
	spec := pipelineSpec{Pipeline: pipeline, viewMask: p.ViewMask(), rated: p.Rates != nil, layout: layout}
	for _, colour := range p.Colours {
		spec.colours = append(spec.colours, vk.Format(colour.Image.Format))
	}
	if depth := p.Depth.Image; depth != nil {
		spec.depth = vk.Format(depth.Format)
		if depth.hasStencil() {
			spec.stencil = vk.Format(depth.Format)
		}
	}
	return spec
}

func (spec pipelineSpec) key(from shaders.Set) string {
	return fmt.Sprintf("%#v %x", spec, from.Version(spec.Compute, spec.Vertex, spec.Fragment))
}

// compile creates a pipeline in a scope. It touches nothing that other compilations share.
func (spec pipelineSpec) compile(s *Scope, from shaders.Set, passName string, bindings []binding) vk.Pipeline {
	name := passName + ": " + cmp.Or(spec.Compute, spec.Fragment, spec.Vertex)
	untaken := maps.Clone(spec.Constants)
	var stages []vk.PipelineShaderStageCreateInfo
	for _, stage := range []struct {
		name string
		kind vk.ShaderStageFlags
	}{{spec.Compute, vk.ShaderStageComputeBit}, {spec.Vertex, vk.ShaderStageVertexBit}, {spec.Fragment, vk.ShaderStageFragmentBit}} {
		if stage.name == "" {
			continue
		}
		shader, err := link(from, stage.name, spec.rated, bindings, spec.Constants)
		s.fail("shader", err)
		stages = append(stages, s.shaderStage(stage.name, stage.kind, shader))
		for _, constant := range shader.taken {
			delete(untaken, constant)
		}
	}
	if len(untaken) > 0 {
		s.fail(name, fmt.Errorf("no shader declares the constants %q", slices.Sorted(maps.Keys(untaken))))
	}
	if spec.Compute != "" {
		info := &vk.ComputePipelineCreateInfo{Stage: stages[0], Layout: spec.layout}
		return create(s, name, vk.ObjectTypePipeline, info, onePipeline(s, vk.CreateComputePipelines), vk.DestroyPipeline)
	}
	return create(s, name, vk.ObjectTypePipeline, spec.graphics(stages), onePipeline(s, vk.CreateGraphicsPipelines), vk.DestroyPipeline)
}

func onePipeline[Info any](s *Scope,
	many func(vk.Device, vk.PipelineCache, []Info) ([]vk.Pipeline, error),
) func(vk.Device, *Info) (vk.Pipeline, error) {
	return func(device vk.Device, info *Info) (vk.Pipeline, error) {
		pipelines, err := many(device, s.Device.pipelines.driver, []Info{*info})
		if err != nil {
			return 0, err
		}
		return pipelines[0], nil
	}
}

func (s *Scope) shaderStage(name string, kind vk.ShaderStageFlags, shader linkedShader) vk.PipelineShaderStageCreateInfo {
	return vk.PipelineShaderStageCreateInfo{
		Stage: kind,
		Name:  vk.CString("main"),
		Module: create(s, name, vk.ObjectTypeShaderModule,
			&vk.ShaderModuleCreateInfo{CodeSize: uintptr(4 * len(shader.code)), Code: vk.First(shader.code)},
			vk.CreateShaderModule, vk.DestroyShaderModule),
		SpecializationInfo: &vk.SpecializationInfo{
			MapEntryCount: vk.Len(shader.constants), MapEntries: vk.First(shader.constants),
			DataSize: uintptr(4 * len(shader.values)), Data: unsafe.Pointer(vk.First(shader.values)),
		},
	}
}
