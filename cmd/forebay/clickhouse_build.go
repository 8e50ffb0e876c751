package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"forebay/cmd/clickhouse/client"
	"forebay/cmd/clickhouse/output"
	"forebay/cmd/clickhouse/store"
	"forebay/cmd/internal/remote"
	"forebay/cmd/internal/terminal"
	"forebay/core/api"
	"forebay/core/clickhouse"
	"forebay/core/clickhouse/build"
	"forebay/core/clickhouse/manifest"
	"forebay/core/diag"
)

const leastBuildMemory = 64 << 20

// partsBuild is what a build's command line says, or one output of a job file.
type partsBuild struct {
	// options are those of the operation clickhouse/build.
	options map[string]*flagValue
	ddl     string
	// server, if set, has the table in place of ddl.
	server string
	login  remote.Options
	table  client.Name

	events                                     []string
	output, rejects, scratch, memory, hdfsUser string
	replace                                    bool
}

// declare adds the flags that build and job share, but for the options that are left out.
func (b *partsBuild) declare(command *cobra.Command, leftOut ...string) {
	flags := command.Flags()
	b.options = map[string]*flagValue{}
	for _, spec := range clickhouse.Build.Options {
		if b.options[spec.Name] = new(flagValue); spec.Name != "rows" && !slices.Contains(leftOut, spec.Name) {
			b.options[spec.Name] = addOptionFlag(command, spec)
		}
	}
	flags.StringVar(&b.rejects, "rejects", "", "write records that do not fit the table to `FILE`, and go on")
	flags.StringVar(&b.memory, "memory", fmt.Sprint(build.DefaultMemory>>30, "GiB"), "use at most this `SIZE` of memory")
	flags.StringVar(&b.scratch, "scratch", "", "keep what does not fit in memory below the local `DIR` (default: beside the output, or for HDFS in your cache folder)")
	addReplaceFlag(command, &b.replace)
}

func addReplaceFlag(command *cobra.Command, replace *bool) {
	command.Flags().BoolVar(replace, "replace", false, "take the place of another load in the output folder")
}

func (a *app) clickhouseBuildCommand() *cobra.Command {
	b := &partsBuild{}
	command := &cobra.Command{
		Use:   "build --ddl FILE -o DIR [flags] EVENTS...",
		Short: "Build MergeTree parts from events, without a server",
		Long: "Writes one zip for each part and a manifest, whole or not at all. The same input gives the same bytes. " +
			"If it is stopped, the same command goes on at the first unfinished file.\n\n" +
			"EVENTS: " + api.Events.Doc + ". Each is a file, a folder or a pattern, local or on HDFS, or - for standard input.",
		Example: indent([]string{
			"forebay clickhouse build --ddl table.sql -o parts events.csv.gz",
			"forebay clickhouse build --server db1:8123 --table test.ontime -o hdfs://namenode:9000/loads/ontime data/*.csv",
		}),
		Args: func(_ *cobra.Command, args []string) error { return b.takeArguments(args) },
	}
	flags := command.Flags()
	flags.StringVar(&b.ddl, "ddl", "", "the `FILE` with the table's CREATE TABLE")
	flags.StringVar(&b.server, "server", "", "read --table, the zone and the shards from the HTTP interface at this `ADDRESS`, in place of --ddl")
	flags.StringVarP(&b.output, "output", "o", "", "write the load into `DIR`, local or hdfs://HOST:PORT/PATH")
	b.declare(command)
	addHDFSUserFlag(command, &b.hdfsUser)
	addLoginFlags(command, &b.login)
	a.addFormatFlag(command)
	return a.live(command, func(ctx context.Context, _ []string) error {
		b.login = client.WithEnvironment(b.login)
		a.respondToBuilds(ctx, []partsBuild{*b}, nil)
		return nil
	})
}

func (b *partsBuild) takeArguments(args []string) error {
	name := b.options["table"].String()
	switch b.events = args; {
	case (b.ddl == "") == (b.server == ""):
		return diag.Errorf("usage/missing-option", "exactly one of --ddl and --server is required")
	case b.server != "" && name == "":
		return diag.Errorf("usage/missing-option", "--server needs --table DATABASE.TABLE")
	case b.output == "":
		return missingOption("-o DIR")
	case len(args) == 0:
		return missingOption("EVENTS")
	}
	b.table = client.Name{Database: "default", Table: name}
	if database, table, qualified := strings.Cut(name, "."); qualified {
		b.table = client.Name{Database: database, Table: table}
	}
	return nil
}

// respondToBuilds runs builds in turn, until one fails.
func (a *app) respondToBuilds(ctx context.Context, builds []partsBuild, found diag.List) {
	response := api.Response{Diagnostics: found}
	var summaries []string
	for _, b := range builds {
		var load *manifest.Manifest
		response.Diagnostics.Add(a.withPlan(ctx, b, func(plan *build.Plan, _ *diag.Source, _ map[string]string) (found diag.List) {
			load, found = a.buildParts(ctx, b, plan)
			return found
		})...)
		if load == nil {
			break
		}
		response.Tables, summaries = append(response.Tables, clickhouse.PartsTable(load)), append(summaries, summaryOf(load, b.output))
		if load.Rejected > 0 {
			summaries = append(summaries, fmt.Sprintf("Wrote %s to %s", diag.Plural(int(load.Rejected), "rejected record"), b.rejects))
		}
	}
	a.respond(&response, true)
	for _, summary := range summaries {
		fmt.Fprintln(a.stderr, terminal.Escape(summary))
	}
}

func summaryOf(load *manifest.Manifest, folder string) string {
	return fmt.Sprintf("Wrote %s in %s to %s", diag.Plural(int(load.Rows), "row"), diag.Plural(len(load.Parts), "part"), folder)
}

// withPlan reads the table, and has its options checked as the operation's are. use also gets the DDL, and the
// options with which it gives the same plan without a server.
func (a *app) withPlan(ctx context.Context, b partsBuild, use func(*build.Plan, *diag.Source, map[string]string) diag.List) diag.List {
	options := map[string]string{}
	for name, value := range b.options {
		if len(value.texts) > 0 {
			options[name] = value.String()
		}
	}
	source, problems := a.readDDL(ctx, b, options)
	if problems != nil {
		return problems
	}
	operation := api.Operation{Name: clickhouse.Build.Name, Options: clickhouse.Build.Options, Run: func(request *api.Request) api.Response {
		plan, found := clickhouse.PlanOf(request, source)
		if !found.HasErrors() {
			found.Add(use(plan, source, options)...)
		}
		return api.Response{Diagnostics: found}
	}}
	return dispatchAmong(api.Operations{operation}, operation.Name, &api.Request{Options: options}).Diagnostics
}

func (a *app) readDDL(ctx context.Context, b partsBuild, options map[string]string) (*diag.Source, diag.List) {
	if b.server == "" {
		return readSource(a.open(b.ddl))
	}
	server, err := client.Open(b.server, b.login)
	var source *diag.Source
	if err == nil {
		source, err = server.ReadForBuild(ctx, b.table, options)
	}
	if err != nil {
		return nil, diag.List{remote.Problem(err)}
	}
	return source, nil
}

func (b partsBuild) memoryBytes() (int64, error) {
	if bytes, valid := clickhouse.ParseSize(b.memory); valid && bytes >= leastBuildMemory {
		return bytes, nil
	}
	return 0, api.BadValue("memory", b.memory).WithFix("Give a size of %dMiB or more, such as 512MiB or 4GiB.", leastBuildMemory>>20)
}

func (a *app) buildParts(ctx context.Context, b partsBuild, plan *build.Plan) (*manifest.Manifest, diag.List) {
	places := store.Places{HDFSUser: b.hdfsUser}
	defer places.Close()
	run := &output.Build{Plan: plan, Scratch: b.scratch, To: output.Destination{Replace: b.replace}}
	if err := a.locate(b, &places, run); err != nil {
		return nil, diag.List{remote.Problem(err)}
	}
	defer a.stderr.Status(run.Status)()
	load, found := run.Run(ctx)
	for i, d := range found {
		if d.Code == "clickhouse/bad-value" && d.Severity == diag.Error && d.Fix == "" {
			found[i] = d.WithFix("Change the table or the record, or set such records aside with --rejects FILE.")
		}
	}
	return load, found
}

func (a *app) locate(b partsBuild, places *store.Places, run *output.Build) (err error) {
	if run.Memory, err = b.memoryBytes(); err != nil {
		return err
	}
	for _, name := range b.events {
		inputs, err := a.inputsAt(places, name)
		if err != nil {
			return err
		}
		run.Inputs = append(run.Inputs, inputs...)
	}
	if b.rejects != "" {
		run.Rejects = new(store.Place)
		if *run.Rejects, err = places.Locate(b.rejects); err != nil {
			return err
		}
	}
	run.To.Place, err = places.Locate(b.output)
	return err
}

func (a *app) inputsAt(places *store.Places, name string) ([]output.Input, error) {
	if name == "-" {
		file, problems := a.open(name)
		if problems != nil {
			return nil, problems[0]
		}
		return []output.Input{{File: file}}, nil
	}
	place, err := places.Locate(name)
	if err != nil {
		return nil, err
	}
	return output.InputsAt(place)
}
