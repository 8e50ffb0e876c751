// Package table holds data as batches of columns: typed or mixed, with null bitmaps and dictionary-coded strings.
package table

// Kind is the engine-neutral type of a value or a column.
type Kind uint8

// The kinds. Int and Float have 32 bits, Long and Double 64.
const (
	Null Kind = iota
	Bool
	Int
	Long
	// Timestamp counts from the epoch, in the unit of the engine that made it.
	Timestamp
	Float
	Double
	// Decimal is a number held exactly, as text in JSON's number syntax.
	Decimal
	String
	Bytes
	List
	Object
	// Mixed is the kind of a column whose cells each have their own. No value is Mixed.
	// Where a plan or an expression promises Mixed, each batch may hold a column of any kind.
	Mixed
)

var kindNames = [...]string{
	"null", "boolean", "int", "long", "timestamp", "float", "double",
	"decimal", "string", "bytes", "list", "object", "mixed",
}

func (k Kind) String() string { return kindNames[k] }

// IsNumber reports whether values of the kind are integers, floats or decimals.
func (k Kind) IsNumber() bool { return k >= Int && k <= Decimal && k != Timestamp }

// Storage names the slice of a Column that holds its cells.
type Storage uint8

// The storages, one for each slice of a Column.
const (
	InValues Storage = iota
	InInts
	InFloats
	InTexts
)

// HoldsNumbers reports whether the storage is InInts or InFloats.
func (s Storage) HoldsNumbers() bool { return s == InInts || s == InFloats }

// Storage says where a column of this kind keeps its cells.
func (k Kind) Storage() Storage {
	switch k {
	case Bool, Int, Long, Timestamp:
		return InInts
	case Float, Double:
		return InFloats
	case Decimal, String, Bytes:
		return InTexts
	default:
		return InValues
	}
}
