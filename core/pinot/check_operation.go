package pinot

import (
	"cmp"
	"slices"
	"strings"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/pinot/check"
	"forebay/core/pinot/config"
	"forebay/core/records"
	"forebay/core/table"
)

// Check reports what a controller would refuse in schemas and table configs, and what it would ignore.
var Check = api.Operation{
	Name:    "pinot/check",
	Summary: "Find what Pinot would refuse or ignore in schemas and table configs",
	Description: "Errors are what a Pinot 1.5.1 controller refuses, the one that it would report coming first. " +
		"Warnings are keys that it ignores, and settings that it accepts but that lose rows or stop the table.",
	Examples: []string{
		"forebay pinot check --schema schema.json --table table.json",
		"forebay pinot check --fail-on warning --allow pinot/unknown-key --against deployed tables",
	},
	Files: []api.FileSpec{
		{Name: schemaFile.Name, Doc: schemaFile.Doc},
		{Name: tableFile.Name, Doc: tableFile.Doc},
		{Name: "against", Many: true, FromFolders: ".json", Doc: "the configs as they are deployed, to find the changes that a live table refuses"},
		{Name: "configs", Many: true, Positional: true, FromFolders: ".json", Doc: "files or folders in which schemas and table configs are found by their content"},
	},
	Options: []api.OptionSpec{
		{Name: "fail-on", Doc: "the mildest severity that fails the check", Default: "error", Choices: []string{"error", "warning"}},
		{Name: "allow", Type: api.List, Doc: "codes that count only as notes, such as pinot/unknown-key"},
	},
	Run: runCheck,
}

func runCheck(request *api.Request) api.Response {
	pairs, problems := pairsToCheck(request)
	old, oldProblems := findPairs(request.Files["against"])
	if problems.Add(oldProblems...); api.OutcomeOf(problems...) == api.WrongUsage {
		return api.Failure(problems...)
	}
	checked := api.NewTable("checked", api.TextColumns("name", "schema", "table")...)
	for _, pair := range pairs {
		schema, tableConfig, findings := check.Configs(pair.Schema, pair.Table, check.ForController)
		if old != nil && schema != nil {
			findings.Add(changesFrom(old, pair, schema, tableConfig)...)
		}
		// The two halves of a hybrid table share a schema, and its findings.
		problems.Add(slices.DeleteFunc(findings, func(d diag.Diagnostic) bool {
			return slices.ContainsFunc(problems, func(seen diag.Diagnostic) bool {
				return seen.File == d.File && seen.Range == d.Range && seen.Message == d.Message
			})
		})...)
		checked.AddRow(table.OfString(pair.Name), table.OfString(pair.Schema.Name), table.OfString(cmp.Or(pair.Table, &diag.Source{}).Name))
	}
	response := api.Response{Diagnostics: judge(problems, request.Options["allow"], request.Options["fail-on"])}
	if request.Files["configs"] != nil {
		response.Tables = []api.Table{checked}
	}
	return response
}

func pairsToCheck(request *api.Request) ([]check.Pair, diag.List) {
	pairs, problems := findPairs(request.Files["configs"])
	if request.Files["configs"] != nil && request.Files[schemaFile.Name] == nil && request.Files[tableFile.Name] == nil {
		return pairs, problems
	}
	for _, spec := range []api.FileSpec{schemaFile, tableFile} {
		if request.Files[spec.Name] == nil {
			return nil, api.Missing("file", spec.Name, spec.Doc+"; or name a folder of configs")
		}
	}
	schema, tableConfig, unreadable := readSources(request)
	if unreadable != nil {
		return pairs, append(problems, unreadable...)
	}
	return append(pairs, check.Pair{Schema: schema, Table: tableConfig}), problems
}

func findPairs(files []records.File) (pairs []check.Pair, problems diag.List) {
	var sources []*diag.Source
	for _, file := range files {
		if source, unreadable := api.ReadSource(file); unreadable == nil {
			sources = append(sources, source)
		} else if check.NamedLikeAConfig(file.Name) {
			problems.Add(unreadable...)
		}
	}
	pairs, unpaired := check.Pairs(sources)
	if problems.Add(unpaired...); files != nil && pairs == nil && problems == nil {
		problems.Add(diag.Errorf("pinot/no-configs", "there is no schema or table config in %s, or in the files with it", diag.Quote(files[0].Name)).
			WithFix("Name the files or the folder that holds them."))
	}
	return pairs, problems
}

func changesFrom(old []check.Pair, pair check.Pair, schema *config.Schema, tableConfig *config.Table) diag.List {
	if pair.Name = schema.Name.Value; tableConfig != nil {
		pair.Name = check.TypedName(tableConfig)
	}
	earlier, found := pair.Earlier(old)
	if !found {
		return diag.List{schema.Name.Place(diag.Notef("pinot/new-table", "the deployed configs have no %s, so it is new and starts empty", diag.Quote(pair.Name)).
			WithFix("If it is meant to change a live table, give it that table's name."))}
	}
	oldSchema, oldTable, _ := check.Configs(earlier.Schema, earlier.Table, check.ForController)
	return check.Update(oldSchema, oldTable, schema, tableConfig)
}

// judge applies the user's own rules of what fails. Only Pinot's findings can be allowed, not a file that was not checked.
func judge(findings diag.List, allowed, failOn string) diag.List {
	codes, warnings := strings.FieldsFunc(allowed, func(r rune) bool { return r == ',' || r == ' ' }), 0
	for i, d := range findings {
		if cause, pinots := strings.CutPrefix(d.Code, "pinot/"); pinots && (slices.Contains(codes, d.Code) || slices.Contains(codes, cause)) {
			findings[i].Severity = diag.Note
		} else if d.Severity == diag.Warning {
			warnings++
		}
	}
	if warnings > 0 && failOn == string(diag.Warning) {
		findings.Add(diag.Errorf("pinot/has-warnings", "the check fails on warnings, and found %s", diag.Plural(warnings, "warning")).
			WithFix("Mend each, or accept its code with the allow option."))
	}
	return findings
}

var (
	schemaFile = api.FileSpec{Name: "schema", Required: true, Doc: "the schema, as JSON"}
	tableFile  = api.FileSpec{Name: "table", Required: true, Doc: "the table config, as JSON"}
)

func readSources(request *api.Request) (schema, tableConfig *diag.Source, problems diag.List) {
	schema, schemaProblems := request.Source(schemaFile.Name)
	tableConfig, tableProblems := request.Source(tableFile.Name)
	return schema, tableConfig, slices.Concat(schemaProblems, tableProblems)
}

// readConfigs reads and checks a run's schema and table config. They are valid if no diagnostic is an error.
func readConfigs(request *api.Request) (*config.Schema, *config.Table, diag.List) {
	type configs struct {
		schema *config.Schema
		table  *config.Table
		found  diag.List
	}
	read, _ := request.Derive([]string{schemaFile.Name, tableFile.Name}, nil, nil, func() any {
		var c configs
		var schema, tableConfig *diag.Source
		if schema, tableConfig, c.found = readSources(request); c.found == nil {
			c.schema, c.table, c.found = check.Configs(schema, tableConfig, check.ForRun)
		}
		return c
	}).(configs)
	return read.schema, read.table, slices.Clone(read.found)
}
