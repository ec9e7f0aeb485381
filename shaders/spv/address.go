package spv

import "slices"

// More of the specification's numbers.
const (
	extInstImport    Op = 11
	extInst          Op = 12
	memoryModel      Op = 14
	entryPoint       Op = 15
	capability       Op = 17
	typeVoid         Op = 19
	typePointer      Op = 32
	function         Op = 54
	variable         Op = 59
	load             Op = 61
	store            Op = 62
	accessChain      Op = 65
	arrayLength      Op = 68
	compositeExtract Op = 81
	iAdd             Op = 128
	iSub             Op = 130
	uDiv             Op = 134
	label            Op = 248
	line             Op = 8

	boundIndex                     = 3
	glslUMin                       = 38
	alignedAccess                  = 2
	nonWritable, aliasedPointer    = 24, 5356
	private, storageBuffer         = 6, 12
	physicalStorageBufferAddresses = 5347
	physicalStorageBuffer64        = 5348
	physicalStorageBuffer          = 5349
)

// Reference is what is bound in place of a buffer that a shader reaches by its address.
type Reference struct {
	Address uint64
	Words   uint32
}

// addressed is a storage buffer's variable, and the ids that go with it.
type addressed struct {
	variable, blockType, referenceType uint32
	// Lavapipe runs a branch that no thread takes, and guards no address. So both of these
	// private variables are set at the start of main, and every index is clamped to the last.
	pointer, last uint32
}

type rewriter struct {
	builder
	buffers []addressed

	glsl, main, uint          uint32
	pointees, strides, values map[uint32]uint32
	members                   map[uint32][]uint32
	offsets                   map[[2]uint32]uint32
	// physical has, for a type, that of a pointer to it by address, and derived the pointers into the buffers.
	physical map[uint32]uint32
	derived  map[uint32]bool
}

// ByAddress returns a module in which some storage buffers' variables are each a [Reference] to what they were.
// That lifts maxStorageBufferRange from those buffers. It takes what glslc writes for Vulkan 1.2.
func ByAddress(module []uint32, variables []uint32) []uint32 {
	r := &rewriter{
		builder: builder{bound: module[boundIndex]}, pointees: map[uint32]uint32{}, strides: map[uint32]uint32{}, values: map[uint32]uint32{},
		members: map[uint32][]uint32{}, offsets: map[[2]uint32]uint32{}, physical: map[uint32]uint32{}, derived: map[uint32]bool{},
	}
	for _, id := range variables {
		r.buffers = append(r.buffers, addressed{variable: id, pointer: r.newID(), last: r.newID()})
	}
	emit(&r.preamble, capability, physicalStorageBufferAddresses)
	section, enteringMain := &r.preamble, false
	for op, operands := range Instructions(module) {
		switch {
		case op == typeVoid && section == &r.preamble: // glslc's first type is always main's
			section = &r.globals
		case op == function:
			if enteringMain = operands[1] == r.main; section == &r.globals {
				r.declare()
			}
			section = &r.bodies
		case enteringMain && op != label && op != variable && op != line:
			enteringMain = false
			r.readReferences()
		}
		r.note(op, operands)
		if op == variable && r.find(operands[1]) != nil {
			r.find(operands[1]).blockType = r.pointees[operands[0]]
			continue
		}
		op, operands = r.redirect(op, slices.Clone(operands))
		emit(section, op, operands...)
	}
	result := slices.Concat(module[:headerWords], r.preamble, r.globals, r.bodies)
	result[boundIndex] = r.bound
	return result
}

func (r *rewriter) find(id uint32) *addressed {
	if n := slices.IndexFunc(r.buffers, func(b addressed) bool { return b.variable == id }); n >= 0 {
		return &r.buffers[n]
	}
	return nil
}

func (r *rewriter) note(op Op, operands []uint32) {
	switch {
	case op == extInstImport:
		r.glsl = operands[0]
	case op == entryPoint:
		r.main = operands[1]
	case op == TypeInt && operands[1] == 32 && operands[2] == 0:
		r.uint = operands[0]
	case op == typePointer:
		r.pointees[operands[0]] = operands[2]
	case op == TypeStruct:
		r.members[operands[0]] = operands[1:]
	case op == Constant:
		r.values[operands[1]] = operands[2]
	case op == Decorate && operands[1] == ArrayStride:
		r.strides[operands[0]] = operands[2]
	case op == MemberDecorate && operands[2] == Offset:
		r.offsets[[2]uint32(operands)] = operands[3]
	}
}

func (r *rewriter) pointerTo(pointee uint32) uint32 {
	if r.physical[pointee] == 0 {
		r.physical[pointee] = r.newType(typePointer, physicalStorageBuffer, pointee)
	}
	return r.physical[pointee]
}

func (r *rewriter) constant(value uint32) uint32 {
	return r.newValue(&r.globals, Constant, r.uint, value)
}

func (r *rewriter) compute(op Op, ofType uint32, operands ...uint32) uint32 {
	return r.newValue(&r.bodies, op, ofType, operands...)
}

func (r *rewriter) declare() {
	if r.uint == 0 {
		r.uint = r.newType(TypeInt, 32, 0)
	}
	global := func(id, class, ofType uint32) {
		emit(&r.globals, variable, r.newType(typePointer, class, ofType), id, class)
	}
	for n := range r.buffers {
		b := &r.buffers[n]
		b.referenceType = r.newType(TypeStruct, r.pointerTo(b.blockType), r.uint)
		emit(&r.preamble, Decorate, b.referenceType, Block)
		for member := range uint32(2) {
			emit(&r.preamble, MemberDecorate, b.referenceType, member, Offset, 8*member)
			emit(&r.preamble, MemberDecorate, b.referenceType, member, nonWritable)
		}
		emit(&r.preamble, Decorate, b.pointer, aliasedPointer)
		global(b.variable, storageBuffer, b.referenceType)
		global(b.pointer, private, r.pointerTo(b.blockType))
		global(b.last, private, r.uint)
	}
}

// array is the last member of a buffer's block. Its stride is zero if it is no array.
func (r *rewriter) array(b *addressed) (member, stride uint32) {
	member = uint32(len(r.members[b.blockType]) - 1)
	return member, r.strides[r.members[b.blockType][member]]
}

func (r *rewriter) readReferences() {
	for _, b := range r.buffers {
		reference := r.compute(load, b.referenceType, b.variable)
		emit(&r.bodies, store, b.pointer, r.compute(compositeExtract, r.pointerTo(b.blockType), reference, 0))
		if member, stride := r.array(&b); stride > 0 {
			words := r.compute(compositeExtract, r.uint, reference, 1)
			words = r.compute(iSub, r.uint, words, r.constant((r.offsets[[2]uint32{b.blockType, member}]+stride)/4))
			emit(&r.bodies, store, b.last, r.compute(uDiv, r.uint, words, r.constant(stride/4)))
		}
	}
}

// redirect returns an instruction as it must now be, and emits whatever must come before it.
func (r *rewriter) redirect(op Op, operands []uint32) (Op, []uint32) {
	switch {
	case op == memoryModel:
		operands[0] = physicalStorageBuffer64
	case op == entryPoint:
		for _, b := range r.buffers {
			operands = append(operands, b.pointer, b.last)
		}
	case op == accessChain && r.find(operands[2]) != nil:
		b := r.find(operands[2])
		if member, stride := r.array(b); stride > 0 && len(operands) > 4 && r.values[operands[3]] == member {
			operands[4] = r.compute(extInst, r.uint, r.glsl, glslUMin, operands[4], r.compute(load, r.uint, b.last))
		}
		operands[2] = r.compute(load, r.pointerTo(b.blockType), b.pointer)
		fallthrough
	case op == accessChain && r.derived[operands[2]]:
		operands[0], r.derived[operands[1]] = r.pointerTo(r.pointees[operands[0]]), true
	case op == load && r.derived[operands[2]]:
		operands = withAlignment(operands, 3)
	case op == store && r.derived[operands[0]]:
		operands = withAlignment(operands, 2)
	case op == arrayLength && r.find(operands[2]) != nil:
		return iAdd, []uint32{operands[0], operands[1], r.compute(load, r.uint, r.find(operands[2]).last), r.constant(1)}
	}
	return op, operands
}

// withAlignment adds to the memory operands, which start at an index. Alignment's is the first that takes a value.
func withAlignment(operands []uint32, at int) []uint32 {
	if len(operands) == at {
		operands = append(operands, 0)
	}
	operands[at] |= alignedAccess
	return slices.Insert(operands, at+1, 4)
}
