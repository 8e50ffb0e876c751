package functions

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/pinot/datatype"
)

// regexBlanks are the characters of Java's \s.
const regexBlanks = " \t\n\v\f\r"

func addStrings(g group) {
	addLetterCase(g)
	addCutting(g)
	addJoining(g)
	g.add("length(text)", "Counts UTF-16 units: an emoji is two.",
		"length('a😀')", "3", expr.Lift1(func(s string) int32 { return int32(java.Length(s)) }))
	g.add("reverse(text)", "Puts the characters in reverse order.", "reverse('abc')", `"cba"`, expr.Lift1(reverseText))
	g.add("chr(codePoint)", "Gives the character with a Unicode code point.", "chr(65)", `"A"`, expr.Try1(character))
	g.add("codepoint(text)", "Gives the code point of the first character.", "codepoint('Ab')", "65", expr.Try1(firstCodePoint))
	g.add("normalize(text, form='NFC')", "Applies a Unicode normal form. Simulated only for text that is plainly in that form already.",
		"normalize('café')", `"café"`, expr.Try2(normalize))
}

func addCutting(g group) {
	g.add("substr(text, begin, end=-1)", "Cuts from begin, which counts from 0, up to end. An end of -1 is the end of the text; other negative positions count from there.",
		"substr('forebay', 1, 4)", `"ore"`, expr.Lift3(func(s string, begin, end int32) string {
			if end == -1 {
				return tail(s, begin)
			}
			return cutText(s, begin, end)
		}))
	g.add("substring(text, begin)", "Cuts from begin, which counts from 1, to the end.",
		"substring('forebay', 5)", `"bay"`, expr.Lift2(func(s string, begin int32) string { return tail(s, begin-1) }))
	g.add("substring(text, begin, length)", "Cuts length characters from begin, which counts from 1.",
		"substring('forebay', 2, 3)", `"ore"`, expr.Lift3(func(s string, begin, length int32) string { return cutText(s, begin-1, begin-1+length) }))
	g.add("left|leftSubStr(text, length)", "Keeps the first characters.",
		"left('forebay', 4)", `"fore"`, expr.Lift2(func(s string, length int32) string { return java.Substring(s, 0, int(length)) }))
	g.add("right|rightSubStr(text, length)", "Keeps the last characters.",
		"right('forebay', 3)", `"bay"`, expr.Lift2(func(s string, length int32) string { return lastUnits(s, int(length)) }))
	g.add("trim(side, characters, text)", "Removes spaces from both ends. trim(LEADING 'xy' FROM text) names the side and the characters.",
		"trim(' a ')", `"a"`, expr.Lift3(trimSide))
	g.add("ltrim(text)", "Removes white space from the start.",
		"ltrim(' a ')", `"a "`, expr.Lift1(func(s string) string { return strings.TrimLeft(s, regexBlanks) }))
	g.add("rtrim(text)", "Removes white space from the end.", "rtrim(' a ')", `" a"`, expr.Lift1(trimEnd))
	g.add("remove(text, part)", "Removes every occurrence of a part.",
		"remove('a-b-c', '-')", `"abc"`, expr.Lift2(func(s, part string) string { return strings.ReplaceAll(s, part, "") }))
}

func addJoining(g group) {
	g.add("concat(a, b, separator='')", "Joins two texts. A third argument goes between them, not after them.",
		"concat('a', 'b', '-')", `"a-b"`, growing(func(grown *growth) expr.Kernel { return expr.Try3(grown.concat) }))
	g.add("concatWS(separator, a, b)", "Joins two texts with a separator.",
		"concatWS('-', 'a', 'b')", `"a-b"`, expr.Lift3(func(separator, a, b string) string { return a + separator + b }))
	g.add("replace(text, part, replacement)", "Replaces every occurrence of a part.",
		"replace('a-b', '-', '+')", `"a+b"`, growing(func(grown *growth) expr.Kernel { return expr.Try3(grown.replace) }))
	g.add("repeat(text, times)", "Repeats a text.", "repeat('ab', 2)", `"abab"`, growing(func(grown *growth) expr.Kernel {
		return expr.Try2(func(s string, times int32) (string, error) { return grown.repeat(s, "", times) })
	}))
	g.add("repeat(text, separator, times)", "Repeats a text with a separator.",
		"repeat('ab', '-', 2)", `"ab-ab"`, growing(func(grown *growth) expr.Kernel { return expr.Try3(grown.repeat) }))
	g.add("lpad(text, length, pad)", "Fills the start up to a length. It never cuts.",
		"lpad('7', 3, '0')", `"007"`, padder(func(s, padding string) string { return padding + s }))
	g.add("rpad(text, length, pad)", "Fills the end up to a length. It never cuts.",
		"rpad('7', 3, '0')", `"700"`, padder(func(s, padding string) string { return s + padding }))
}

// cutText is Commons Lang's substring, in which negative positions count from the end.
func cutText(s string, begin, end int32) string {
	return java.Substring(s, fromEitherEnd(s, begin), fromEitherEnd(s, end))
}

func tail(s string, begin int32) string { return java.Substring(s, fromEitherEnd(s, begin), len(s)) }

func fromEitherEnd(s string, position int32) int {
	if position < 0 {
		return java.Length(s) + int(position)
	}
	return int(position)
}

func lastUnits(s string, count int) string {
	length := java.Length(s)
	return java.Substring(s, length-count, length)
}

func reverseText(s string) string {
	characters := []rune(s)
	slices.Reverse(characters)
	return string(characters)
}

func character(codePoint int32) (string, error) {
	switch {
	case codePoint < 0 || codePoint > unicode.MaxRune:
		return "", fmt.Errorf("%d is not a code point", codePoint)
	case utf16.IsSurrogate(codePoint):
		return "?", nil
	}
	return string(codePoint), nil
}

func firstCodePoint(s string) (int32, error) {
	if s == "" {
		return 0, errors.New("the text is empty")
	}
	first, _ := utf8.DecodeRuneInString(s)
	return first, nil
}

// firstChanged holds, for each normal form, the lowest code point that it can change or combine.
// Unicode's full tables would add 55 kB to the page.
var firstChanged = map[string]rune{"NFC": 0x300, "NFD": 0xC0, "NFKC": 0xA0, "NFKD": 0xA0}

func normalize(s, form string) (string, error) {
	first, known := firstChanged[form]
	if !known {
		return "", fmt.Errorf("%s is not NFC, NFD, NFKC or NFKD", diag.Quote(form))
	}
	if strings.ContainsFunc(s, func(r rune) bool { return r >= first }) {
		return "", datatype.NotSimulated("Forebay does not simulate the %s form of %s", form, diag.Quote(s))
	}
	return s, nil
}

func trimSide(side, characters, s string) string {
	characters, s = spreadPairs(characters), spreadPairs(s)
	if side == "BOTH" || side == "LEADING" {
		s = strings.TrimLeft(s, characters)
	}
	if side == "BOTH" || side == "TRAILING" {
		s = strings.TrimRight(s, characters)
	}
	return gatherPairs(s)
}

// trimEnd removes \s+$, whose $ also matches before a last line break that is not itself in \s.
func trimEnd(s string) string {
	last, size := utf8.DecodeLastRuneInString(s)
	if last == '\u0085' || last == '\u2028' || last == '\u2029' {
		return strings.TrimRight(s[:len(s)-size], regexBlanks) + string(last)
	}
	return strings.TrimRight(s, regexBlanks)
}

// concat counts the shorter text twice, which spares a suffix and stops a text that is joined to itself.
func (g *growth) concat(a, b, separator string) (string, error) {
	if err := g.add(2, min(len(a), len(b))); err != nil {
		return "", err
	}
	return a + separator + b, nil
}

func (g *growth) replace(s, part, replacement string) (string, error) {
	if part == "" {
		return s, nil
	}
	if err := g.add(strings.Count(s, part), len(replacement)-len(part)); err != nil {
		return "", err
	}
	return strings.ReplaceAll(s, part, replacement), nil
}

func (g *growth) repeat(s, separator string, times int32) (string, error) {
	if err := g.add(int(times), len(s)+len(separator)); err != nil || times <= 0 {
		return "", err
	}
	return strings.TrimSuffix(strings.Repeat(s+separator, int(times)), separator), nil
}

func padder(join func(s, padding string) string) expr.Kernel {
	return growing(func(grown *growth) expr.Kernel {
		return expr.Try3(func(s string, length int32, pad string) (string, error) {
			missing := int(length) - java.Length(s)
			if missing <= 0 {
				return s, nil
			}
			if pad == "" {
				pad = " "
			}
			padding, err := grown.repeat(pad, "", int32((missing-1)/java.Length(pad)+1))
			return join(s, java.Substring(padding, 0, missing)), err
		})
	})
}
