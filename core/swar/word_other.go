//go:build !(amd64 || arm64 || wasm)

package swar

import "encoding/binary"

// Word reads eight bytes, the first one lowest.
func Word(text string, at int) uint64 { return binary.LittleEndian.Uint64([]byte(text[at : at+8])) }
