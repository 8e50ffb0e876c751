package shrink

import (
	"bytes"
	"encoding/binary"
	"regexp"
)

// checkedRelease is the Go whose runtime this file describes. Before changing it, compare the offsets below with
// runtime/symtab.go, and look for new readers of what the trimmer drops.
// Compare the frame in blocks.go with cmd/internal/obj/wasm.
const checkedRelease = "go1.26"

// tableMagic begins runtime.pcHeader.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Offsets in runtime.pcHeader.
const (
	headerFunctions = 8
	headerNames     = 32
)

// Offsets in runtime.moduledata.
const (
	moduleNames     = 8
	moduleUnits     = 32
	moduleFiles     = 56
	modulePCTables  = 80
	moduleFunctions = 104
	moduleBuckets   = 152
	moduleFuncData  = 320
)

// Offsets in runtime._func. Its tables by program counter follow it, then its other data.
const (
	funcName       = 4
	funcRecovery   = 12
	funcFrameSizes = 16
	funcFiles      = 20
	funcLines      = 24
	funcPCTables   = 28
	funcUnit       = 32
	funcStartLine  = 36
	funcID         = 40
	funcFlags      = 41
	funcDataCount  = 43
	funcSize       = 44
)

// Values from internal/abi and the linker.
const (
	pcStackMaps   = 1
	pcInlineCalls = 2

	dataArgumentPointers = 0
	dataLocalPointers    = 1
	dataStackObjects     = 2
	dataInlineCalls      = 3
	dataOpenDefers       = 4
	noData               = 0xffffffff

	wrapperID    = 23
	assemblyFlag = 4

	// An address of code is the number of a function, counted from firstFunction, and a program counter in it.
	firstFunction       = 0x1000
	countersPerFunction = 1 << 16

	// runtime.findfunc has buckets for all of a function's counters, and on wasm reads only the first.
	bucketsPerFunction = 16
	bucketSize         = 20
)

// neverReturns matches the names of the functions that compiled code calls to panic.
var neverReturns = regexp.MustCompile(`^runtime\.(goPanic\w+|gopanic|sigpanic|throw|panic(divide|shift|dottype[EI]|nildottype|rangestate))\x00`)

var littleEndian = binary.LittleEndian

// tables are the parts of memory in which the runtime looks up its functions.
type tables struct {
	names, units, files, byPC, data, buckets []byte
	// functions holds each function's runtime._func, with what follows it.
	functions []record
}

func findTables(memory []byte) tables {
	header := from(memory, []byte(tableMagic))
	address := len(memory) - len(header)
	// runtime.moduledata begins with the addresses of the header and of the names.
	start := littleEndian.AppendUint64(nil, uint64(address))
	start = littleEndian.AppendUint64(start, uint64(address+word(header, headerNames)))
	module := from(memory, start)
	slice := func(field, elementSize int) []byte {
		return memory[word(module, field):][:word(module, field+8)*elementSize]
	}
	count, index := word(header, headerFunctions), slice(moduleFunctions, 1)
	found := tables{
		names: slice(moduleNames, 1), units: slice(moduleUnits, 4), files: slice(moduleFiles, 1), byPC: slice(modulePCTables, 1),
		data:    memory[word(module, moduleFuncData):word(module, moduleBuckets)],
		buckets: memory[word(module, moduleBuckets):][:(count-1)*bucketsPerFunction*bucketSize], // the last function has fewer
	}
	for i := range count {
		function := record(index[littleEndian.Uint32(index[8*i+4:]):])
		found.functions = append(found.functions, function[:function.data(function.dataCount())])
	}
	return found
}

// from gives memory from the first place that holds start.
func from(memory, start []byte) []byte {
	before, _, _ := bytes.Cut(memory, start)
	return memory[len(before):]
}

func word(memory []byte, offset int) int { return int(littleEndian.Uint64(memory[offset:])) }

// record is a runtime._func. Its fields are named by their offsets.
type record []byte

func (r record) get(field int) int    { return int(littleEndian.Uint32(r[field:])) }
func (r record) set(field, value int) { littleEndian.PutUint32(r[field:], uint32(value)) }
func (r record) pcTable(kind int) int { return funcSize + 4*kind }
func (r record) data(kind int) int    { return r.pcTable(r.get(funcPCTables) + kind) }
func (r record) dataCount() int       { return int(r[funcDataCount]) }

// showsInlinedCalls holds for a wrapper with calls inlined into it. They must stay visible to recover, which counts
// the frames between itself and the panic that are not wrappers.
func (r record) showsInlinedCalls() bool {
	return r[funcID] == wrapperID && r.dataCount() > dataInlineCalls && r.get(r.data(dataInlineCalls)) != noData
}

// keepsItsCounters holds for assembly, which uses them in ways of its own, and where inlined calls name them.
func (r record) keepsItsCounters() bool {
	return r[funcFlags]&assemblyFlag != 0 || r.showsInlinedCalls()
}
