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
		equals := nextOf(text, 0, '=', '=')
		if equals == len(text) {
			return fields
		}
		before, rest := text[:equals], text[equals+1:]
		start := nameStart(before)
		name := before[start:]
		if !startsName(name) || (start > 0 && roles[before[start-1]]&precedesKey == 0) || (rest != "" && rest[0] == '=') {
			text = rest
			continue
		}
		value, after, isQuoted := "", "", false
		if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
			value, after, isQuoted = quoted(rest, rest[0])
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

// The roles that a byte can have around a pair.
const (
	inName = 1 << iota
	precedesKey
	mayEndValue
)

var roles = func() (roles [256]uint8) {
	for i := range roles {
		c := byte(i)
		if isLetter(c) || isDigit(c) || strings.IndexByte("_.-@", c) >= 0 || c >= utf8.RuneSelf {
			roles[c] |= inName
		}
		if strings.IndexByte(" \t,;|([{\"", c) >= 0 {
			roles[c] |= precedesKey
		}
		if strings.IndexByte(" \t\n\r\"()[]{},;|", c) >= 0 {
			roles[c] |= mayEndValue
		}
	}
	return roles
}()

// nameStart finds the name that a text ends with.
func nameStart(text string) int {
	start := len(text)
	for start > 0 && isNameByte(text[start-1]) {
		start--
	}
	return start
}

func bareValueEnd(text string) int {
	depth := 0
	for at := range len(text) {
		if roles[text[at]]&mayEndValue == 0 {
			continue
		}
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

func isNameByte(c byte) bool { return roles[c]&inName != 0 }

// AppendDelimited appends the pairs of a text that has any character of between after each pair, and any of within
// after each key. They default to white space with commas, and the equals sign. Double quotes protect both.
func AppendDelimited(fields []Field, text, between, within string) []Field {
	between, within = cmp.Or(between, " \t\r\n,"), cmp.Or(within, "=")
	inQuotes, start, name, named := false, 0, "", false
	end := func(at int) {
		if value := trimmed(text[start:at]); named && value != "" {
			fields = append(fields, Field{Name: name, Text: value})
		}
	}
	marks := marksOf(between, within)
	for at := marks.next(text, 0); at < len(text); {
		c, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case c == '"' && !strings.ContainsRune(between, c) && !strings.ContainsRune(within, c):
			inQuotes = !inQuotes
		case inQuotes:
		case !named && strings.ContainsRune(within, c):
			name, named, start = trimmed(text[start:at]), true, at+size
		case strings.ContainsRune(between, c):
			end(at)
			named, start = false, at+size
		}
		at = marks.next(text, at+size)
	}
	end(len(text))
	return fields
}

// byteSet has a bit for each byte.
type byteSet [4]uint64

// marksOf gives the first bytes of the characters that may matter, so that most are passed over at once.
func marksOf(sets ...string) byteSet {
	marks := byteSet{1 << '"', 0, math.MaxUint64, math.MaxUint64}
	for _, set := range sets {
		for i := range len(set) {
			marks[set[i]/64] |= 1 << (set[i] % 64)
		}
	}
	return marks
}

func (s *byteSet) next(text string, at int) int {
	for at < len(text) && s[text[at]/64]&(1<<(text[at]%64)) == 0 {
		at++
	}
	return at
}

func trimmed(text string) string {
	return strings.TrimFunc(text, func(c rune) bool { return c == ' ' || c == '"' })
}
