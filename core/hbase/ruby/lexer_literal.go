package ruby

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"forebay/core/limits"
)

func (l *lexer) quotedString(t *token, quote byte) {
	l.at++
	l.literal(t, stringToken, quote, quote != '\'')
	switch {
	case t.kind != stringToken:
	case quote == '`':
		t.kind, t.text = foreignToken, "running a program"
	case l.peek(0) == ':' && l.peek(1) == ' ' && l.previous.isAny("{", ",", "(") && len(t.parts) == 1:
		l.at++
		t.kind, t.text = labelToken, t.parts[0].text
	}
}

// literal reads up to the delimiter that closes opener.
func (l *lexer) literal(t *token, kind tokenKind, opener byte, interpolates bool) {
	closer := opener
	if at := strings.IndexByte("([{<", opener); at >= 0 {
		closer = ")]}>"[at]
	}
	var text []byte
	for nested := 0; l.at < len(l.text); {
		c := l.text[l.at]
		l.at++
		switch {
		case c == closer && nested == 0:
			t.kind, t.parts = kind, append(t.parts, part{text: string(text)})
			return
		case c == '\\' && l.at < len(l.text):
			text = l.escape(text, kind, closer, interpolates)
		case c == '#' && interpolates && l.startsInterpolation():
			code := l.interpolation()
			if code == nil {
				t.kind, l.at = tooDeepToken, len(l.text)
				return
			}
			t.parts, text = append(t.parts, part{text: string(text)}, part{code: code}), nil
		default:
			switch c {
			case closer:
				nested--
			case opener:
				nested++
			}
			text = append(text, c)
		}
	}
	l.leaveOpen(t, string(closer), string(closer))
}

// leaveOpen ends the text inside a literal, which the prompt shows as quote and only awaited can close.
func (l *lexer) leaveOpen(t *token, quote, awaited string) {
	t.kind, t.text, t.parts, l.at = openToken, quote, []part{{text: awaited}}, len(l.text)
}

func (l *lexer) startsInterpolation() bool {
	return l.peek(0) == '{' || (l.peek(0) == '@' || l.peek(0) == '$') && isLetter(l.peek(1))
}

// interpolation gives nil for code that nests too deeply.
func (l *lexer) interpolation() []token {
	inner := lexer{text: l.text, at: l.at, depth: l.depth + 1}
	defer func() { l.at = inner.at }()
	if l.peek(0) != '{' {
		return []token{inner.next(), {}}
	}
	inner.at++
	if inner.depth > limits.Nesting {
		return nil
	}
	var code []token
	for nested := 0; ; {
		t := inner.next()
		switch {
		case t.kind == tooDeepToken:
			return nil
		case t.kind == endToken, t.is("}") && nested == 0:
			return append(code, token{start: t.start, end: t.end})
		case t.is("{"):
			nested++
		case t.is("}"):
			nested--
		}
		code = append(code, t)
	}
}

const escapeLetters, escapedBytes = "ntrfvbae", "\n\t\r\f\v\b\a\x1b"

func (l *lexer) escape(text []byte, kind tokenKind, closer byte, interpolates bool) []byte {
	c := l.text[l.at]
	l.at++
	letter := strings.IndexByte(escapeLetters, c)
	switch {
	case c == closer && kind != regexpToken:
		return append(text, c)
	case kind == regexpToken, !interpolates && c != '\\':
		return append(text, '\\', c)
	case letter >= 0:
		return append(text, escapedBytes[letter])
	case c == 's':
		return append(text, ' ')
	case c == '\n':
		return text
	case '0' <= c && c <= '7':
		l.at--
		return append(text, byte(l.digits(8, 3)))
	case c == 'x':
		return append(text, byte(l.digits(16, 2)))
	case c == 'u' && l.peek(0) == '{':
		for l.peek(0) == '{' || l.peek(0) == ' ' {
			l.at++
			text = utf8.AppendRune(text, l.digits(16, 6))
		}
		l.at = min(l.at+1, len(l.text))
		return text
	case c == 'u':
		return utf8.AppendRune(text, l.digits(16, 4))
	}
	return append(text, c)
}

// digits reads the number of an escape, and notes one that has none.
func (l *lexer) digits(base, most int) (n rune) {
	start := l.at
	for ; l.at-start < most; l.at++ {
		digit, err := strconv.ParseUint(string(rune(l.peek(0))), base, 8)
		if err != nil {
			break
		}
		n = n*rune(base) + rune(digit)
	}
	if l.at == start || most == 4 && l.at-start < most {
		l.badEscape = max(l.badEscape, start)
	}
	return n
}

func (l *lexer) regexp(t *token) bool {
	if line, _, _ := strings.Cut(l.text[l.at+1:], "\n"); l.previous.kind == nameToken && !strings.Contains(line, "/") {
		return false
	}
	l.at++
	l.regexpBody(t, '/')
	return true
}

func (l *lexer) regexpBody(t *token, opener byte) {
	if l.literal(t, regexpToken, opener, true); t.kind == regexpToken {
		start := l.at
		l.skipWhile(isLower)
		t.text = l.text[start:l.at]
	}
}

func (l *lexer) percent(t *token) bool {
	letter, opener, length := l.peek(1), l.peek(2), 3
	if !isWord(letter) && !l.previous.endsValue() {
		letter, opener, length = 'Q', letter, 2
	}
	if strings.IndexByte("wWiqQrx", letter) < 0 || strings.IndexByte(`([{<|!/"'`, opener) < 0 {
		return false
	}
	l.at += length
	switch letter {
	case 'r':
		l.regexpBody(t, opener)
	case 'q', 'Q':
		l.literal(t, stringToken, opener, letter == 'Q')
	default:
		l.literal(t, wordsToken, opener, false)
		if t.kind == wordsToken && letter != 'w' {
			t.kind, t.text = foreignToken, "the literal %"+string(letter)
		}
	}
	return true
}

// heredoc reads the lines of a here document, so that none of them is taken for a command.
func (l *lexer) heredoc(t *token) bool {
	rest, isShift := strings.CutPrefix(l.text[l.at:], "<<")
	rest = strings.TrimLeft(rest, `~-'"`)
	if !isShift || rest == "" || !isUpper(rest[0]) {
		return false
	}
	l.at = len(l.text) - len(rest)
	l.skipWhile(isWord)
	name := rest[:l.at-(len(l.text)-len(rest))]
	l.skipWhile(func(c byte) bool { return c == '\'' || c == '"' })
	end := l.at
	for line := range strings.Lines(l.text[l.at:]) {
		if end += len(line); strings.TrimSpace(line) == name {
			t.kind, t.text, l.afterHeredoc = foreignToken, "a here document", end
			return true
		}
	}
	l.leaveOpen(t, `"`, name)
	return true
}
