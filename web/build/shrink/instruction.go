package shrink

import "fmt"

const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBranch       = 0x0c
	opBranchIf     = 0x0d
	opBranchTable  = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opI64Store     = 0x37
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32IsZero    = 0x45
	opI32Subtract  = 0x6b
	opLastNumeric  = 0xc4
	opExtended     = 0xfc

	// These follow opExtended.
	opLastTruncate = 7
	opMemoryCopy   = 10
	opMemoryFill   = 11

	noResult = 0x40
)

// instruction is an opcode and its operands, as encoded.
type instruction []byte

func (i instruction) op() byte { return i[0] }

// operand gives the first operand.
func (i instruction) operand() int {
	operands := cursor(i[1:])
	return operands.number()
}

// labels gives the targets of a br_table, the default last.
func (i instruction) labels() (labels []int) {
	operands := cursor(i[1:])
	for range operands.number() + 1 {
		labels = append(labels, operands.number())
	}
	return labels
}

// instructions splits code. It knows the instructions that Go emits, and refuses others.
func (c *cursor) instructions() (code []instruction) {
	for len(*c) > 0 {
		start := *c
		c.skipOperands(c.byte())
		code = append(code, instruction(start[:len(start)-len(*c)]))
	}
	return code
}

func (c *cursor) skipOperands(op byte) {
	numbers := 0
	switch {
	case op == opBlock, op == opLoop, op == opIf, op == opBranch, op == opBranchIf, op == opCall,
		op >= opLocalGet && op <= opGlobalSet, op >= opMemorySize && op <= opI64Const:
		numbers = 1
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		numbers = 2
	case op == opBranchTable:
		numbers = c.number() + 1
	case op == opF32Const:
		c.take(4)
	case op == opF64Const:
		c.take(8)
	case op == opExtended:
		numbers = extendedOperands(c.number())
	case !hasNoOperands(op):
		panic(fmt.Sprintf("unknown instruction %#x", op))
	}
	for range numbers {
		c.number()
	}
}

func hasNoOperands(op byte) bool {
	const nop, otherwise, drop, choose = 0x01, 0x05, 0x1a, 0x1b
	switch op {
	case opUnreachable, nop, otherwise, opEnd, opReturn, drop, choose:
		return true
	}
	return op > opF64Const && op <= opLastNumeric
}

func extendedOperands(op int) int {
	switch {
	case op <= opLastTruncate:
		return 0
	case op == opMemoryCopy:
		return 2
	case op == opMemoryFill:
		return 1
	}
	panic(fmt.Sprintf("unknown instruction %#x %d", opExtended, op))
}
