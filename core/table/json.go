package table

import (
	"encoding/hex"
	"math"
	"strconv"

	"forebay/core/swar"
)

// JSONStyle holds what JSON writers disagree on.
type JSONStyle struct {
	// AppendFloat writes a finite float of 32 or 64 bits.
	AppendFloat func(out []byte, f float64, bitSize int) []byte
	// AppendBytes writes bytes as the inside of a string.
	AppendBytes func(out, data []byte) []byte
}

var plainStyle = JSONStyle{AppendFloat: appendShortestFloat, AppendBytes: hex.AppendEncode}

// AppendJSON writes a value as compact JSON. Integers and decimals are exact, NaN and the infinities
// are strings, and bytes are hexadecimal.
func AppendJSON(out []byte, v Value) []byte { return plainStyle.Append(out, v) }

// Append writes a value as compact JSON in this style.
func (s *JSONStyle) Append(out []byte, v Value) []byte {
	switch v.kind {
	case Bool:
		return strconv.AppendBool(out, v.Bool())
	case Int, Long, Timestamp:
		return swar.AppendInteger(out, v.Int())
	case Float:
		return s.appendFloat(out, v.Float(), 32)
	case Double:
		return s.appendFloat(out, v.Float(), 64)
	case Decimal:
		return append(out, v.Text()...)
	case String:
		return AppendJSONString(out, v.Text())
	case Bytes:
		return append(s.AppendBytes(append(out, '"'), []byte(v.Text())), '"')
	case List:
		return s.appendList(out, v.Elements())
	case Object:
		return s.appendObject(out, v.Members())
	default:
		return append(out, "null"...)
	}
}

func (s *JSONStyle) appendList(out []byte, elements []Value) []byte {
	out = append(out, '[')
	for i, element := range elements {
		if i > 0 {
			out = append(out, ',')
		}
		out = s.Append(out, element)
	}
	return append(out, ']')
}

func (s *JSONStyle) appendObject(out []byte, members []Member) []byte {
	out = append(out, '{')
	for i, member := range members {
		if i > 0 {
			out = append(out, ',')
		}
		out = s.Append(append(AppendJSONString(out, member.Key), ':'), member.Value)
	}
	return append(out, '}')
}

func (s *JSONStyle) appendFloat(out []byte, f float64, bitSize int) []byte {
	switch {
	case math.IsNaN(f):
		return append(out, `"NaN"`...)
	case math.IsInf(f, 1):
		return append(out, `"Infinity"`...)
	case math.IsInf(f, -1):
		return append(out, `"-Infinity"`...)
	default:
		return s.AppendFloat(out, f, bitSize)
	}
}

// appendShortestFloat turns to an exponent where JavaScript does.
func appendShortestFloat(out []byte, f float64, bitSize int) []byte {
	if bitSize == 64 {
		if short, ok := swar.AppendDecimal(out, f); ok {
			return short
		}
	}
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(out, f, 'e', -1, bitSize)
	}
	return strconv.AppendFloat(out, f, 'f', -1, bitSize)
}

var shortEscapes = [...]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// AppendJSONString quotes text, escaping only what JSON requires, in the spelling of Java's Jackson.
func AppendJSONString(out []byte, text string) []byte {
	const digits = "0123456789ABCDEF"
	for out = append(out, '"'); ; text = text[1:] {
		if out, text = swar.AppendPlain(out, text, '"', '\\'); text == "" {
			return append(out, '"')
		}
		if c := text[0]; shortEscapes[c] != 0 {
			out = append(out, '\\', shortEscapes[c])
		} else {
			out = append(out, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		}
	}
}
