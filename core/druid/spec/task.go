package spec

import (
	"math"

	"forebay/core/druid/setting"
	"forebay/core/druid/times"
	"forebay/core/java"
	"forebay/core/jsondoc"
)

// task is the three parts of a spec.
type task struct {
	// kind is empty for a spec without a type.
	kind               string
	schema, io, tuning *setting.Object
	// isDraft marks a spec as the generator writes it, which may lack its source.
	isDraft bool
}

var taskKinds = []string{"index_parallel", "index", "kafka", "kinesis", "index_hadoop", "compact", "rabbit"}

func (t task) isBatch() bool { return t.kind == "index" || t.kind == "index_parallel" }

// readTask leaves the schema nil if there is no use in reading on.
func readTask(root *setting.Object) (t task) {
	root.Allow("id groupId resource context suspended dataSource")
	body := root
	if root.Expect(root.At("spec"), jsondoc.Object).Exists() {
		body = root.Object("spec")
		body.Allow("type context")
	}
	if root.Expect(root.At("type"), jsondoc.String, taskKinds...).Exists() {
		t.kind = root.Choice("type", "", taskKinds...)
		if !t.isBatch() && t.kind != "kafka" && t.kind != "kinesis" {
			if t.kind != "" {
				root.NotSimulated(root.At("type"), "tasks of type %s", t.kind)
			}
			return t
		}
	}
	if t.isBatch() && !root.Require("spec") || !body.Require("dataSchema") {
		return t
	}
	t.schema, t.io, t.tuning = body.Object("dataSchema"), body.Object("ioConfig"), body.Object("tuningConfig")
	if parser := t.schema.At("parser"); parser.Exists() {
		if t.io.Get("inputSource").Exists() || t.io.Get("inputFormat").Exists() {
			root.Refuse(parser, "druid/bad-value", "the old parser cannot stand beside an inputSource or inputFormat")
		} else {
			root.NotSimulated(parser, "the old parser, which Druid 37 refuses").Fix("Write timestampSpec, dimensionsSpec and ioConfig.inputFormat.")
		}
		t.schema = nil
		return t
	}
	intervals := t.schema.Get("granularitySpec", "intervals")
	t.isDraft = t.kind == "" || intervals.Kind == jsondoc.Array && intervals.Children == nil && !t.tuning.Exists() && !t.io.Get("inputSource").Exists()
	if t.kind != "" && !t.isDraft {
		body.Require("ioConfig")
	}
	t.checkSource(root)
	return t
}

// checkSource looks at where the events would come from. Forebay reads the given events instead.
func (t task) checkSource(root *setting.Object) {
	io := t.io
	io.Allow("type inputSource appendToExisting dropExisting")
	var needed []string
	switch t.kind {
	case "":
		root.Warn(root.Get("type"), "druid/incomplete", "Druid would refuse this spec until it has a type and a source of events")
		io.Allow(streamKeys + kafkaKeys + kinesisKeys)
	case "kafka":
		io.Allow(streamKeys + kafkaKeys)
		needed = []string{"consumerProperties"}
		if !io.Get("topicPattern").Exists() {
			needed = append(needed, "topic")
		} else if io.Get("topic").Exists() {
			io.Refuse(io.Get("topicPattern"), "druid/bad-value", "topic and topicPattern cannot both be set")
		}
		if properties := io.Object("consumerProperties"); properties.Exists() {
			properties.AllowAll()
			properties.Require("bootstrap.servers")
		}
	case "kinesis":
		io.Allow(streamKeys + kinesisKeys)
		needed = []string{"stream"}
	default:
		needed = []string{"type", "inputSource"}
		if io.Get("type").Exists() && !t.isDraft {
			io.Choice("type", "", t.kind)
		}
	}
	for _, key := range needed {
		if !t.isDraft {
			io.Require(key)
		} else if !io.Get(key).Exists() {
			io.Warn(io.Get(key), "druid/incomplete", "Druid would refuse this spec until it has %s", io.Get(key).Path())
		}
	}
}

const (
	streamKeys  = "replicas taskCount taskDuration startDelay period completionTimeout autoScalerConfig lagAggregator idleConfig stopTaskCount "
	kafkaKeys   = "topic topicPattern consumerProperties pollTimeout useEarliestOffset configOverrides emitTimeLagMetrics "
	kinesisKeys = "stream endpoint region useEarliestSequenceNumber recordsPerFetch fetchDelayMillis awsAssumedRoleArn awsExternalId deaggregate "
	tuningKeys  = "appendableIndexSpec maxRowsInMemory maxBytesInMemory skipBytesInMemoryOverheadCheck maxTotalRows numShards " +
		"targetPartitionSize partitionDimensions splitHintSpec indexSpec indexSpecForIntermediatePersists maxPendingPersists " +
		"pushTimeout publishTimeout segmentWriteOutMediumFactory maxNumSubTasks maxNumConcurrentSubTasks maxRetry taskStatusCheckPeriodMs " +
		"chatHandlerTimeout chatHandlerNumRetries maxNumSegmentsToMerge totalNumMergeTasks logParseExceptions maxSavedParseExceptions " +
		"maxColumnsToMerge awaitSegmentAvailabilityTimeoutMillis maxAllowedLockCount numPersistThreads intermediatePersistPeriod " +
		"handoffConditionTimeout resetOffsetAutomatically workerThreads chatRetries httpTimeout shutdownTimeout offsetFetchPeriod " +
		"intermediateHandoffPeriod skipSequenceNumberAvailabilityCheck recordBufferSize recordBufferSizeBytes recordBufferOfferTimeout " +
		"recordBufferFullWait fetchThreads maxRecordsPerPoll maxBytesPerPoll repartitionTransitionDuration useListShards basePersistDirectory"
)

// Limit is a number, and the setting that gives it or would.
type Limit struct {
	Most int64
	Node *jsondoc.Node
}

// Tuning is the settings of the tuningConfig and a stream's ioConfig that bear on rows.
type Tuning struct {
	// ParseErrors bounds the rows that are unparseable or have a value that does not fit.
	ParseErrors Limit
	// SegmentRows bounds the rows within which Druid rolls up.
	SegmentRows Limit
	// Earliest and Latest bound the times that a stream takes.
	Earliest, Latest Limit
}

func (s *Spec) readTuning(t task) {
	o := t.tuning
	o.Allow(tuningKeys + " type")
	if t.kind != "" && o.Exists() {
		o.Choice("type", "", t.kind)
	}
	s.Tuning.ParseErrors = Limit{o.Whole("maxParseExceptions", math.MaxInt32), o.At("maxParseExceptions")}
	if o.Flag("reportParseExceptions", false) {
		s.Tuning.ParseErrors = Limit{0, o.At("reportParseExceptions")}
	}
	s.Tuning.SegmentRows = readPartitions(o)
	s.Tuning.Earliest.Most, s.Tuning.Latest.Most = times.Earliest, times.Latest
	if !t.isBatch() {
		s.Tuning.readRejection(t.io)
		s.Granularity.ignoreIntervals()
	}
}

func readPartitions(tuning *setting.Object) Limit {
	const key = "maxRowsPerSegment"
	partitions, isPerfect := tuning.Object("partitionsSpec"), tuning.Flag("forceGuaranteedRollup", false)
	partitions.AllowAll()
	limit := Limit{tuning.Whole(key, 5_000_000), tuning.At(key)}
	if partitions.Exists() {
		limit = Limit{partitions.Whole(key, limit.Most), partitions.At(key)}
		if kind := partitions.Choice("type", "hashed", "dynamic", "hashed", "range", "single_dim", "dimension"); (kind == "dynamic") == isPerfect {
			tuning.Refuse(partitions.Node, "druid/bad-value", "forceGuaranteedRollup must be false for dynamic partitions, and true for any other")
		}
	}
	if isPerfect {
		limit.Most = math.MaxInt64
	}
	return limit
}

func (t *Tuning) readRejection(io *setting.Object) {
	fromNow := func(key, fallback string, direction int64) int64 {
		period, err := times.ParsePeriod(io.String(key, fallback))
		io.Check(io.At(key), err)
		shifted, _ := period.Add(io.Now, direction, java.UTC)
		return shifted - io.Now
	}
	start, late, early := io.At("lateMessageRejectionStartDateTime"), io.At("lateMessageRejectionPeriod"), io.At("earlyMessageRejectionPeriod")
	switch {
	case start.Exists() && late.Exists():
		io.Refuse(late, "druid/bad-value", "lateMessageRejectionStartDateTime and lateMessageRejectionPeriod cannot both be set")
	case start.Exists():
		t.Earliest = Limit{*readInstant(io, start.Key), start}
	case late.Exists():
		t.Earliest = Limit{io.Now + fromNow(late.Key, "", -1), late}
	}
	if early.Exists() {
		t.Latest = Limit{io.Now + fromNow("taskDuration", "PT1H", 1) + fromNow(early.Key, "", 1), early}
	}
}
