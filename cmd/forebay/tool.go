package main

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"forebay/cmd/internal/disk"
	"forebay/cmd/internal/terminal"
	"forebay/core/api"
)

const backtrackingTimeout = 2 * time.Second

// tool is an operation, with what only its command needs to know.
type tool struct {
	api.Operation
	// makesFiles adds the flag that names a folder for them.
	makesFiles bool
	// printsAll prints every file that is not saved, and not only the first.
	printsAll bool
	// readsProtos adds -I, and fills the file "imports" with what the file "proto" imports.
	readsProtos bool
	// pinotAdmin spells the flags as pinot-admin does.
	pinotAdmin bool
	// onSpark adds the flag that names a cluster to run on.
	onSpark bool
	// isShell adds what only a terminal and a disk can give the HBase shell.
	isShell bool
}

// invocation is a tool with the values that its flags and arguments are parsed into.
type invocation struct {
	tool
	files, options map[string]*flagValue
	// positional lists the values that arguments fill, in order.
	positional    []*flagValue
	folder        string
	spark         *string
	importFolders []string
}

func (a *app) toolCommand(t tool) *cobra.Command {
	call := &invocation{tool: t, files: map[string]*flagValue{}, options: map[string]*flagValue{}}
	command := &cobra.Command{
		Short: t.Summary, Long: cmp.Or(t.Description, t.Summary), Example: indent(t.Examples), DisableFlagsInUseLine: true,
		Args: call.takeArguments,
		Run:  func(*cobra.Command, []string) { a.invoke(call) },
	}
	command.Flags().SortFlags = false
	call.declare(command)
	if t.isShell {
		a.asShell(command, call)
	}
	if t.onSpark {
		// Unlike the other flags it may be repeated, since the complaint would quote its token.
		command.Flags().Func("spark", sparkDoc, func(address string) error { call.spark = &address; return nil })
	}
	a.addFormatFlag(command)
	return command
}

// declare adds the command's flags and its usage line.
func (c *invocation) declare(command *cobra.Command) {
	dashes, required, arguments := "--", "", ""
	if c.pinotAdmin {
		dashes, command.Annotations = "-", map[string]string{javaFlags: "true"}
	}
	mention := func(name string, value *flagValue, positional, needed bool) {
		switch {
		case positional:
			c.positional, arguments = append(c.positional, value), arguments+" "+argumentName(name, value.repeats, needed)
		case needed:
			required += " " + dashes + name + " " + value.placeholder
		}
	}
	// Options come first among the arguments, as in QUERY EVENTS, and last among the flags.
	for _, spec := range c.Files {
		if !spec.Positional {
			c.files[spec.Name] = addFileFlag(command, spec)
			mention(spec.Name, c.files[spec.Name], false, spec.Required)
		}
	}
	for _, spec := range c.Options {
		if c.options[spec.Name] = new(flagValue); !spec.Positional {
			c.options[spec.Name] = addOptionFlag(command, spec)
		}
		mention(spec.Name, c.options[spec.Name], spec.Positional, spec.Required)
	}
	for _, spec := range c.Files {
		if spec.Positional {
			c.files[spec.Name] = &flagValue{repeats: spec.Many}
			mention(spec.Name, c.files[spec.Name], true, spec.Required)
			command.Long += fmt.Sprintf("\n\n%s: %s. Use - for standard input.", strings.ToUpper(spec.Name), spec.Doc)
		}
	}
	if c.readsProtos {
		command.Flags().StringArrayVarP(&c.importFolders, "proto_path", "I", nil, "look for imports in `DIR`, as protoc does")
	}
	const folderDoc = "write every file into `DIR`"
	switch {
	case c.makesFiles && c.pinotAdmin:
		command.Flags().StringVar(&c.folder, "outputDir", "", folderDoc)
	case c.makesFiles:
		command.Flags().StringVarP(&c.folder, "output", "o", "", folderDoc)
	}
	command.Use = path.Base(c.Name) + required + " [flags]" + arguments
}

func argumentName(name string, repeats, required bool) string {
	if name = strings.ToUpper(name); repeats {
		name += "..."
	}
	if !required {
		return "[" + name + "]"
	}
	return name
}

func (c *invocation) takeArguments(command *cobra.Command, args []string) error {
	for _, value := range c.positional {
		count := min(1, len(args))
		if value.repeats {
			count = len(args)
		}
		value.texts, args = args[:count], args[count:]
	}
	return noArguments(command, args)
}

func (a *app) invoke(call *invocation) {
	request, queryFiles, problems := a.request(call)
	if problems != nil {
		a.fail(problems...)
		return
	}
	var response api.Response
	if call.spark != nil {
		response = a.runOnSpark(*call.spark, request)
	} else {
		progress, stop := a.stderr.Progress()
		request.Host.Reading.Progress = progress
		response = a.dispatch(call.Name, request)
		stop()
	}
	for i, d := range response.Diagnostics {
		response.Diagnostics[i].File = cmp.Or(queryFiles[d.File], d.File)
	}
	saving := call.folder != "" && response.Outcome() == api.Done
	if saving {
		response.Diagnostics.Add(disk.WriteFiles(call.folder, response.Files)...)
	}
	if call.printsAll && !saving && a.format != formatJSON {
		response.Files = joined(response.Files)
	}
	a.respond(&response, saving)
	if saving && a.outcome == api.Done {
		for _, file := range response.Files {
			fmt.Fprintln(a.stderr, "Wrote", terminal.Escape(filepath.Join(call.folder, file.Name)))
		}
	}
}

// joined makes one file of several, each on lines of its own.
func joined(files []api.OutputFile) []api.OutputFile {
	if len(files) < 2 {
		return files
	}
	texts := make([]string, len(files))
	for i, file := range files {
		texts[i] = strings.TrimSuffix(file.Text, "\n")
	}
	return []api.OutputFile{{Text: strings.Join(texts, "\n")}}
}

func (a *app) dispatch(operation string, request *api.Request) api.Response {
	operations := make(api.Operations, len(a.tools))
	for i, tool := range a.tools {
		operations[i] = tool.Operation
	}
	return dispatchAmong(operations, operation, request)
}

func dispatchAmong(operations api.Operations, operation string, request *api.Request) api.Response {
	request.Clock, request.Host.BacktrackingTimeout = time.Now(), backtrackingTimeout
	return operations.Run(operation, request)
}
