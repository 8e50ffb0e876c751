package planner

import (
	"slices"
	"strconv"
	"strings"

	"forebay/core/diag"
	"forebay/core/pinot/sql"
)

// options are the query options that bear on the rows.
type options struct {
	multiStage, nullHandling, skipUpsert, exactTypes bool
	// serverFinishes is serverReturnFinalResult, and groupLimitFails is errorOnNumGroupsLimit.
	serverFinishes, groupLimitFails  bool
	groupLimit, joinRows, windowRows int
}

// unsimulatedOptions can change the rows of an answer.
const unsimulatedOptions = `dropResults excludeVirtualColumns filteredAggregationsSkipEmptyGroups getCursor joinOverflowMode
	multiStageLeafLimit sampler skipPlannerRules useLiteMode usePlannerRules windowOverflowMode`

// clusterOptions change only how a cluster reaches the answer.
const clusterOptions = `accurateGroupByWithoutOrderBy allowReverseOrder AndScanReordering applicationName
	chunkSizeExtractFinalResult clientQueryId collectGCStats cursorNumRows enableMultiClusterRouting explainAskingServers
	explainPlanVerbose extraPassiveTimeoutMs groupByMode groupTrimThreshold ignoreMissingSegments
	inferInvalidSegmentPartition inferPartitionHint inferRealtimeSegmentPartition inPredicateLookupAlgorithm
	inPredicatePreSorted isSecondaryWorkload liteModeLeafStageFanOutAdjustedLimit liteModeLeafStageLimit maxExecutionThreads
	maxInitialResultHolderCapacity maxQueryResponseSizeBytes maxServerResponseSizeBytes maxStreamingPendingBlocks
	minBrokerGroupTrimSize minInitialIndexedTableCapacity minSegmentGroupTrimSize minServerGroupTrimSize
	mseMaxInitialResultHolderCapacity mseMinGroupTrimSize numGroupsWarningLimit numReplicaGroupsToQuery
	numThreadsExtractFinalResult optimizeMaxInitialResultHolderCapacity orderedPreferredPools queryHash
	regexDictSizeThreshold responseFormat routingOptions runInBroker scanStarTreeNodes serverReturnFinalResultKeyUnpartitioned
	skipIndexes skipUnavailableServers skipUpsertView sortAggregateLimitThreshold
	sortAggregateSingleThreadedNumSegmentsThreshold sortExchangeCopyThreshold stageParallelism timeoutMs trace
	traceRuleProductions upsertViewFreshnessMs useBrokerPruning useFixedReplica useLeafServerForIntermediateStage
	useMSEToFillEmptyResponseSchema usePhysicalOptimizer useScanReorderOpt useSpools useStarTree workloadName`

const multiStageOption = "useMultistageEngine"

// setting is where an option's value goes: a switch or a count.
type setting struct {
	name  string
	on    *bool
	count *int
}

func readOptions(source *diag.Source, written []sql.Option, multiStage bool) (options, diag.List) {
	o := options{multiStage: multiStage, serverFinishes: true, groupLimit: 100_000, joinRows: 1 << 20, windowRows: 1 << 20}
	settings := []setting{
		{multiStageOption, &o.multiStage, nil},
		{"enableNullHandling", &o.nullHandling, nil},
		{"skipUpsert", &o.skipUpsert, nil},
		{"autoRewriteAggregationType", &o.exactTypes, nil},
		{"serverReturnFinalResult", &o.serverFinishes, nil},
		{"errorOnNumGroupsLimit", &o.groupLimitFails, nil},
		{"numGroupsLimit", nil, &o.groupLimit},
		{"maxRowsInJoin", nil, &o.joinRows},
		{"maxRowsInWindow", nil, &o.windowRows},
	}
	var found diag.List
	for _, option := range written {
		found.Add(readOption(source, option, settings)...)
	}
	return o, found
}

func readOption(source *diag.Source, option sql.Option, settings []setting) diag.List {
	named := func(name string) bool { return strings.EqualFold(name, option.Name.Text) }
	if at := slices.IndexFunc(settings, func(s setting) bool { return named(s.name) }); at >= 0 {
		return settings[at].read(source, option)
	}
	known := strings.Fields(clusterOptions)
	for _, s := range settings {
		known = append(known, s.name)
	}
	switch {
	case slices.ContainsFunc(known, named):
		return nil
	case slices.ContainsFunc(strings.Fields(unsimulatedOptions), named):
		return diag.List{source.Place(option.Name.At, notSimulated("the query option "+option.Name.Text))}
	}
	unknown := source.Warningf(option.Name.At, "pinot/unknown-option", "Pinot has no query option %s, and ignores it", diag.Quote(option.Name.Text))
	return diag.List{suggest(source, unknown, option.Name.At, option.Name.Text, known, func(name string) string { return name })}
}

func (s setting) read(source *diag.Source, option sql.Option) diag.List {
	const code = "pinot/option-value"
	if s.on != nil {
		if *s.on = strings.EqualFold(option.Value, "true"); !*s.on && !strings.EqualFold(option.Value, "false") {
			return diag.List{source.Warningf(option.At, code, "Pinot reads %s as false", diag.Quote(option.Value)).
				WithFix("Write %s=true or %[1]s=false.", s.name)}
		}
		return nil
	}
	n, err := strconv.ParseInt(option.Value, 10, 32)
	if err != nil || n <= 0 {
		return diag.List{source.Errorf(option.At, code, "%s must be a number from 1 to 2147483647, not %s", s.name, diag.Quote(option.Value))}
	}
	*s.count = int(n)
	return nil
}

// suggest adds the near miss, if there is one, with the edit that writes it.
func suggest(source *diag.Source, d diag.Diagnostic, at diag.Span, name string, known []string, spell func(string) string) diag.Diagnostic {
	if nearest, found := diag.Nearest(name, known); found {
		return d.WithFix("Did you mean %s?", diag.Clip(spell(nearest))).WithEdits(source.Replace(at, spell(nearest)))
	}
	return d
}

// offerOption adds the edit that puts a SET before the query.
func offerOption(source *diag.Source, d diag.Diagnostic, name string) diag.Diagnostic {
	return d.WithEdits(source.Replace(diag.Span{}, "SET "+name+"=true;\n"))
}
