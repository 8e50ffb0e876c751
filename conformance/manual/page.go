// Package manual reads the commands that a page of the manual shows, and types them into a shell.
package manual

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Block is a fenced block of commands. docs/contributing.md explains the marks after its language.
type Block struct {
	Script string
	// Fails says that it ends with status 1.
	Fails bool
	// Needs names the engine that it cannot run without.
	Needs string
	// Shown is the block marked "output" that follows it.
	Shown string
}

// Page is what a page of Markdown says that can be typed.
type Page struct {
	Blocks []Block
	Inline []string
}

var (
	shellLanguage = regexp.MustCompile(`^(sh|bash|shell|console)\b`)
	inlineCommand = regexp.MustCompile(`^((bin/)?forebay|make|npm|go) `)
	workflowStep  = regexp.MustCompile(`(?m)^ +- run: (.+)`)
)

// Read finds the commands in Markdown.
func Read(content []byte) (page Page) {
	info := func(node ast.Node) string {
		if block, ok := node.(*ast.FencedCodeBlock); ok && block.Info != nil {
			return string(block.Info.Value(content))
		}
		return ""
	}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(content)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if marks := info(node); entering && shellLanguage.MatchString(marks) {
			block := Block{Script: string(node.Lines().Value(content)), Fails: strings.Contains(marks, " fails")}
			_, block.Needs, _ = strings.Cut(marks, " needs=")
			if next := node.NextSibling(); info(next) == "output" {
				block.Shown = string(next.Lines().Value(content))
			}
			page.Blocks = append(page.Blocks, block)
		}
		if span, ok := node.FirstChild().(*ast.Text); ok && entering && node.Kind() == ast.KindCodeSpan && inlineCommand.Match(span.Value(content)) {
			page.Inline = append(page.Inline, string(span.Value(content)))
		}
		return ast.WalkContinue, nil
	})
	for _, step := range workflowStep.FindAllSubmatch(content, -1) {
		page.Inline = append(page.Inline, string(step[1]))
	}
	return page
}
