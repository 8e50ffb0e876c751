//go:build amd64 || arm64 || wasm

package swar

import "unsafe"

// Word reads eight bytes, the first one lowest. With encoding/binary, its callers would be too large to inline in WebAssembly.
func Word(text string, at int) uint64 {
	_ = text[at : at+8]
	return *(*uint64)(unsafe.Add(unsafe.Pointer(unsafe.StringData(text)), at))
}
