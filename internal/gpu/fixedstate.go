package gpu

import "vrrender/internal/native/vk"

// graphics spells out a pipeline's fixed state for Vulkan.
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
			attributes = append(attributes, vk.VertexInputAttributeDescription{
				Location: vk.Len(attributes), Binding: uint32(n), Format: vk.Format(a.Format), Offset: a.Offset,
			})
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
	source, destination, alphaOp := vk.BlendFactorOne, vk.BlendFactorOne, vk.BlendOpAdd
	switch spec.Blend {
	case Dim:
		source, destination = vk.BlendFactorZero, vk.BlendFactorOneMinusSrcAlpha
	case Multiply:
		source, destination = vk.BlendFactorZero, vk.BlendFactorSrcColor
	case Screen:
		destination, alphaOp = vk.BlendFactorOneMinusSrcColor, vk.BlendOpMax
	case Over:
		destination = vk.BlendFactorOneMinusSrcAlpha
	}
	channels := vk.ColorComponentRBit | vk.ColorComponentGBit | vk.ColorComponentBBit
	if !spec.KeepAlpha {
		channels |= vk.ColorComponentABit
	}
	attachments := make([]vk.PipelineColorBlendAttachmentState, len(spec.colours))
	for n := range attachments {
		attachments[n] = vk.PipelineColorBlendAttachmentState{
			BlendEnable:         bool32(spec.Blend != Overwrite),
			SrcColorBlendFactor: source, DstColorBlendFactor: destination,
			SrcAlphaBlendFactor: source, DstAlphaBlendFactor: destination, AlphaBlendOp: alphaOp,
			ColorWriteMask: channels,
		}
	}
	return &vk.PipelineColorBlendStateCreateInfo{AttachmentCount: vk.Len(attachments), Attachments: vk.First(attachments)}
}
