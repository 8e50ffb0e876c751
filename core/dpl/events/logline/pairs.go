package logline

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"
)

// AppendPairs appends the key=value pairs of a text. A key starts a word. A value is quoted, or ends at a blank,
// at the bracket that closes one before its key, or at a comma, semicolon or bar that ends the word or precedes a key.
func AppendPairs(fields []Field, text string) []Field {
	for {
		equals := strings.IndexByte(text, '=')
		if equals < 0 {
			return fields
		}
		before, rest := text[:equals], text[equals+1:]
		start := len(before)
		for start > 0 && isNameByte(before[start-1]) {
			start--
		}
		name := before[start:]
		if !startsName(name) || (start > 0 && strings.IndexByte(" \t,;|([{\"", before[start-1]) < 0) || strings.HasPrefix(rest, "=") {
			text = rest
			continue
		}
		value, after, isQuoted := quoted(rest, '"')
		if !isQuoted {
			value, after, isQuoted = quoted(rest, '\'')
		}
		if !isQuoted {
			value = rest[:bareValueEnd(rest)]
			after = rest[len(value):]
		}
		if isQuoted || value != "" {
			fields = append(fields, Field{Name: name, Text: value})
		}
		text = after
	}
}

func bareValueEnd(text string) int {
	depth := 0
	for at := range len(text) {
		switch text[at] {
		case ' ', '\t', '\n', '\r', '"':
			return at
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth < 0 {
				return at
			}
		case ',', ';', '|':
			if rest := text[at+1:]; depth == 0 && (rest == "" || rest[0] == ' ' || startsWithKey(rest)) {
				return at
			}
		}
	}
	return len(text)
}

func startsWithKey(text string) bool {
	end := 0
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	return startsName(text[:end]) && strings.HasPrefix(text[end:], "=")
}

func startsName(name string) bool {
	return name != "" && !isDigit(name[0]) && name[0] != '.' && name[0] != '-'
}

func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '-' || c == '@' || c >= 0x80
}

// AppendDelimited appends the pairs of a text that has any character of between after each pair, and any of within
// after each key. They default to white space with commas, and the equals sign. Double quotes protect both.
func AppendDelimited(fields []Field, text, between, within string) []Field {
	between, within = cmp.Or(between, " \t\r\n,"), cmp.Or(within, "=")
	// marks has a bit for each first byte of a character that may matter, so that most are passed over at once.
	marks := [4]uint64{1 << '"', 0, math.MaxUint64, math.MaxUint64}
	for _, set := range [...]string{between, within} {
		for i := range len(set) {
			marks[set[i]/64] |= 1 << (set[i] % 64)
		}
	}
	inQuotes, start, name, named := false, 0, "", false
	end := func(at int) {
		if value := trimmed(text[start:at]); named && value != "" {
			fields = append(fields, Field{Name: name, Text: value})
		}
	}
	for at := range text {
		if marks[text[at]/64]&(1<<(text[at]%64)) == 0 {
			continue
		}
		switch c, size := utf8.DecodeRuneInString(text[at:]); {
		case c == '"' && !strings.ContainsRune(between, c) && !strings.ContainsRune(within, c):
			inQuotes = !inQuotes
		case inQuotes:
		case !named && strings.ContainsRune(within, c):
			name, named, start = trimmed(text[start:at]), true, at+size
		case strings.ContainsRune(between, c):
			end(at)
			named, start = false, at+size
		}
	}
	end(len(text))
	return fields
}

func trimmed(text string) string {
	return strings.TrimFunc(text, func(c rune) bool { return c == ' ' || c == '"' })
}
