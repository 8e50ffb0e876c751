package ruby

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	newlineToken
	nameToken
	constantToken
	globalToken // $name or @name
	labelToken
	keywordToken
	numberToken
	stringToken
	symbolToken
	wordsToken
	regexpToken
	operatorToken
	// openToken is a literal that the text ends in. Its text is the quote.
	openToken
	// foreignToken is Ruby that is not simulated. Its text names it.
	foreignToken
	// tooDeepToken is a literal whose interpolations pass the limit on nesting. It takes the rest of the text.
	tooDeepToken
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
	spaced     bool
	// modifier marks an if, unless, while, until or rescue that follows a statement.
	modifier bool
	parts    []part
}

// part is a stretch of a literal: text, or the code of an interpolation.
type part struct {
	text string
	code []token
}

func (t *token) is(text string) bool {
	return (t.kind == operatorToken || t.kind == keywordToken) && t.text == text
}

func (t *token) isAny(texts ...string) bool { return slices.ContainsFunc(texts, t.is) }

// endsValue says that an operator, and not an operand, would come next.
func (t *token) endsValue() bool {
	switch t.kind {
	case endToken, newlineToken, labelToken:
		return false
	case operatorToken, keywordToken:
		return t.isAny(")", "]", "}", "end", "nil", "true", "false", "self", "break", "next", "return", "yield", "retry", "redo")
	}
	return true
}

var keywords = strings.Fields(`alias and begin break case class def defined? do else elsif end ensure false for if in
	module next nil not or redo rescue retry return self super then true undef unless until when while yield`)

// Longer operators come before those that they start with.
var operators = strings.Fields(`**= <=> === ... <<= >>= &&= ||= ** == != >= <= && || << >> += -= *= /= %= |= &= ^= =~ !~ .. :: => -> &.`)

type lexer struct {
	text     string
	at       int
	previous token
	depth    int
	// afterHeredoc is where the next line starts, once a heredoc has taken the lines before it.
	afterHeredoc int
	// badEscape is the offset after a \x or \u that lacks its digits, or 0.
	badEscape int
}

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.text) {
		return l.text[l.at+ahead]
	}
	return 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// Every byte outside ASCII is a letter to Ruby, which is why curly quotes make a name.
func isLetter(c byte) bool { return isUpper(c) || isLower(c) || c == '_' || c >= 0x80 }
func isWord(c byte) bool   { return isLetter(c) || isDigit(c) }

func (l *lexer) skipWhile(accept func(byte) bool) {
	for l.at < len(l.text) && accept(l.text[l.at]) {
		l.at++
	}
}

func (l *lexer) next() token {
	before := l.at
	l.skipBlanks()
	t := token{start: l.at, spaced: l.at > before}
	l.scan(&t)
	t.end = l.at
	l.previous = t
	return t
}

func (l *lexer) skipBlanks() {
	for {
		switch c := l.peek(0); {
		case c == '#':
			l.skipWhile(func(c byte) bool { return c != '\n' })
		case c == '\\' && l.peek(1) == '\n':
			l.at += 2
		case c != '\n' && isSpace(c):
			l.at++
		default:
			return
		}
	}
}

func (l *lexer) scan(t *token) {
	c := l.peek(0)
	// After a method's name and a space, a sign that touches what follows starts an argument.
	operand := !l.previous.endsValue() || l.previous.kind == nameToken && t.spaced && !isSpace(l.peek(1)) && l.peek(1) != '='
	switch {
	case l.at >= len(l.text):
	case c == '\n':
		t.kind, l.at = newlineToken, max(l.at+1, l.afterHeredoc)
	case isDigit(c):
		l.number(t)
	case isLetter(c):
		l.word(t)
	case (c == '$' || c == '@') && isWord(l.peek(1)):
		l.at++
		l.skipWhile(isWord)
		t.kind, t.text = globalToken, l.text[t.start:l.at]
	case c == '$' || c == '@' && l.peek(1) == '@':
		l.at = min(l.at+2, len(l.text))
		t.kind, t.text = foreignToken, "the variable "+l.text[t.start:l.at]
	case c == '\'' || c == '"' || c == '`':
		l.quotedString(t, c)
	case c == ':' && l.symbol(t):
	case c == '/' && operand && l.regexp(t):
	case c == '%' && operand && l.percent(t):
	case c == '<' && operand && l.heredoc(t):
	case c == '=' && l.blockComment(t):
	default:
		l.operator(t)
	}
}

func (l *lexer) operator(t *token) {
	t.kind, t.text = operatorToken, l.text[l.at:l.at+1]
	if strings.IndexByte(",()[]{}", l.peek(0)) < 0 {
		for _, operator := range operators {
			if strings.HasPrefix(l.text[l.at:], operator) {
				t.text = operator
				break
			}
		}
	}
	l.at += len(t.text)
}

func (l *lexer) number(t *token) {
	digits := func(c byte) bool { return isDigit(c) || c == '_' }
	if l.peek(0) == '0' && strings.IndexByte("xXbBoO", l.peek(1)) >= 0 {
		l.at += 2
		l.skipWhile(func(c byte) bool { return digits(c) || 'a' <= c|0x20 && c|0x20 <= 'f' })
	} else {
		l.skipWhile(digits)
		if l.peek(0) == '.' && isDigit(l.peek(1)) {
			l.at++
			l.skipWhile(digits)
		}
		if l.peek(0)|0x20 == 'e' && (isDigit(l.peek(1)) || (l.peek(1) == '-' || l.peek(1) == '+') && isDigit(l.peek(2))) {
			l.at += 2
			l.skipWhile(digits)
		}
	}
	t.kind, t.text = numberToken, l.text[t.start:l.at]
	if (l.peek(0) == 'r' || l.peek(0) == 'i') && !isWord(l.peek(1)) {
		l.at++
		t.kind, t.text = foreignToken, "a rational or complex number"
	}
}

func (l *lexer) skipName() {
	l.skipWhile(isWord)
	if (l.peek(0) == '?' || l.peek(0) == '!') && (l.peek(1) != '=' || l.peek(2) == '>') {
		l.at++
	}
}

func (l *lexer) word(t *token) {
	l.skipName()
	t.text = l.text[t.start:l.at]
	isMethod := l.previous.isAny(".", "&.", "def")
	switch {
	case l.peek(0) == ':' && l.peek(1) != ':' && !isMethod && !l.previous.is("?"):
		t.kind = labelToken
		l.at++
	case isUpper(t.text[0]):
		t.kind = constantToken
	case !isMethod && slices.Contains(keywords, t.text):
		t.kind = keywordToken
		t.modifier = l.previous.endsValue() && t.isAny("if", "unless", "while", "until", "rescue")
	default:
		t.kind = nameToken
	}
}

func (l *lexer) symbol(t *token) bool {
	switch c := l.peek(1); {
	case l.previous.endsValue() && !t.spaced:
		return false
	case isLetter(c):
		l.at++
		l.skipName()
	case c == '"' || c == '\'':
		l.at += 2
		l.literal(t, symbolToken, c, c == '"')
		return true
	case strings.IndexByte("+-*/%", c) >= 0 && !l.previous.endsValue(), (c == '+' || c == '*') && l.previous.kind == nameToken:
		l.at += 2
	default:
		return false
	}
	t.kind, t.parts = symbolToken, []part{{text: l.text[t.start+1 : l.at]}}
	return true
}

// blockComment reads =begin … =end, which leaves an empty line.
func (l *lexer) blockComment(t *token) bool {
	if l.at > 0 && l.text[l.at-1] != '\n' || !strings.HasPrefix(l.text[l.at:], "=begin") {
		return false
	}
	length := strings.Index(l.text[l.at:], "\n=end")
	if length < 0 {
		l.leaveOpen(t, "=", "=end")
		return true
	}
	l.at += length + 1
	l.skipWhile(func(c byte) bool { return c != '\n' })
	t.kind = newlineToken
	return true
}
