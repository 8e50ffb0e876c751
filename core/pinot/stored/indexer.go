package stored

// Indexer decides, in input order, what becomes of rows, and makes a table of them.
type Indexer interface {
	// Open starts on a batch, whose rows then come to Index, and Close copies what it needs of them.
	Open(batch *Batch)
	// Index fills in a zero Decision.
	Index(row int, origin Origin, decision *Decision) *Failure
	Close()
	// Seal ends a consuming segment after a row, and starts the partition's next.
	Seal(last Origin) Sealing
	// Finish gives the table. The Indexer is not used afterwards.
	Finish(name string) *Table
}

// Sealing is what Pinot changes when it reads the keys of a sealed segment back from its rows.
type Sealing struct {
	// Lost are the rows that it hides, forgetting their keys.
	Lost []Origin
	// Reordered is a row that it would hide in favour of an earlier one, which is not simulated.
	Reordered *Origin
}

// Outcome is what a row does on its arrival.
type Outcome uint8

// The outcomes.
const (
	// Adds gives the table one more visible row.
	Adds Outcome = iota
	// Replaces takes the place of the key's row; Merges also takes values from it.
	Replaces
	Merges
	// Deletes hides the key.
	Deletes
	// OutOfOrder loses the comparison with the key's row.
	OutOfOrder
	// Duplicate has a key that dedup knows.
	Duplicate
	// Folds is added into the metrics of an earlier row.
	Folds
)

// Relation is what an earlier row of the same key or group is to the arriving one.
type Relation uint8

// The relations.
const (
	// None says that there is no such row.
	None Relation = iota
	// Met is the row that Pinot knows, and Forgotten one that a TTL has let go.
	Met
	Forgotten
	// Elsewhere is in another partition, and the key is new to this one.
	Elsewhere
)

// Decision is an outcome with its reasons. It has no pointers, since one is written for every row.
type Decision struct {
	Outcome  Outcome
	Relation Relation
	// Deleted says that the Earlier row deleted the key, and Older that the arriving one compares as older than it.
	Deleted, Older bool
	// Compared is the place, among the comparison columns, of the one that decided.
	Compared int32
	Earlier  Origin
}

// Failure is why a row is dropped.
type Failure struct {
	Err error
	// Column is the one that it concerns, if any.
	Column *Column
}
