package spec

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"forebay/core/diag"
	"forebay/core/druid/flatten"
	"forebay/core/druid/protos"
	"forebay/core/druid/setting"
	"forebay/core/jsondoc"
)

// Format is how events are written.
type Format uint8

// The formats.
const (
	// ByContent is any format that Forebay knows, for a spec that names none.
	ByContent Format = iota
	// JSONLines has one event on each line. In JSONMessages each object is a message of a stream, of any number of lines.
	JSONLines
	JSONMessages
	CSV
	TSV
	Protobuf
)

// Input is an inputFormat.
type Input struct {
	Node   *jsondoc.Node
	Format Format
	// ReadsFiles says that Druid opens the events' files itself, as a batch task does.
	ReadsFiles bool
	// KeepsNulls lets a key whose value is null be discovered.
	KeepsNulls bool
	Delimited  Delimited
	// Message describes protobuf events, and IsFramed says that a schema registry's header comes before each.
	Message  protoreflect.MessageDescriptor
	IsFramed bool

	// streamPrefixes start the names of the columns that a stream adds to each message.
	streamPrefixes []string
}

// Delimited is the settings of CSV and TSV.
type Delimited struct {
	Delimiter, ListDelimiter string
	// Columns names the cells, unless the line after the skipped ones is a header.
	Columns      []string
	HasHeader    bool
	SkippedLines int
}

func (s *Spec) readInput(t task, given *protos.Set) {
	o := t.io.Object("inputFormat")
	if !o.Exists() && !t.isDraft && t.io.Exists() {
		report := o.Fail
		if t.isBatch() {
			report = o.Refuse
		}
		report(o.Node, "druid/missing-setting", "%s is missing", o.Path())
	}
	if kind := o.Get("type").Text; kind == "kafka" || kind == "kinesis" {
		o.AllowAll()
		o.Require("valueFormat")
		s.Input.streamPrefixes = []string{kind + "."}
		for _, key := range []string{"timestampColumnName", "topicColumnName", "keyColumnName", "headerColumnPrefix", "partitionKeyColumnName"} {
			if name := o.String(key, ""); name != "" {
				s.Input.streamPrefixes = append(s.Input.streamPrefixes, name)
			}
		}
		o = o.Object("valueFormat")
	}
	s.Input.Node, s.Input.ReadsFiles = o.Node, t.isBatch()
	kind := o.Choice("type", "", "json", "csv", "tsv", "protobuf", "regex", "lines", "parquet", "orc", "avro_ocf", "avro_stream")
	switch kind {
	case "json":
		s.readJSON(o, t.isBatch() && !t.isDraft)
	case "csv", "tsv":
		s.Input.readDelimited(o, kind == "tsv")
	case "protobuf":
		s.readProtobuf(o, given)
	case "":
	default:
		o.AllowAll()
		o.NotSimulated(o.At("type"), "the input format %s", kind)
	}
	if s.Fields == nil {
		s.Fields = flatten.Read(o.Open(&jsondoc.Node{}), FirstKeyColumn)
	}
}

func (s *Spec) readJSON(o *setting.Object, isBatch bool) {
	s.Fields = flatten.Read(o.Object("flattenSpec"), FirstKeyColumn)
	s.Input.KeepsNulls = o.Flag("keepNullColumns", o.Get("flattenSpec").Exists() && s.Fields.ListsKeys)
	byLine := o.Flag("assumeNewlineDelimited", false)
	if o.Flag("useJsonNodeReader", false) && byLine {
		o.Refuse(o.At("useJsonNodeReader"), "druid/bad-value", "useJsonNodeReader and assumeNewlineDelimited cannot both be true")
	}
	if s.Input.Format = JSONMessages; isBatch || byLine {
		s.Input.Format = JSONLines
	}
	for _, feature := range o.At("featureSpec").Members() {
		if feature.Text == "true" && feature.Key != "AUTO_CLOSE_SOURCE" {
			o.NotSimulated(feature, "the parser feature %s", diag.Clip(feature.Key))
		}
	}
}

func (in *Input) readDelimited(o *setting.Object, isTSV bool) {
	d := Delimited{
		Delimiter: ",", ListDelimiter: o.String("listDelimiter", "\x01"), Columns: o.Strings("columns"),
		SkippedLines: int(max(o.Whole("skipHeaderRows", 0), 0)),
	}
	if o.Flag("tryParseNumbers", false) {
		o.Warn(o.At("tryParseNumbers"), "druid/version-differs", "Druid 33 loses this setting, so every cell stays text; Druid 37 heeds it")
	}
	d.HasHeader = o.Flag("findColumnsFromHeader", o.Flag("hasHeaderRow", false) && d.Columns == nil)
	if in.Format = CSV; isTSV {
		in.Format, d.Delimiter = TSV, o.String("delimiter", "\t")
	}
	switch {
	case d.Columns == nil && o.Get("hasHeaderRow").Exists() && o.Get("findColumnsFromHeader").Exists():
		o.Refuse(o.At("hasHeaderRow"), "druid/bad-value", "hasHeaderRow and findColumnsFromHeader cannot both be set")
	case d.Columns == nil && !d.HasHeader:
		o.Refuse(o.Node, "druid/missing-setting", `the format needs columns, or "findColumnsFromHeader": true`)
	case d.Delimiter == d.ListDelimiter:
		o.Refuse(o.At("listDelimiter"), "druid/bad-value", "the listDelimiter must differ from the delimiter")
	case d.Delimiter == "" || d.ListDelimiter == "":
		o.Fail(o.Node, "druid/bad-value", "a delimiter must not be empty")
	case slices.ContainsFunc(d.Columns, func(name string) bool { return strings.Contains(name, d.Delimiter) }):
		o.Refuse(o.At("columns"), "druid/bad-value", "a column's name holds the delimiter")
	}
	in.Delimited, in.KeepsNulls = d, true
}

// checkStreamColumns refuses a spec that would store what only a real message has: its key, headers, topic and time.
func (s *Spec) checkStreamColumns(r *setting.Reader) {
	for _, prefix := range s.Input.streamPrefixes {
		if s.Discovery != nil || s.Fields.ReadsKeyStarting(prefix) {
			r.NotSimulated(s.Input.Node.Parent.Get("type"), "the columns that come from a message's key, headers, topic or time")
			return
		}
	}
}
