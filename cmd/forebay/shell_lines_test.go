package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"forebay/cmd/internal/terminal"
)

const repository = "../.."

func commandTree() *cobra.Command {
	silent := terminal.Screen{Writer: io.Discard}
	return (&app{tools: tools(), stdout: silent, stderr: silent}).rootCommand()
}

// commandsBelow lists a command and all that it holds, in the order of the help.
func commandsBelow(command *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{command}
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			all = append(all, commandsBelow(child)...)
		}
	}
	return all
}

// callsIn gives the words of each command in a script, without running any. A variable stands for some text.
func callsIn(script string) (calls [][]string, err error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil, err
	}
	config := &expand.Config{
		Env:      expand.FuncEnviron(strings.ToLower),
		CmdSubst: func(io.Writer, *syntax.CmdSubst) error { return nil },
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			words := make([]string, len(call.Args))
			for i, word := range call.Args {
				var unexpanded error
				words[i], unexpanded = expand.Literal(config, word)
				err = errors.Join(err, unexpanded)
			}
			calls = append(calls, words)
		}
		return true
	})
	return calls, err
}

// checkCall holds a command against the project as it is. In prose, a command may stop short of its arguments.
func checkCall(words []string, inProse bool) error {
	switch program, args := words[0], words[1:]; {
	case program == "forebay" || program == "bin/forebay":
		return checkForebay(args, inProse)
	case program == "make":
		return checkTargets(args)
	case program == "npm" && len(args) > 0:
		return checkNpm(args)
	case program == "go":
		return checkPaths(slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !strings.HasPrefix(arg, "./") }))
	case strings.HasPrefix(program, "conformance/") || strings.HasPrefix(program, "scripts/"):
		return checkPaths(words[:1])
	}
	return nil
}

func checkForebay(args []string, inProse bool) error {
	command, rest, err := commandTree().Find(args)
	if err != nil {
		return err
	}
	if command.Annotations[javaFlags] != "" {
		rest = doubleDashes(command, rest)
	}
	command.InitDefaultHelpFlag()
	if last := len(rest) - 1; inProse && last >= 0 && takesValue(command.Flags().Lookup(strings.TrimLeft(rest[last], "-"))) {
		rest = rest[:last]
	}
	if err := command.ParseFlags(rest); err != nil {
		return err
	}
	switch arguments := command.Flags().Args(); {
	case command.HasSubCommands() && len(arguments) > 0:
		return fmt.Errorf("%s has no command %s", command.CommandPath(), arguments[0])
	case inProse || command.Flags().Changed("help"):
		return nil
	default:
		return errors.Join(command.ValidateArgs(arguments), command.ValidateRequiredFlags())
	}
}

var makeRule = regexp.MustCompile(`(?m)^([a-z][a-z -]*):`)

func checkTargets(args []string) error {
	makefile, err := os.ReadFile(filepath.Join(repository, "Makefile"))
	var targets []string
	for _, rule := range makeRule.FindAllStringSubmatch(string(makefile), -1) {
		targets = append(targets, strings.Fields(rule[1])...)
	}
	for _, arg := range args {
		variable, _, assigns := strings.Cut(arg, "=")
		isRead := strings.Contains(string(makefile), "$("+variable+")") || strings.Contains(string(makefile), "$(value "+variable+")")
		if assigns && !isRead || !assigns && !slices.Contains(targets, arg) {
			err = errors.Join(err, fmt.Errorf("the Makefile has no %s", variable))
		}
	}
	return err
}

func checkNpm(args []string) error {
	if slices.Contains([]string{"ci", "install", "pack"}, args[0]) {
		return nil
	}
	script := args[0]
	if script == "run" && len(args) > 1 {
		script = args[1]
	}
	manifest, err := os.ReadFile(filepath.Join(repository, "package.json"))
	if err == nil && !gjson.GetBytes(manifest, "scripts."+script).Exists() {
		err = fmt.Errorf("package.json has no script %s", script)
	}
	return err
}

func checkPaths(paths []string) (err error) {
	for _, path := range paths {
		_, missing := os.Stat(filepath.Join(repository, strings.TrimSuffix(path, "...")))
		err = errors.Join(err, missing)
	}
	return err
}

func TestWrongLinesAreCaught(t *testing.T) {
	for _, line := range []string{
		"forebay pinot rnu", "forebay infer --kye id a", "forebay dpl parse a b", "echo | forebay serve --listen", `a="$(forebay nothing)"`,
		"forebay pinot AddTable -exce", "make nothing", "make bench NOTHING=1", "npm run nothing", "go test ./nothing/...", "conformance/nothing &",
	} {
		calls, err := callsIn(line)
		if err != nil || !slices.ContainsFunc(calls, func(words []string) bool { return checkCall(words, false) != nil }) {
			t.Errorf("%s passed: %v", line, err)
		}
	}
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, command := range commandsBelow(commandTree()) {
		calls, err := callsIn(examplesOf(command))
		for _, words := range calls {
			err = errors.Join(err, checkCall(words, false))
		}
		if err != nil || !strings.Contains(examplesOf(command), command.CommandPath()) {
			t.Errorf("%s needs examples of itself that parse: %v\n%s", command.CommandPath(), err, examplesOf(command))
		}
	}
}
