package upsert

import (
	"strings"

	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// comparison is a comparison column, with the value that has won for each key.
type comparison struct {
	column int
	// arriving is the column of the open batch.
	arriving *table.Column
	// held has a cell for each key, which counts for those in holds.
	held  table.Column
	holds table.Bitmap
}

func (c *comparison) open(arriving *table.Column, keys int, growth stored.Growth) {
	switch c.arriving, c.held.Kind = arriving, arriving.Kind; arriving.Kind.Storage() {
	case table.InInts:
		c.held.Ints = lengthen(c.held.Ints, keys, growth)
	case table.InFloats:
		c.held.Floats = lengthen(c.held.Floats, keys, growth)
	default:
		c.held.Texts = lengthen(c.held.Texts, keys, growth)
	}
	c.holds = lengthen(c.holds, keys/64+1, growth)
}

// heldBy gives a key's value, or null if it has none yet.
func (c *comparison) heldBy(key int) table.Value {
	if !c.holds.Has(key) {
		return table.Value{}
	}
	return c.held.Cell(key)
}

func (c *comparison) isOlder(row, key int) bool {
	if c.held.Ints != nil {
		return c.arriving.Ints[row] < c.held.Ints[key]
	}
	return compare(c.arriving.Cell(row), c.held.Cell(key)) < 0
}

func (c *comparison) hold(row, key int) {
	switch c.holds.Add(key); {
	case c.held.Ints != nil:
		c.held.Ints[key] = c.arriving.Ints[row]
	case c.held.Floats != nil:
		c.held.Floats[key] = c.arriving.Floats[row]
	default:
		c.held.Texts[key] = strings.Clone(c.arriving.Texts[row]) // in an arena, each key could keep a slab alive
	}
}

// isComparable is false for what Pinot holds in a Java array or map.
func isComparable(kind table.Kind) bool { return kind < table.Bytes }
