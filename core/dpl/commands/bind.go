package commands

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/dpl/parser"
	"forebay/core/syntax"
	"forebay/core/table"
)

// The codes of the binder's diagnostics.
const (
	codeUnknownCommand = "dpl/unknown-command"
	codeUnknownOption  = "dpl/unknown-option"
	codeBadArgument    = "dpl/bad-argument"
	codeNotSimulated   = "dpl/not-simulated"
	codeAbsentField    = "dpl/absent-field"
	codeNotANumber     = "dpl/not-a-number"
	codeNoEffect       = "dpl/no-effect"
	codeTooLong        = "limit/dpl-operations"
)

// wrongAnywhere holds the errors that mean that a text is not DPL. The others mean that it cannot run.
var wrongAnywhere = []string{parser.CodeSyntax, parser.CodeTooDeep, codeUnknownCommand, "dpl/unknown-function"}

// Data is the events, as far as the binder must know them.
type Data interface {
	// Columns lists the events' columns: all of them, or cheaply those of the first few events.
	Columns(all bool) (names []string, complete bool)
	// Collect runs a pipeline.
	Collect(bound.Pipeline) (table.Batch, error)
}

// Host is what a query is bound against.
type Host struct {
	Environment eval.Environment
	// Data is nil if the query is only checked. Then any field may exist, and what cannot run is a warning.
	Data Data
	// Files is nil if the query is only checked.
	Files Files
	// EveryStep says that the rows after any step may be shown, so every step must list all its columns.
	EveryStep bool
}

// Bind gives the steps of a query. After an error, which is the only one, they are the steps before the faulty one.
func Bind(source *diag.Source, host Host) (bound.Pipeline, diag.List) {
	tree, syntaxError := parser.Parse(source, parser.Whole(source))
	if syntaxError != nil && len(tree.Commands) == 0 {
		return nil, diag.List{syntaxError.Diagnostic}
	}
	// Listing all columns costs a pass over the events, which a query that names its fields can do without.
	s := &session{Host: host, source: source, tree: tree}
	steps := s.bindQuery(host.EveryStep)
	if s.needsAllColumns {
		s = &session{Host: host, source: source, tree: tree}
		steps = s.bindQuery(true)
	}
	if syntaxError != nil && !s.found.HasErrors() {
		s.found.Add(syntaxError.Diagnostic)
	}
	return steps, s.found
}

// session is one attempt to bind a query.
type session struct {
	Host
	source *diag.Source
	tree   *parser.Pipeline
	found  diag.List
	said   map[string]bool

	events          columns
	needsAllColumns bool
	// operations counts those of all pipelines, as often as they run.
	operations int
	// temporaries counts the names that Call.Temporary has made.
	temporaries int
	// watched counts the calls of Call.NoteIf.
	watched int
}

// stop ends the binding of a command.
type stop struct{ diag.Diagnostic }

func (s *session) bindQuery(allColumns bool) bound.Pipeline {
	s.said, s.events = map[string]bool{}, columns{partial: true}
	if s.Data != nil {
		names, complete := s.Data.Columns(allColumns)
		s.events = columns{names: names, partial: !complete}
	}
	p := &pipeline{session: s}
	for _, command := range commandsOf(s.tree) {
		before := *p
		failed := syntax.Catch[*stop](func() { p.bind(command) })
		if failed == nil {
			continue
		}
		*p = before
		if s.Data != nil || slices.Contains(wrongAnywhere, failed.Code) {
			s.found.Add(failed.Diagnostic)
			break
		}
		failed.Severity = diag.Warning
		s.found.Add(failed.Diagnostic)
		p.columns.partial = true
		p.endStep(command, catalogue()[command.Name.Text], nil)
	}
	p.noteWholeList()
	return p.steps
}

// commandsOf takes an empty pipeline as a search for everything.
func commandsOf(tree *parser.Pipeline) []*parser.Command {
	if len(tree.Commands) == 0 {
		return []*parser.Command{{Node: tree.Node, Name: parser.Word{Text: "search"}, Implied: true}}
	}
	return tree.Commands
}

// pipeline is a query or a subsearch while it is being bound.
type pipeline struct {
	*session
	steps      bound.Pipeline
	columns    columns
	sequential bool
	// delimiters holds what nomv joins a field's values with. It is replaced, never changed.
	delimiters map[string]string
	// formats holds the assignments of fieldformat, which wait for the end of the query.
	formats []parser.Assignment
}

func (p *pipeline) bind(tree *parser.Command) {
	syntax.Unwind()
	call := &Call{pipeline: p}
	command := call.find(tree.Name)
	call.tree, call.command = tree, command
	if len(p.steps) == 0 && !command.Generates {
		call.Emit(bound.Source{Columns: p.events.names})
	}
	call.run()
	if all := p.tree.Commands; len(all) > 0 && tree == all[len(all)-1] {
		call.formatFields()
	}
	p.endStep(tree, command, call.ops)
}

func (p *pipeline) endStep(tree *parser.Command, command *Command, ops []bound.Op) {
	step := bound.Step{Command: command.Name, At: tree.At, Mode: bound.Parallel, Ops: ops, Columns: p.columns.names}
	if p.sequential || command.Needs == WholeBatch {
		step.Mode = bound.Sequential
	}
	p.sequential = p.sequential || command.Needs != OneRow
	p.steps = append(slices.Clip(p.steps), step)
}

// noteWholeList notes that the binding relies on there being no other columns.
func (p *pipeline) noteWholeList() {
	p.needsAllColumns = p.needsAllColumns || (p.columns.partial && p.Data != nil)
}

// columns are those of the rows at one point of a pipeline.
type columns struct {
	names []string
	// partial says that the rows may have more columns, which were not looked for.
	partial bool
	// lines lists those that hold the result of values or list.
	lines []string
	set   map[string]bool
}

func (c *columns) has(name string) bool {
	if c.set == nil {
		c.set = make(map[string]bool, len(c.names))
		for _, name := range c.names {
			c.set[name] = true
		}
	}
	return c.set[name]
}
