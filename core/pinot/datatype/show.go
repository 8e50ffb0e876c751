package datatype

import (
	"encoding/hex"
	"math"

	"forebay/core/api"
	"forebay/core/java"
	"forebay/core/table"
)

// Show gives the function that turns a cell of any type into what a broker in this zone prints.
func Show(server *java.Zone) func(table.Value) table.Value {
	return func(v table.Value) table.Value { return show(v, server, new(api.Room)) }
}

// ShowColumn is Show for the cells of a column of this kind. It is nil where they print as they are.
func ShowColumn(kind table.Kind, server *java.Zone) api.Show {
	if kind == table.Bool || kind == table.Int || kind == table.Long || kind == table.String {
		return nil
	}
	return func(v table.Value, room *api.Room) table.Value { return show(v, server, room) }
}

func show(v table.Value, server *java.Zone, room *api.Room) table.Value {
	switch v.Kind() {
	case table.Float, table.Double:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return table.OfString(java.FormatDouble(f))
		}
		return table.OfTexts(table.Decimal, room.Keep(AppendFloat(room.Bytes, v)))
	case table.Decimal:
		return table.OfString(plainDecimal(v))
	case table.Timestamp:
		return table.OfString(room.Keep(java.AppendTimestamp(room.Bytes, v.Int(), server)))
	case table.Bytes:
		return table.OfString(hex.EncodeToString([]byte(v.Text())))
	case table.List:
		shown := make([]table.Value, len(v.Elements()))
		for i, element := range v.Elements() {
			shown[i] = show(element, server, room)
		}
		return table.OfList(shown)
	case table.Object:
		shown := make([]table.Member, len(v.Members()))
		for i, member := range v.Members() {
			shown[i] = table.Member{Key: member.Key, Value: show(member.Value, server, room)}
		}
		return table.OfObject(shown)
	default:
		return v
	}
}

// AppendFloat writes a Float or a Double as Java does.
func AppendFloat(out []byte, v table.Value) []byte {
	if v.Kind() == table.Float {
		return appendFloat(out, v.Float(), 32)
	}
	return appendFloat(out, v.Float(), 64)
}

func appendFloat(out []byte, f float64, bitSize int) []byte {
	if bitSize == 32 {
		return java.AppendFloat(out, float32(f))
	}
	return java.AppendDouble(out, f)
}
