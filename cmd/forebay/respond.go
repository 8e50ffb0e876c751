package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"forebay/cmd/internal/disk"
	"forebay/cmd/internal/terminal"
	"forebay/core/api"
	"forebay/core/diag"
)

const (
	formatTable = "table"
	formatJSON  = "json"
	formatLines = "jsonl"
	formatCSV   = "csv"
)

var formats = []string{formatTable, formatJSON, formatLines, formatCSV}

func (a *app) addFormatFlag(command *cobra.Command) {
	choices := strings.Join(formats, ", ")
	command.Flags().StringVar(&a.format, "format", formatTable, "print the result in this `FORMAT`: "+choices)
	completeWith(command, "format", formats)
	command.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(formats, a.format) {
			return api.BadValue("format", a.format).WithFix("Use one of: %s.", choices)
		}
		return nil
	}
}

func (a *app) fail(problems ...diag.Diagnostic) {
	a.respond(&api.Response{Diagnostics: problems}, false)
}

// respond prints the result, then the diagnostics, where a long table cannot scroll them away.
// Errors in writing are kept by the watchedWriter.
func (a *app) respond(response *api.Response, filesSaved bool) {
	switch {
	case a.format == formatJSON:
		_ = response.WriteJSON(a.stdout)
	case a.format == formatTable || len(response.Tables) == 0:
		a.printForPeople(response, filesSaved)
	default:
		a.printFirstTable(response)
	}
	a.report(response.Diagnostics)
}

// printForPeople takes a file for the result, if there is one. The tables then explain it, on standard error.
func (a *app) printForPeople(response *api.Response, filesSaved bool) {
	screen := a.stdout
	switch {
	case len(response.Files) > 0:
		if screen = a.stderr; !filesSaved {
			fmt.Fprintln(a.stdout, strings.TrimSuffix(response.Files[0].Text, "\n"))
		}
	case len(response.Tables) == 0 && response.Outcome() == api.Done && a.format == formatTable:
		fmt.Fprintln(a.stdout, "No errors.")
	}
	for i, t := range response.Tables {
		if i > 0 || len(response.Files) > 0 {
			t.Columns = untyped(t.Columns)
		}
		if i > 0 {
			fmt.Fprintf(screen, "\n%s\n", screen.Paint(terminal.Bold, terminal.Escape(t.Name)))
		}
		_ = screen.Table(&t)
	}
}

// untyped drops the types of a table that explains the result, where they are noise.
func untyped(columns []api.Column) []api.Column {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].Type = ""
	}
	return columns
}

func (a *app) printFirstTable(response *api.Response) {
	if a.format == formatCSV {
		_ = response.Tables[0].WriteCSV(a.stdout)
	} else {
		_ = response.Tables[0].WriteJSONLines(a.stdout)
	}
	var others []string
	for _, other := range response.Tables[1:] {
		others = append(others, diag.Quote(other.Name))
	}
	if others != nil {
		response.Diagnostics.Add(diag.Notef("io/table-left-out", "the format %s holds one table, and leaves out %s", a.format, strings.Join(others, ", ")).
			WithFix("Use --format json or --format table to get every table."))
	}
}

// report prints diagnostics, and keeps the worst outcome for the exit status.
func (a *app) report(diagnostics diag.List) {
	for _, d := range diagnostics {
		a.stderr.Diagnostic(d)
	}
	a.outcome = max(a.outcome, api.OutcomeOf(diagnostics...))
}

func (a *app) reportLostOutput(err error) {
	if err != nil {
		a.report(disk.Unwritable("standard output", err))
	}
}

// watchedWriter keeps the first error, so that no command can lose output and exit with 0.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(data []byte) (written int, err error) {
	if w.err == nil {
		written, w.err = w.Writer.Write(data)
	}
	return written, w.err
}
