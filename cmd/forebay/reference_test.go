package main

//go:generate go test -run TestTheCommandReferenceIsCurrent -update

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"forebay/core/api"
	"forebay/core/catalog"
)

var update = flag.Bool("update", false, "write docs/commands.md")

const referenceIntroduction = `# Commands and operations

<!-- Written by go generate ./cmd/forebay, from the commands' own help. -->

[The command line](cli.md) has what all commands share: input, formats and the exit status. A command with an operation also runs
[over HTTP](http.md) and [in JavaScript](javascript.md), where its files and options have the names that are listed with it.

| Command | Does | Operation |
|---|---|---|
`

// connectionFlags are described once, in docs/servers.md.
var connectionFlags = strings.Fields("user password token tls sasl tls-ca tls-cert tls-key timeout")

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	const path = repository + "/docs/commands.md"
	want := commandReference()
	if *update {
		write(t, path, want)
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/commands.md is out of date; run go generate ./cmd/forebay")
	}
}

func commandReference() string {
	operations := map[string]api.Operation{}
	for _, operation := range catalog.Operations() {
		operations[strings.ReplaceAll(operation.Name, "/", " ")] = operation
	}
	var index, sections strings.Builder
	for _, command := range slices.DeleteFunc(commandsBelow(commandTree()), (*cobra.Command).HasSubCommands) {
		name := strings.TrimPrefix(command.CommandPath(), "forebay ")
		operation, served := operations[name]
		anchor := strings.ToLower(strings.ReplaceAll(name, " ", "-"))
		fmt.Fprintf(&index, "| [`%s`](#%s) | %s | %s |\n", name, anchor, command.Short, quoted(strings.Fields(operation.Name)))
		fmt.Fprintf(&sections, "\n## %s\n\n```text\n%s\n```\n\n%s\n", name, command.UseLine(), asProse(cmp.Or(command.Long, command.Short+".")))
		sections.WriteString(flagTable(command))
		if served {
			sections.WriteString(requestKeys(operation, command))
		}
		fmt.Fprintf(&sections, "\n```sh\n%s\n```\n", strings.ReplaceAll(strings.TrimSpace(command.Example), "\n  ", "\n"))
	}
	return referenceIntroduction + index.String() + sections.String()
}

func flagTable(command *cobra.Command) string {
	dashes := "--"
	if command.Annotations[javaFlags] != "" {
		dashes = "-"
	}
	var table string
	var shared []string
	command.Flags().VisitAll(func(f *pflag.Flag) {
		placeholder, doc := pflag.UnquoteUsage(f)
		spelling := strings.TrimSpace(dashes + f.Name + " " + placeholder)
		if f.Shorthand != "" {
			spelling = "-" + f.Shorthand + ", " + spelling
		}
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
			doc += " (default " + f.DefValue + ")"
		}
		if slices.Contains(connectionFlags, f.Name) {
			shared = append(shared, dashes+f.Name)
		} else if !f.Hidden {
			table += fmt.Sprintf("| `%s` | %s |\n", spelling, asProse(doc))
		}
	})
	if shared != nil {
		table += fmt.Sprintf("| %s | see [reaching servers](servers.md) |\n", quoted(shared))
	}
	if table == "" {
		return ""
	}
	return "\n| Flag | Meaning |\n|---|---|\n" + table
}

// requestKeys names an operation's files and options, and describes those that the command lacks.
func requestKeys(operation api.Operation, command *cobra.Command) string {
	described := func(name, doc string, positional bool) string {
		key := quoted([]string{strings.ToLower(name)})
		if !positional && command.Flags().Lookup(name) == nil {
			return key + " (" + asProse(doc) + ")"
		}
		return key
	}
	var files, options []string
	for _, spec := range operation.Files {
		files = append(files, described(spec.Name, spec.Doc, spec.Positional))
	}
	for _, spec := range operation.Options {
		options = append(options, described(spec.Name, spec.Doc, spec.Positional))
	}
	return fmt.Sprintf("\nThe operation `%s`. Files: %s. Options: %s.\n", operation.Name,
		cmp.Or(strings.Join(files, ", "), "none"), cmp.Or(strings.Join(options, ", "), "none"))
}

func quoted(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

var asProse = strings.NewReplacer("<", `\<`, "*", `\*`, "|", `\|`, "$", `\$`).Replace
