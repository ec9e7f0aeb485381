package gpu

import (
	"fmt"
	"sync"

	"vrrender/internal/diagnose/bug"
	"vrrender/internal/native/vk"
	"vrrender/shaders"
)

// pipelineCache keeps pipelines for as long as the device, so that declaring
// a frame again, as a resize does, compiles nothing.
type pipelineCache struct {
	scope         *Scope
	driver        vk.PipelineCache
	textureLayout vk.DescriptorSetLayout
	layouts       map[string]vk.PipelineLayout
	pipelines     map[string]*cachedPipeline
	shaders       shaders.Set
	serial        bool
}

type cachedPipeline struct {
	ready  sync.WaitGroup
	scope  *Scope // its own, since pipelines compile in parallel
	handle vk.Pipeline
}

func (c *pipelineCache) init(permanent *Scope, options Options) {
	*c = pipelineCache{
		scope: permanent, driver: permanent.driverCache(options.PipelineFolder), textureLayout: permanent.textureLayout(),
		layouts: map[string]vk.PipelineLayout{}, pipelines: map[string]*cachedPipeline{},
		shaders: options.Shaders, serial: options.SerialCompile,
	}
}

// UseShaders has the passes that are compiled from now on take other shaders. It returns those that they took.
func (d *Device) UseShaders(edited shaders.Set) (old shaders.Set) {
	d.cacheLock.Lock()
	defer d.cacheLock.Unlock()
	old, d.pipelines.shaders = d.pipelines.shaders, edited
	return old
}

// PipelinesCompiled counts the pipelines that the device has been asked for.
func (d *Device) PipelinesCompiled() int {
	d.cacheLock.Lock()
	defer d.cacheLock.Unlock()
	return len(d.pipelines.pipelines)
}

// Compile starts on the pipelines of passes that will run later, and does not wait for them.
func (s *Scope) Compile(passes ...Pass) {
	for n := 0; n < len(passes) && s.err == nil; n++ {
		s.Device.newRecorder(passes[n])
	}
}

// layout has the pass's bindings, to be pushed, in set 0, and the textures in set 1.
func (c *pipelineCache) layout(passName string, bindings []binding) vk.PipelineLayout {
	key := ""
	list := make([]vk.DescriptorSetLayoutBinding, len(bindings))
	for n, b := range bindings {
		list[n] = vk.DescriptorSetLayoutBinding{
			Binding: uint32(n), DescriptorType: b.resource.descriptor(b.write).kind, DescriptorCount: 1,
			StageFlags: vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit | vk.ShaderStageComputeBit,
		}
		key += fmt.Sprintln(b.name, list[n].DescriptorType, b.byAddress())
	}
	if layout, ok := c.layouts[key]; ok {
		return layout
	}
	pushed := create(c.scope, passName, vk.ObjectTypeDescriptorSetLayout, &vk.DescriptorSetLayoutCreateInfo{
		Flags: vk.DescriptorSetLayoutCreatePushDescriptorBitKHR, BindingCount: vk.Len(list), Bindings: vk.First(list),
	}, vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout)
	sets := []vk.DescriptorSetLayout{pushed, c.textureLayout}
	c.layouts[key] = create(c.scope, passName, vk.ObjectTypePipelineLayout,
		&vk.PipelineLayoutCreateInfo{SetLayoutCount: vk.Len(sets), SetLayouts: &sets[0]}, vk.CreatePipelineLayout, vk.DestroyPipelineLayout)
	return c.layouts[key]
}

// request starts to compile a pipeline, unless it is known.
func (c *pipelineCache) request(spec pipelineSpec, passName string, bindings []binding) *cachedPipeline {
	from := c.shaders
	key := spec.key(from)
	if known, ok := c.pipelines[key]; ok {
		return known
	}
	p := &cachedPipeline{scope: c.scope.Device.NewScope()}
	p.scope.err = c.scope.err
	p.ready.Go(func() {
		p.scope.fail("pipeline", bug.Catch(func() error {
			p.handle = spec.compile(p.scope, from, passName, bindings)
			return nil
		}))
	})
	if c.serial {
		p.ready.Wait()
	}
	c.pipelines[key] = p
	c.scope.Defer(func() {
		p.ready.Wait()
		p.scope.destroy()
	})
	return p
}
