package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"forebay/cmd/internal/disk"
	"forebay/cmd/internal/embeds"
	"forebay/core/api"
	"forebay/core/catalog"
	"forebay/core/diag"
	"forebay/core/records"
)

var markdownExtensions = []string{".md", ".mdx", ".markdown"}

func (a *app) embedCommand() *cobra.Command {
	var update bool
	command := &cobra.Command{
		Use: "embed [flags] PATH...", Short: "Check or record the outputs of embeds in Markdown files", DisableFlagsInUseLine: true,
		Long:    "Run every <forebay-embed> in the Markdown files at or under each PATH, and show the lines that differ from its recorded output.",
		Example: indent([]string{"forebay embed --update docs", "forebay embed docs README.md"}),
		Run: func(_ *cobra.Command, roots []string) {
			paths, problems := findMarkdown(roots)
			var results []result
			for _, path := range paths {
				results = append(results, checkEmbeds(path, update)...)
			}
			if problems == nil && results == nil {
				problems.Add(diag.Errorf("embed/none", "there is no <forebay-embed> in these files").
					WithFix("Name Markdown files that have one at the start of a line, or their folder."))
			}
			if results != nil {
				a.reportResults(results)
			}
			if problems != nil {
				a.fail(problems...)
			}
		},
	}
	command.Flags().BoolVar(&update, "update", false, "write the outputs into the files")
	return command
}

func findMarkdown(roots []string) (paths []string, problems diag.List) {
	if len(roots) == 0 {
		problems.Add(diag.Errorf("usage/missing-file", "a Markdown file or a folder is required").WithFix("Name one, or . for this folder."))
	}
	for _, root := range roots {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			paths = append(paths, root)
			continue
		}
		found, unreadable := disk.Find(root, func(name string) bool {
			return slices.Contains(markdownExtensions, strings.ToLower(filepath.Ext(name)))
		})
		paths, problems = append(paths, found...), append(problems, unreadable...)
	}
	return paths, problems
}

func checkEmbeds(path string, update bool) []result {
	var found []*embeds.Embed
	source, problems := readSource(disk.File(path))
	if problems == nil {
		found, problems = embeds.Find(source)
	}
	if problems != nil {
		return []result{{folder: path, problems: problems}}
	}
	results, recordings := make([]result, len(found)), make([]embeds.Recording, len(found))
	for i, embed := range found {
		recording, problems := embed.Record(catalog.Operations(), api.Host{BacktrackingTimeout: backtrackingTimeout}, time.Now())
		recordings[i], results[i] = recording, result{folder: path, number: i + 1, operation: recording.Operation, problems: problems}
		if recording.Current() {
			continue
		}
		if results[i].differences, results[i].updated = recording.Differences(), update; !update {
			results[i].problems.Add(embed.Place(diag.Errorf("embed/differs", "the recorded output is missing or out of date").
				WithFix("Run forebay embed --update, and read the output before you commit it.")))
		}
	}
	if text := embeds.Rewrite(source, recordings); update && text != source.Text {
		if problems := replaceFile(path, text); problems != nil {
			return []result{{folder: path, problems: problems}}
		}
	}
	return results
}

// replaceFile writes through a symbolic link, as docs folders often have one to a README. It keeps the encoding.
func replaceFile(path, text string) diag.List {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return disk.Unwritable(diag.Quote(path), err)
	}
	old, err := os.ReadFile(target)
	if err == nil {
		text, err = encodingOf(string(old)).NewEncoder().String(text)
	}
	if err != nil {
		return disk.Unwritable(diag.Quote(path), err)
	}
	return disk.WriteFiles(filepath.Dir(target), []api.OutputFile{{Name: filepath.Base(target), Text: text}})
}

// encodingOf follows the byte-order mark, as reading did.
func encodingOf(content string) encoding.Encoding {
	switch {
	case strings.HasPrefix(content, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(content, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case strings.HasPrefix(content, records.ByteOrderMark):
		return unicode.UTF8BOM
	}
	return encoding.Nop
}
