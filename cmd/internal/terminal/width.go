package terminal

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"forebay/core/swar"
)

// widthOf counts the terminal cells that escaped text fills.
func widthOf(text string) int {
	width, _ := inspect(text)
	return width
}

// inspect says whether text is safe to print unescaped and, if so, how many terminal cells it fills.
func inspect(text string) (width int, isSafe bool) {
	at := 0
	for ; at+8 <= len(text); at += 8 {
		if word := swar.Word(text, at); (word|(word-' '*swar.EveryByte)|(word+swar.EveryByte))&swar.HighBits != 0 {
			break
		}
	}
	for width = at; at < len(text); {
		if text[at] >= ' ' && text[at] <= '~' {
			width, at = width+1, at+1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		cells := int(knownWidths[r].Load()) - 1
		if cells < 0 {
			cells = widthAlone(r)
			knownWidths[r].Store(int32(cells + 1))
		}
		if cells == leadsCluster {
			var cluster string
			cluster, _, cells, _ = uniseg.FirstGraphemeClusterInString(text[at:], -1)
			if size = len(cluster); !utf8.ValidString(cluster) {
				return 0, false
			}
		} else if cells == control || size == 1 {
			return 0, false
		}
		width, at = width+cells, at+size
	}
	return width, true
}

// These stand for the width of a character that has none of its own.
const (
	control = 8 + iota
	// leadsCluster is a character such as an emoji, which decides the width of those that are drawn as one with it.
	// The width of any other cluster is the sum of its characters'.
	leadsCluster
)

// knownWidths remembers widthAlone, plus 1, since the rules for clusters cost more than all else in a table.
var knownWidths [utf8.MaxRune + 1]atomic.Int32

func widthAlone(r rune) int {
	const spacingMark = "\u093e"
	alone := string(r)
	switch width := uniseg.StringWidth(alone); {
	case isControl(r):
		return control
	case uniseg.StringWidth(alone+spacingMark) == width || uniseg.GraphemeClusterCount(alone+"a") == 1:
		return leadsCluster
	default:
		return width
	}
}
