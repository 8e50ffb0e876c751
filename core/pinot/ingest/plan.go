package ingest

import (
	"strings"

	"forebay/core/diag"
	"forebay/core/pinot/aggregate"
	"forebay/core/pinot/config"
	"forebay/core/pinot/stored"
)

// step is one stateless stage of the pipeline.
type step func(*worker, *frame)

// plan is a schema and a table config made ready to run. All workers share it, and none changes it.
type plan struct {
	Options
	schema  *config.Schema
	table   *config.Table
	columns stored.Columns

	// fields are the names that the steps read or write. A field's index is its slot in a frame.
	fields []field
	slots  map[string]int
	// roots are the top-level keys that Pinot's decoder reads.
	roots map[string]bool
	// flattener is nil without a complexTypeConfig.
	flattener *flattener
	metadata  []metadata

	beforeUnnest []step
	unnests      []unnest
	afterUnnest  []step

	// metrics is nil unless rows are folded. rawInputs are the slots that they read besides the columns.
	metrics   []aggregate.Metric
	rawInputs []int

	fillers []*column
	// width counts the fields that may come to take room in every row.
	width int
	// observer is set while a cell is explained.
	observer *observer

	// problems are errors that stop the run.
	problems diag.List
}

// field is a flat name in Pinot's row.
type field struct {
	name string
	// wantedBy is the first setting that reads the field, or nil if only flattening needs it.
	wantedBy *config.Text
	// computed says that a transform or an enricher writes it.
	computed bool
	// formula, reads and causes are those of the step that does, for explanations.
	formula *config.Text
	reads   []int
	causes  []*cause
}

func newPlan(schema *config.Schema, table *config.Table, options Options) *plan {
	p := &plan{
		Options: options, schema: schema, table: table, columns: stored.ColumnsOf(schema, table),
		slots: map[string]int{}, roots: map[string]bool{},
	}
	if p.Partitions < 1 || p.isBatch() {
		p.Partitions = 1
	}
	// Flattening comes early, but is planned last: it has to know every name that the other steps read.
	p.beforeUnnest = p.enrichers(true)
	rest := append(p.enrichers(false), p.transforms()...)
	rest = append(rest, p.filter()...)
	rest = append(rest, p.columnSteps()...)
	p.planAggregation()
	p.planComplexTypes()
	p.afterUnnest = append(p.afterUnnest, rest...)
	p.planMetadata()
	p.width = len(p.fields)
	for _, c := range p.fillers {
		if p.omits(c.index) && !p.fields[c.slot].computed && p.metrics == nil {
			p.width--
		}
	}
	if table.Upsert != nil && p.isBatch() {
		p.problems.Add(table.Upsert.Errorf(codeNotSimulated, "upsert in an OFFLINE table is not simulated").
			WithFix("Try the same settings in a REALTIME table."))
	}
	return p
}

func (p *plan) isBatch() bool { return p.table.Type.Value == config.Offline }

func (p *plan) omits(column int) bool {
	return p.Reads != nil && !p.Reads(p.columns[column].Name.Value)
}

// slot gives a field its place in a frame.
func (p *plan) slot(name string) int {
	slot, known := p.slots[name]
	if !known {
		slot = len(p.fields)
		p.slots[name] = slot
		p.fields = append(p.fields, field{name: name})
	}
	return slot
}

// spareSlot makes a place that no name leads to.
func (p *plan) spareSlot() int {
	p.fields = append(p.fields, field{})
	return len(p.fields) - 1
}

// want is slot for a field that the decoder has to read.
func (p *plan) want(name config.Text) int {
	p.roots[p.rootOf(name.Value)] = true
	slot := p.slot(name.Value)
	if p.fields[slot].wantedBy == nil {
		p.fields[slot].wantedBy = &name
	}
	return slot
}

// rootOf gives the top-level key that Pinot reads for a name: with flattening on, its first piece that is not empty.
func (p *plan) rootOf(name string) string {
	complexTypes := p.table.Ingestion.ComplexTypes
	if complexTypes == nil || complexTypes.Delimiter.Value == "" {
		return name
	}
	for piece := range strings.SplitSeq(name, complexTypes.Delimiter.Value) {
		if piece != "" {
			return piece
		}
	}
	return ""
}

// metricOf gives the aggregate that a column holds, or nil.
func (p *plan) metricOf(column int) *aggregate.Metric {
	for i := range p.metrics {
		if p.metrics[i].Column == column {
			return &p.metrics[i]
		}
	}
	return nil
}

func (p *plan) planAggregation() {
	if p.isBatch() {
		return
	}
	metrics, problems := aggregate.Plan(p.schema, p.table, p.columns)
	p.problems.Add(problems...)
	for i := range metrics {
		metric := &metrics[i]
		if metric.Input = p.columns.Index(metric.Source.Value); metric.Input < 0 && metric.Source.Value != "" {
			metric.Input = len(p.columns) + len(p.rawInputs)
			p.rawInputs = append(p.rawInputs, p.want(metric.Source))
		}
	}
	p.metrics = metrics
}
