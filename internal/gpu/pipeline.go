package gpu

import (
	"cmp"
	"fmt"
	"unsafe"

	"vrrender/internal/vk"
)

// Pipeline describes a step's shaders and fixed state. Formats, view mask and
// bindings come from its pass.
type Pipeline struct {
	// Shaders are named by their source files: Compute alone, or Vertex and perhaps Fragment.
	Compute, Vertex, Fragment string
	Constants                 Constants

	Vertices []VertexLayout
	// Corners is 2 for lines and 1 for points. Any other number draws triangles.
	Corners int
	// Front faces are counter-clockwise as the viewer sees them, unless Clockwise is set.
	CullBack, Clockwise bool
	Depth               DepthMode
	Stencil             StencilMode
	Blend               BlendMode
	// SlopeBias pushes a sloping surface back, by its change of depth over this many pixels.
	SlopeBias float32
	// FullRate ignores the pass's rate image.
	FullRate bool
}

// VertexLayout describes one vertex buffer. Attributes take locations in order, across buffers.
type VertexLayout struct {
	Stride     int
	Attributes []Attribute
}

// Attribute is one vertex attribute.
type Attribute struct {
	Format vk.Format
	Offset uint32
}

// DepthMode is a depth test, for reversed Z.
type DepthMode uint8

// The depth modes. Those that write come before those that only test.
const (
	IgnoreDepth DepthMode = iota
	WriteNearer
	WriteAsNear
	WriteAlways
	TestNearer
	TestEqual
)

var depthComparisons = [...]vk.CompareOp{
	WriteNearer: vk.CompareOpGreater, WriteAsNear: vk.CompareOpGreaterOrEqual, WriteAlways: vk.CompareOpAlways,
	TestNearer: vk.CompareOpGreaterOrEqual, TestEqual: vk.CompareOpEqual,
}

// StencilMode says how a pipeline meets the visibility mask.
type StencilMode uint8

// The stencil modes. The zero value is the one that a per-eye pass needs.
const (
	SkipHidden StencilMode = iota
	StampHidden
	IgnoreStencil
)

// BlendMode says how a colour joins the one already there.
type BlendMode uint8

// The blend modes.
const (
	Overwrite BlendMode = iota
	Add
	// Dim lets through one minus alpha of it.
	Dim
	// Over lays a colour that is premultiplied by its alpha on top, and adds to the coverage.
	Over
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
		spec.colours = append(spec.colours, colour.Image.Format)
	}
	if depth := p.Depth.Image; depth != nil {
		spec.depth = depth.Format
		if depth.hasStencil() {
			spec.stencil = depth.Format
		}
	}
	return spec
}

// compile creates a pipeline in a scope. It touches nothing that other compilations share.
func (spec pipelineSpec) compile(s *Scope, passName string, bindings []binding) vk.Pipeline {
	name := passName + ": " + cmp.Or(spec.Compute, spec.Fragment, spec.Vertex)
	stage := func(shader string, kind vk.ShaderStageFlags) vk.PipelineShaderStageCreateInfo {
		return s.shaderStage(shader, kind, bindings, spec.Constants)
	}
	if spec.Compute != "" {
		info := &vk.ComputePipelineCreateInfo{Stage: stage(spec.Compute, vk.ShaderStageComputeBit), Layout: spec.layout}
		return create(s, name, vk.ObjectTypePipeline, info, onePipeline(s, vk.CreateComputePipelines), vk.DestroyPipeline)
	}
	stages := []vk.PipelineShaderStageCreateInfo{stage(spec.Vertex, vk.ShaderStageVertexBit)}
	if spec.Fragment != "" {
		stages = append(stages, stage(spec.Fragment, vk.ShaderStageFragmentBit))
	}
	return create(s, name, vk.ObjectTypePipeline, spec.graphics(stages), onePipeline(s, vk.CreateGraphicsPipelines), vk.DestroyPipeline)
}

func onePipeline[Info any](s *Scope, many func(vk.Device, vk.PipelineCache, []Info) ([]vk.Pipeline, error)) func(vk.Device, *Info) (vk.Pipeline, error) {
	return func(device vk.Device, info *Info) (vk.Pipeline, error) {
		pipelines, err := many(device, s.Device.pipelines.driver, []Info{*info})
		if err != nil {
			return 0, err
		}
		return pipelines[0], nil
	}
}

func (s *Scope) shaderStage(name string, kind vk.ShaderStageFlags, bindings []binding, constants Constants) vk.PipelineShaderStageCreateInfo {
	shader, err := link(name, bindings, constants)
	s.fail("shader", err)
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

func (spec pipelineSpec) graphics(stages []vk.PipelineShaderStageCreateInfo) *vk.GraphicsPipelineCreateInfo {
	dynamic := []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor}
	info := &vk.GraphicsPipelineCreateInfo{
		StageCount: vk.Len(stages), Stages: &stages[0],
		VertexInputState:   spec.vertexInput(),
		InputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{Topology: spec.topology()},
		ViewportState:      &vk.PipelineViewportStateCreateInfo{ViewportCount: 1, ScissorCount: 1},
		RasterizationState: spec.rasterization(),
		MultisampleState:   &vk.PipelineMultisampleStateCreateInfo{RasterizationSamples: vk.SampleCount1Bit},
		DepthStencilState:  spec.depthStencil(),
		ColorBlendState:    spec.blending(),
		DynamicState:       &vk.PipelineDynamicStateCreateInfo{DynamicStateCount: vk.Len(dynamic), DynamicStates: &dynamic[0]},
		Layout:             spec.layout,
	}
	info.Extend(&vk.PipelineRenderingCreateInfo{
		ViewMask:             spec.viewMask,
		ColorAttachmentCount: vk.Len(spec.colours), ColorAttachmentFormats: vk.First(spec.colours),
		DepthAttachmentFormat: spec.depth, StencilAttachmentFormat: spec.stencil,
	})
	if spec.rated {
		info.Flags = vk.PipelineCreateRenderingFragmentShadingRateAttachmentBitKHR
	}
	if spec.rated && !spec.FullRate {
		info.Extend(&vk.PipelineFragmentShadingRateStateCreateInfoKHR{
			FragmentSize: vk.Extent2D{Width: 1, Height: 1},
			CombinerOps:  [2]vk.FragmentShadingRateCombinerOpKHR{vk.FragmentShadingRateCombinerOpKeepKHR, vk.FragmentShadingRateCombinerOpReplaceKHR},
		})
	}
	return info
}

func (p Pipeline) vertexInput() *vk.PipelineVertexInputStateCreateInfo {
	var buffers []vk.VertexInputBindingDescription
	var attributes []vk.VertexInputAttributeDescription
	for n, layout := range p.Vertices {
		buffers = append(buffers, vk.VertexInputBindingDescription{Binding: uint32(n), Stride: uint32(layout.Stride)})
		for _, a := range layout.Attributes {
			attributes = append(attributes, vk.VertexInputAttributeDescription{Location: vk.Len(attributes), Binding: uint32(n), Format: a.Format, Offset: a.Offset})
		}
	}
	return &vk.PipelineVertexInputStateCreateInfo{
		VertexBindingDescriptionCount: vk.Len(buffers), VertexBindingDescriptions: vk.First(buffers),
		VertexAttributeDescriptionCount: vk.Len(attributes), VertexAttributeDescriptions: vk.First(attributes),
	}
}

func (p Pipeline) topology() vk.PrimitiveTopology {
	switch p.Corners {
	case 1:
		return vk.PrimitiveTopologyPointList
	case 2:
		return vk.PrimitiveTopologyLineList
	default:
		return vk.PrimitiveTopologyTriangleList
	}
}

func (p Pipeline) rasterization() *vk.PipelineRasterizationStateCreateInfo {
	state := &vk.PipelineRasterizationStateCreateInfo{LineWidth: 1, DepthBiasEnable: bool32(p.SlopeBias != 0), DepthBiasSlopeFactor: -p.SlopeBias}
	if p.CullBack {
		state.CullMode = vk.CullModeBackBit
	}
	if p.Clockwise {
		state.FrontFace = vk.FrontFaceClockwise
	}
	return state
}

func (spec pipelineSpec) depthStencil() *vk.PipelineDepthStencilStateCreateInfo {
	stencil := vk.StencilOpState{CompareOp: vk.CompareOpEqual, CompareMask: 0xff}
	if spec.Stencil == StampHidden {
		stencil = vk.StencilOpState{CompareOp: vk.CompareOpAlways, PassOp: vk.StencilOpReplace, Reference: 1, WriteMask: 0xff}
	}
	return &vk.PipelineDepthStencilStateCreateInfo{
		DepthTestEnable:   bool32(spec.Depth != IgnoreDepth),
		DepthWriteEnable:  bool32(spec.Depth != IgnoreDepth && spec.Depth < TestNearer),
		DepthCompareOp:    depthComparisons[spec.Depth],
		StencilTestEnable: bool32(spec.stencil != vk.FormatUndefined && spec.Stencil != IgnoreStencil),
		Front:             stencil,
		Back:              stencil,
	}
}

func (spec pipelineSpec) blending() *vk.PipelineColorBlendStateCreateInfo {
	source, destination := vk.BlendFactorOne, vk.BlendFactorOne
	sourceAlpha, destinationAlpha := vk.BlendFactorZero, vk.BlendFactorOne
	switch spec.Blend {
	case Dim:
		source, destination = vk.BlendFactorZero, vk.BlendFactorOneMinusSrcAlpha
	case Over:
		destination = vk.BlendFactorOneMinusSrcAlpha
		sourceAlpha, destinationAlpha = source, destination
	}
	attachments := make([]vk.PipelineColorBlendAttachmentState, len(spec.colours))
	for n := range attachments {
		attachments[n] = vk.PipelineColorBlendAttachmentState{
			BlendEnable:         bool32(spec.Blend != Overwrite),
			SrcColorBlendFactor: source, DstColorBlendFactor: destination,
			SrcAlphaBlendFactor: sourceAlpha, DstAlphaBlendFactor: destinationAlpha,
			ColorWriteMask: vk.ColorComponentRBit | vk.ColorComponentGBit | vk.ColorComponentBBit | vk.ColorComponentABit,
		}
	}
	return &vk.PipelineColorBlendStateCreateInfo{AttachmentCount: vk.Len(attachments), Attachments: vk.First(attachments)}
}

func (spec pipelineSpec) key() string { return fmt.Sprintf("%#v", spec) }
