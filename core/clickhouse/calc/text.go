package calc

import (
	"fmt"
	"math"

	"forebay/core/clickhouse/types"
	"forebay/core/limits"
	"forebay/core/table"
)

func bindText(f *call) *Expr {
	t := f.arg(0)
	switch single := len(f.args) == 1; {
	case single && (t.Kind == types.String || t.Kind == types.Array || t.Kind == types.Map) && (f.name == "length" || f.name == "empty" || f.name == "notEmpty"):
		if f.name != "length" {
			empty := f.name == "empty"
			return f.test(func(_ *Row, args [][]byte) bool { return (args[0][0] == 0) == empty })
		}
		return f.integer(types.Plain("UInt64"), func(_ *Row, args [][]byte) int64 {
			length, _ := types.Length(args[0])
			return int64(length)
		})
	case single && isText(t) && f.name == "lower":
		return f.recased('A')
	case single && isText(t) && f.name == "upper":
		return f.recased('a')
	case isText(t) && (f.name == "substring" || f.name == "left"):
		return bindSubstring(f)
	case f.name == "concat":
		return bindConcat(f)
	}
	return nil
}

// recased flips the case of the 26 letters from one on.
func (f *call) recased(first byte) *Expr {
	t := f.arg(0)
	return strict(t, f.args, func(_ *Row, out []byte, args [][]byte) []byte {
		start := len(out)
		out = append(out, args[0][:t.Size(args[0])]...)
		letters := t.Bytes(out[start:])
		for i, c := range letters {
			if c-first < 26 {
				letters[i] ^= 0x20
			}
		}
		return out
	})
}

func bindSubstring(f *call) *Expr {
	from, ok := f.constantInt(1)
	length := int64(math.MaxInt32)
	switch {
	case f.name == "left" && len(f.args) == 2:
		from, length = 1, from
	case f.name == "substring" && len(f.args) == 3 && ok:
		length, ok = f.constantInt(2)
	case len(f.args) != 2:
		return nil
	}
	if !ok || from < 1 || length < 0 {
		return nil
	}
	t := f.arg(0)
	return strict(stringType(), f.args[:1], func(_ *Row, out []byte, args [][]byte) []byte {
		text := t.Bytes(args[0])
		text = text[min(from-1, int64(len(text))):]
		return types.AppendString(out, table.View(text[:min(length, int64(len(text)))]))
	})
}

func bindConcat(f *call) *Expr {
	texts := make([]*Expr, len(f.args))
	for i, arg := range f.args {
		if texts[i] = converted(arg, stringType()); texts[i] == nil || f.arg(i).Kind == types.FixedString {
			return nil
		}
	}
	t := stringType()
	return strict(t, texts, func(r *Row, out []byte, args [][]byte) []byte {
		start := len(out)
		out = append(out, 0)
		for _, arg := range args {
			if len(out)-start+t.Size(arg) > limits.GrownBytes {
				r.fail(fmt.Errorf("passes Forebay's limit of %d MiB", limits.GrownBytes>>20))
				return out
			}
			out = append(out, t.Bytes(arg)...)
		}
		return types.SetCount(out, start, len(out)-start-1)
	})
}
