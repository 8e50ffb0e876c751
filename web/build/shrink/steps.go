package shrink

import "slices"

const (
	globalSection = 6
	exportSection = 7
	globalKind    = 3
	typeI32       = 0x7f
	mutable       = 1
)

// CountSteps makes a module count down its export "steps" at the top of each loop and of each function that calls another,
// and trap at zero. The count starts at the budget.
func CountSteps(module []byte, budget int) []byte {
	order, sections := readSections(module)
	globals, code := sections[globalSection], sections[codeSection]
	index := globals.number()
	sections[globalSection] = withEntry(sections[globalSection], append(appendSigned([]byte{typeI32, mutable, opI32Const}, budget), opEnd))
	sections[exportSection] = withEntry(sections[exportSection], appendNumber(append(appendSized(nil, []byte("steps")), globalKind), index))
	steps := byte(index) // Go has a handful of globals
	count := []byte{
		opGlobalGet, steps, opI32IsZero, opIf, noResult, opUnreachable, opEnd,
		opGlobalGet, steps, opI32Const, 1, opI32Subtract, opGlobalSet, steps,
	}
	counted := appendNumber(nil, code.number())
	for len(code) > 0 {
		locals, instructions := splitBody(code.sized())
		body := append([]byte{}, locals...)
		if slices.ContainsFunc(instructions, func(i instruction) bool { return i.op() == opCall || i.op() == opCallIndirect }) {
			body = append(body, count...)
		}
		for _, i := range instructions {
			if body = append(body, i...); i.op() == opLoop {
				body = append(body, count...)
			}
		}
		counted = appendSized(counted, body)
	}
	sections[codeSection] = counted
	return writeSections(order, sections)
}
