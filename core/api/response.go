package api

import (
	"forebay/core/diag"
	"forebay/core/table"
)

// Response is an operation's answer, on failure too. The first table is the result.
type Response struct {
	Tables      []Table
	Files       []OutputFile
	Diagnostics diag.List
}

// Failure makes a response that holds only diagnostics.
func Failure(diagnostics ...diag.Diagnostic) Response { return Response{Diagnostics: diagnostics} }

// OutputFile is a file that an operation made.
type OutputFile struct {
	Name, Text string
	// Binary says that Text is bytes. JSON then holds the file as {"base64": "…"}.
	Binary bool
}

// Table is rows with the names and types that their engine gives them.
type Table struct {
	Name    string
	Columns []Column
	Data    table.Batch
}

// Column describes one column of a Table.
type Column struct {
	Name string
	Type string
	// Show, if set, runs only on the rows that are written, which in the page are few, and may run on several cores at once.
	Show Show
}
