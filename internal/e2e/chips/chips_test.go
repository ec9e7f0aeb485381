//go:build linux

package chips

import (
	"image"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/native/vk"
	"vrrender/internal/settings"
	"vrrender/internal/ui"
	"vrrender/internal/viewer/input"
	"vrrender/passes"
	"vrrender/renderer"
	"vrrender/scenes"
	"vrrender/visibility"
)

const (
	period          = time.Second / 90
	validationError = "validation error"
)

// everySetting is the defaults, and each change of one setting.
func everySetting() (list []renderer.Settings) {
	change := func() *renderer.Settings {
		list = append(list, renderer.Defaults())
		return &list[len(list)-1]
	}
	change()
	change().Mask = false
	change().Shadows = false
	change().CacheShadows = false
	change().AmbientOcclusion = false
	change().GI = false
	change().Reflections = false
	change().LampShadows = false
	untraced := change()
	untraced.GI, untraced.Reflections, untraced.LampShadows = false, false, false
	change().Bloom = false
	change().AntiAliasing = renderer.NoAntiAliasing
	change().Exposure.Fixed = true
	for _, culling := range []passes.Culling{passes.CullNothing, passes.CullFrustum} {
		change().Culling = culling
	}
	for _, level := range []foveation.Level{foveation.Off, foveation.Low, foveation.High} {
		change().Foveation = level
	}
	for show := passes.Albedo; show <= passes.Reflected; show++ {
		change().Show = show
	}
	return list
}

// submitFrames draws a scene with each of the settings, as a headset would with two views and a window with one.
func submitFrames(t *testing.T, device *gpu.Device, scene *scenes.Scene, viewCount int, all ...renderer.Settings) {
	r, err := renderer.New(t.Context(), device, scene, all[0], &renderer.Recorder{})
	must(t, err)
	defer r.Close()
	scope := device.NewScope()
	defer scope.Release()
	spec := gpu.ImageSpec{Name: "target", Size: image.Pt(500, 540), Layers: viewCount, Format: gpu.BGRA8SRGB, Usage: gpu.ColourAttachment}
	target := gpu.Target{Image: scope.Image(spec)}
	if viewCount > 1 {
		spec.Format, spec.Usage = gpu.D32F, gpu.DepthAttachment
		target.Depth = scope.Image(spec)
		target.Motion.Depth = scope.Image(spec)
		spec.Format, spec.Usage = gpu.RGBA16F, gpu.ColourAttachment
		target.Motion.Vectors = scope.Image(spec)
		r.CarryProps()
		r.Overlay([]scenes.Prop{{To: visibility.Forward, FromRadius: 0.1}}, 0.5)
	}
	must(t, scope.Err())
	headset := headsettest.Load(t, "quest3")
	for _, s := range all {
		s.LightRounds = 1
		r.Configure(s)
		// The head goes far enough to move a cascade, and the last frame is at a lower render scale.
		for frame, area := range []image.Point{spec.Size, spec.Size, {333, 360}} {
			head := visibility.Facing(mgl32.Vec3{5 * float32(frame), 0, 0}, 0, 0)
			target.Area = area
			must(t, r.Render([]visibility.View{headset.Eyes[0].View(head), headset.Eyes[1].View(head)}[:viewCount], target, period))
		}
		_, err = r.Screenshot()
		must(t, err)
	}
}

func submitPanel(t *testing.T, device *gpu.Device) {
	panel := ui.New(device)
	defer panel.Close()
	scope := device.NewScope()
	defer scope.Release()
	target := gpu.Target{Image: scope.Image(gpu.ImageSpec{Name: "panel", Size: image.Pt(ui.Side, ui.Side), Layers: 1, Format: gpu.RGBA8SRGB, Usage: gpu.ColourAttachment})}
	must(t, scope.Err())
	for _, over := range []bool{false, false, true} {
		_, err := panel.Draw(&ui.Model{Settings: new(settings.NewLayers())}, input.Pointer{}, period, target, over)
		must(t, err)
	}
}

func TestEveryFeatureCompilesAndSubmits(t *testing.T) {
	for _, c := range chips {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel() // each compiles on one core
			c.on(t, func(device *gpu.Device) {
				if !device.HasShadingRate() {
					t.Fatal("the chip's shading rates are not in use")
				}
				submitFrames(t, device, everything(), 2, everySetting()...)
				submitFrames(t, device, everything(), 1, renderer.Defaults())
				submitFrames(t, device, lobed(), 2, renderer.Defaults())
				submitFrames(t, device, cutOpen(), 2, renderer.Defaults())
				submitFrames(t, device, crowd(), 2, renderer.Defaults())
				submitFrames(t, device, plain(), 2, everySetting()...)
				submitFrames(t, device, plain(), 1, everySetting()...)
				submitFrames(t, device, &scenes.Scene{}, 2, renderer.Defaults())
				submitPanel(t, device)
				device.RateTexel = image.Point{} // as on an older chip, which foveates by insets alone
				submitFrames(t, device, everything(), 2, renderer.Defaults())
			}, func(r report) {
				if strings.Contains(r.output, validationError) {
					t.Error(statistics.ReplaceAllString(r.output, ""))
				}
				if unused := r.unusedShaders(t); len(unused) > 0 {
					t.Errorf("no scene or setting here uses %v", unused)
				}
				// No device is asked for its limits on these, since all have 128 threads and 16 KB.
				if threads := r.largestWorkgroup(t); threads == 0 || threads > 128 {
					t.Errorf("the largest workgroup has %d threads", threads)
				}
				if !c.amd {
					return
				}
				t.Logf("%d shaders use up to %d vector registers", len(r.compiledShaders(t)), r.largest(t, "VGPRs"))
				for statistic, limit := range map[string]int{"Spilled SGPRs": 0, "Spilled VGPRs": 0, "Scratch size": 0, "LDS size": 16384} {
					if got := r.largest(t, statistic); got > limit {
						t.Errorf("a shader has %s: %d, and the limit is %d", statistic, got, limit)
					}
				}
			})
		})
	}
}

func TestValidationIsLive(t *testing.T) {
	for _, c := range chips {
		t.Run(c.name, func(t *testing.T) {
			c.on(t, func(device *gpu.Device) {
				scope := device.NewScope()
				defer scope.Release()
				undeclared := gpu.Zeroing("zero", scope.Buffer("written twice", 16, 0, gpu.OnDevice), 16)
				undeclared.Uses = nil
				scope.Run(undeclared, undeclared)
			}, func(r report) {
				if !strings.Contains(r.output, validationError) || !strings.Contains(r.output, "WRITE_AFTER_WRITE") {
					t.Errorf("the hazard went unreported: %s", r.output)
				}
			})
		})
	}
}

// hoarder keeps more values alive than there are registers.
const hoarder = `#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) volatile buffer Values { vec4 at[]; };
void main() {
    vec4 kept[100];
    [[unroll]] for (int i = 0; i < 100; i++) kept[i] = at[gl_GlobalInvocationID.x + i];
    [[unroll]] for (int i = 0; i < 100; i++) at[gl_GlobalInvocationID.x + i] = kept[99 - i];
}`

func TestASpillIsNoticed(t *testing.T) {
	rx6800.on(t, func(device *gpu.Device) {
		glslc := exec.CommandContext(t.Context(), "glslc", "-fshader-stage=compute", "-o-", "-")
		glslc.Stdin = strings.NewReader(hoarder)
		code, err := glslc.Output()
		must(t, err)
		module, err := vk.CreateShaderModule(device.Handle, &vk.ShaderModuleCreateInfo{CodeSize: uintptr(len(code)), Code: vk.First(gpu.As[uint32](code))})
		must(t, err)
		set, err := vk.CreateDescriptorSetLayout(device.Handle, &vk.DescriptorSetLayoutCreateInfo{BindingCount: 1, Bindings: &vk.DescriptorSetLayoutBinding{
			DescriptorType: vk.DescriptorTypeStorageBuffer, DescriptorCount: 1, StageFlags: vk.ShaderStageComputeBit,
		}})
		must(t, err)
		layout, err := vk.CreatePipelineLayout(device.Handle, &vk.PipelineLayoutCreateInfo{SetLayoutCount: 1, SetLayouts: &set})
		must(t, err)
		_, err = vk.CreateComputePipelines(device.Handle, 0, []vk.ComputePipelineCreateInfo{{
			Stage: vk.PipelineShaderStageCreateInfo{Stage: vk.ShaderStageComputeBit, Module: module, Name: vk.CString("main")}, Layout: layout,
		}})
		must(t, err)
	}, func(r report) {
		if r.largest(t, "Spilled VGPRs") == 0 {
			t.Errorf("no spill was found in: %s", r.output)
		}
	})
}
