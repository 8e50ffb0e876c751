//go:build !nosql

package pinot

import (
	"strings"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/explain"
	"forebay/core/pinot/config"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/ingest"
	"forebay/core/pinot/planner"
)

var (
	sqlOption        = api.OptionSpec{Name: "sql", Type: api.Query, Doc: "a query in Pinot's SQL, whose rows are printed in place of the table's"}
	multistageOption = api.OptionSpec{Name: "multistage", Type: api.Switch, Doc: "run the query on the multi-stage engine, as SET useMultistageEngine=true does"}
	inquiryOptions   = append([]api.OptionSpec{sqlOption, multistageOption}, explain.Options...)
)

func parseInquiry(request *api.Request, schema *config.Schema, tableConfig *config.Table) (inquiry, diag.List) {
	asked := inquiry{answer: storedRows}
	question, found := explain.Asked(request)
	var traced *planner.Traced
	if text := request.Options[sqlOption.Name]; strings.TrimSpace(text) != "" && found == nil {
		var parsed *planner.Query
		if parsed, found = planner.Parse(diag.NewSource(sqlOption.Name, text), request.Switch(multistageOption.Name)); parsed == nil {
			return asked, found
		}
		if question != nil {
			traced = &planner.Traced{}
		}
		asked.skipsUpsert, asked.readsOrigins = parsed.SkipsUpsert(), parsed.MayReadOrigins()
		if question == nil && request.Host.Cache == nil {
			asked.reads = parsed.MayRead()
		}
		asked.answer = func(ingested ingest.Result, environment functions.Environment) (*api.Table, diag.List) {
			from := planner.Table{Table: ingested.Table, Schema: schema, Config: tableConfig, Kept: request.Host.Cache != nil}
			return parsed.Run(from, environment, traced)
		}
	}
	if question != nil {
		asked.explain = func(ingested ingest.Result, rows *api.Table) api.Response {
			e := explaining{Explainer: ingested.Explainer(request.Files[api.Events.Name]), question: question, result: rows, query: traced}
			return e.respond()
		}
	}
	return asked, found
}
