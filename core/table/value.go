package table

import (
	"math"
	"slices"
	"strconv"
	"unsafe"
)

// Value is one cell of any kind, in three words and never boxed. The zero Value is null.
// Values are immutable, and their text may point into a block of input: copy what must outlive it.
type Value struct {
	_    [0]func() // == would compare pointers; use Equal
	data unsafe.Pointer
	bits uint64 // the number, or the length of data
	class
}

// class is one field of a Value, because the compiler keeps a struct in registers only up to four fields.
type class struct {
	kind Kind
	tag  Tag
}

// Tag is an engine's own refinement of a value's kind, such as the Java class of a list. Only columns stored
// InValues keep it, and neither Equal nor Arena.Copy heeds it.
type Tag uint8

// Member is one key of an object, with its value.
type Member struct {
	Key   string
	Value Value
}

// OfInts makes a value of a kind that is stored InInts.
func OfInts(kind Kind, n int64) Value { return Value{class: class{kind: kind}, bits: uint64(n)} }

// OfFloats makes a value of a kind that is stored InFloats.
func OfFloats(kind Kind, f float64) Value {
	return Value{class: class{kind: kind}, bits: math.Float64bits(f)}
}

// OfTexts makes a value of a kind that is stored InTexts.
func OfTexts(kind Kind, text string) Value {
	return Value{class: class{kind: kind}, data: unsafe.Pointer(unsafe.StringData(text)), bits: uint64(len(text))}
}

// OfBool makes a Bool.
func OfBool(b bool) Value {
	var bit int64
	if b {
		bit = 1
	}
	return OfInts(Bool, bit)
}

// OfInt makes an Int.
func OfInt(n int32) Value { return OfInts(Int, int64(n)) }

// OfLong makes a Long.
func OfLong(n int64) Value { return OfInts(Long, n) }

// OfInteger makes an Int if n fits one, and a Long if not.
func OfInteger(n int64) Value {
	if n == int64(int32(n)) {
		return OfInts(Int, n)
	}
	return OfLong(n)
}

// OfFloat makes a Float.
func OfFloat(f float32) Value { return OfFloats(Float, float64(f)) }

// OfDouble makes a Double.
func OfDouble(f float64) Value { return OfFloats(Double, f) }

// OfString makes a String.
func OfString(text string) Value { return OfTexts(String, text) }

// OfList makes a List that shares elements.
func OfList(elements []Value) Value {
	return Value{class: class{kind: List}, data: unsafe.Pointer(unsafe.SliceData(elements)), bits: uint64(len(elements))}
}

// OfObject makes an Object that shares members. Their keys must be distinct.
func OfObject(members []Member) Value {
	return Value{class: class{kind: Object}, data: unsafe.Pointer(unsafe.SliceData(members)), bits: uint64(len(members))}
}

// Kind says which accessor applies.
func (v Value) Kind() Kind { return v.kind }

// Tag gives the value's tag, which is 0 unless Tagged set it.
func (v Value) Tag() Tag { return v.tag }

// Tagged gives the value with a tag.
func (v Value) Tagged(tag Tag) Value {
	v.tag = tag
	return v
}

// IsNull reports whether the value is null.
func (v Value) IsNull() bool { return v.kind == Null }

// IsContainer reports whether the value is a list or an object.
func (v Value) IsContainer() bool { return v.kind == List || v.kind == Object }

// Bool reads a Bool.
func (v Value) Bool() bool { return v.bits != 0 }

// Int reads a kind that is stored InInts.
func (v Value) Int() int64 { return int64(v.bits) }

// Float reads a kind that is stored InFloats.
func (v Value) Float() float64 { return math.Float64frombits(v.bits) }

// Nearest reads a number of any kind as the nearest float64, or an infinity.
func (v Value) Nearest() float64 {
	switch v.kind.Storage() {
	case InInts:
		return float64(v.Int())
	case InFloats:
		return v.Float()
	default:
		nearest, _ := strconv.ParseFloat(v.Text(), 64)
		return nearest
	}
}

// Text reads a Decimal, String or Bytes. Other kinds have none.
func (v Value) Text() string {
	if v.kind < Decimal || v.kind > Bytes {
		return ""
	}
	return unsafe.String((*byte)(v.data), v.bits)
}

// sliceHeader stands in for unsafe.Slice, whose check of the length is a call in WebAssembly.
type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

// Elements reads a List. Other kinds have none.
func (v Value) Elements() []Value {
	if v.kind != List {
		return nil
	}
	return *(*[]Value)(unsafe.Pointer(&sliceHeader{v.data, int(v.bits), int(v.bits)}))
}

// Members reads an Object. Other kinds have none.
func (v Value) Members() []Member {
	if v.kind != Object {
		return nil
	}
	return *(*[]Member)(unsafe.Pointer(&sliceHeader{v.data, int(v.bits), int(v.bits)}))
}

// Lookup finds a key of an Object.
func (v Value) Lookup(key string) (value Value, found bool) {
	members := v.Members()
	for i := range members {
		if members[i].Key == key {
			return members[i].Value, true
		}
	}
	return Value{}, false
}

// Equal reports whether two values have the same kind and content. Floats compare by their bits,
// and objects in order.
func (v Value) Equal(other Value) bool {
	if v.kind != other.kind || v.bits != other.bits {
		return false
	}
	switch v.kind {
	case List:
		return slices.EqualFunc(v.Elements(), other.Elements(), Value.Equal)
	case Object:
		return slices.EqualFunc(v.Members(), other.Members(), func(a, b Member) bool {
			return a.Key == b.Key && a.Value.Equal(b.Value)
		})
	default:
		return v.Text() == other.Text()
	}
}

// String gives the value as JSON, for messages and tests.
func (v Value) String() string { return string(AppendJSON(nil, v)) }
