package spv

// builder holds a module in the sections that may grow.
type builder struct {
	bound                     uint32
	preamble, globals, bodies []uint32
}

func emit(section *[]uint32, op Op, operands ...uint32) {
	*section = append(append(*section, uint32(len(operands)+1)<<16|uint32(op)), operands...)
}

func (b *builder) newID() uint32 {
	b.bound++
	return b.bound - 1
}

func (b *builder) newType(op Op, operands ...uint32) uint32 {
	id := b.newID()
	emit(&b.globals, op, append([]uint32{id}, operands...)...)
	return id
}

func (b *builder) newValue(section *[]uint32, op Op, ofType uint32, operands ...uint32) uint32 {
	id := b.newID()
	emit(section, op, append([]uint32{ofType, id}, operands...)...)
	return id
}
