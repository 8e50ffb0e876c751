package main

import (
	"os"
	"strings"
	"testing"
)

func TestAnEmbedThroughItsLife(t *testing.T) {
	const page = "<forebay-embed operation=\"dpl/run\" blocks=\"events query\">\n\n```\n{\"n\": 41}\n```\n\n```\n| table n\n```\n\n</forebay-embed>\n"
	inFolderWith(t, map[string]string{"docs/deep/a.mdx": page, "docs/node_modules/b.md": "<forebay-embed>", "plain.md": "# None"})
	expectation{"embed docs", 1, "+ │   41 │", "docs/deep/a.mdx:1:1: error: the recorded output is missing or out of date [embed/differs]"}.check(t)
	expectation{"embed --update docs", 0, "1 run: 0 passed, 1 updated", ""}.check(t)
	expectation{"embed docs/deep/a.mdx plain.md", 0, "1 run: 1 passed\n", ""}.check(t)

	recorded, err := os.ReadFile("docs/deep/a.mdx")
	if err != nil {
		t.Fatal(err)
	}
	write(t, "docs/deep/a.mdx", strings.Replace(string(recorded), "41", "42", 1))
	expectation{"embed docs", 1, "  - │   41 │\n  + │   42 │\n", "[embed/differs]"}.check(t)

	expectation{"embed", 2, "", "[usage/missing-file]"}.check(t)
	expectation{"embed plain.md", 1, "", "[embed/none]"}.check(t)
	expectation{"embed absent.md", 1, "failed", "[io/cannot-read]"}.check(t)
}

func TestAnUpdateKeepsTheEncoding(t *testing.T) {
	const page = "# Jää\n\n<forebay-embed operation=\"dpl/run\" blocks=\"query\">\n\n```\n| makeresults | eval n=1 | table n\n```\n\n</forebay-embed>\n"
	inFolderWith(t, map[string]string{"clean.md": page})
	expectRun(t, "embed --update clean.md", 0, "1 updated")
	for _, way := range []string{"BOM", "UTF-16LE", "UTF-16BE", "CRLF"} {
		write(t, "saved.md", savings[way](page))
		expectRun(t, "embed --update saved.md", 0, "1 updated")
		if files := filesBelow("."); files["saved.md"] != savings[way](files["clean.md"]) {
			t.Errorf("%s became %q", way, files["saved.md"])
		}
	}
}
