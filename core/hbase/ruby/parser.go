package ruby

import (
	"fmt"
	"strings"

	"forebay/core/diag"
	"forebay/core/limits"
)

type parser struct {
	in   *Interpreter
	text string
	// offset and line say where text starts in all that the host has read.
	offset, line int
	tokens       []token
	at           int
	scope        *scope
	depth        int
	// noDo is set where a do belongs to an enclosing loop or command.
	noDo bool
	// operand is where a value starts that cannot be a call without parentheses, such as a second argument.
	operand *token
}

func (p *parser) parse() node {
	l := lexer{text: p.text}
	for len(p.tokens) == 0 || l.previous.kind != endToken {
		p.tokens = append(p.tokens, l.next())
	}
	if at := l.badEscape; at > 0 {
		message := "invalid hex escape"
		if p.text[at-1] != 'x' {
			message = "invalid Unicode escape"
		}
		p.fail(&token{start: at, end: at + 1}, message)
	}
	return p.program()
}

func (p *parser) program() node {
	body := p.statements()
	if t := p.peek(); t.is("}") {
		p.fail(t, "syntax error, unexpected tSTRING_DEND")
	} else if t.kind != endToken {
		p.unexpected()
	}
	return body
}

func (p *parser) peek() *token { return &p.tokens[p.at] }

func (p *parser) ahead(n int) *token { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) next() *token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().is(text)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected()
	}
}

func (p *parser) skipNewlines() {
	for p.peek().kind == newlineToken {
		p.at++
	}
}

func (p *parser) skipTerminators() (skipped bool) {
	for p.peek().kind == newlineToken || p.peek().is(";") {
		p.at, skipped = p.at+1, true
	}
	return skipped
}

// span reaches from a token to the last one read.
func (p *parser) span(from *token) diag.Span {
	return diag.Span{Start: p.offset + from.start, End: p.offset + max(from.end, p.tokens[max(p.at-1, 0)].end)}
}

// nest counts a level of recursion, and gives what undoes that.
func (p *parser) nest() func() {
	if p.depth++; p.depth > limits.Nesting {
		p.tooDeep()
	}
	noDo := p.noDo
	return func() { p.depth, p.noDo = p.depth-1, noDo }
}

func (p *parser) tooDeep() {
	message := fmt.Sprintf("the statement nests more than %d levels deep", limits.Nesting)
	panic(&Error{Kind: OverBudget, Message: message, Span: p.span(p.peek())})
}

func (p *parser) refuse(t *token, what string) {
	panic(&Error{Kind: Unsimulated, Message: what + " is not simulated", Span: p.span(t)})
}

func (p *parser) unexpected() {
	t := *p.peek()
	switch t.kind {
	case foreignToken:
		p.refuse(&t, t.text)
	case tooDeepToken:
		p.tooDeep()
	case openToken:
		message := fmt.Sprintf("(hbase):%d: unterminated string meets end of file", p.lineOf(t.start))
		panic(&Error{Class: "SyntaxError", Message: message, Span: diag.Span{Start: p.offset + t.start, End: p.offset + t.start + 1}})
	case newlineToken:
		if p.ahead(1).kind == endToken {
			t.kind = endToken
		}
	case labelToken:
		if p.at > 0 && p.tokens[p.at-1].kind == stringToken { // a label cannot follow a value
			t.kind, t.end = nameToken, t.end-1
		}
	case stringToken, symbolToken, regexpToken:
		t.end = t.start + 1
	}
	p.fail(&t, "syntax error, unexpected "+t.grammarName())
}

func (p *parser) lineOf(offset int) int { return p.line + strings.Count(p.text[:offset], "\n") }

// fail words a syntax error as JRuby does: the message, the line, and a mark under the token.
func (p *parser) fail(t *token, message string) {
	start := min(t.start, max(len(p.text)-1, 0))
	lineStart := strings.LastIndexByte(p.text[:start], '\n') + 1
	line, _, _ := strings.Cut(p.text[lineStart:], "\n")
	message = fmt.Sprintf("(hbase):%d: %s", p.lineOf(start), message)
	panic(&Error{
		Class: "SyntaxError", Message: message + marked(line, start-lineStart, t.end-t.start),
		Span: diag.Span{Start: p.offset + start, End: p.offset + max(t.end, start+1)},
	})
}

// marked cuts a long line around the token. JRuby's mark then misses the token, and so does this one.
func marked(line string, column, length int) string {
	const shortest, margin = 5, 30
	if len(line) < shortest {
		return ""
	}
	end := min(column+length, len(line))
	if len(line) > end+margin {
		line = line[:end+margin] + "..."
	}
	if end > margin {
		line, column = "..."+line[end-margin:], max(column-4, 0)
	}
	return "\n" + line + "\n" + strings.Repeat(" ", column) + "^" + strings.Repeat("~", max(length-1, 0))
}

var grammarNames = map[tokenKind]string{
	endToken: "end-of-file", newlineToken: `'\n'`, nameToken: "tIDENTIFIER", constantToken: "tCONSTANT", globalToken: "tGVAR",
	labelToken: "tLABEL", numberToken: "tINTEGER", stringToken: "tSTRING_BEG", symbolToken: "tSYMBEG",
	wordsToken: "tQWORDS_BEG", regexpToken: "tREGEXP_BEG",
}

func (t *token) grammarName() string {
	switch {
	case t.kind == numberToken && strings.Contains(t.text, "."):
		return "tFLOAT"
	case t.kind == keywordToken:
		return t.text
	case t.kind != operatorToken:
		return grammarNames[t.kind]
	case len(t.text) == 1:
		return "'" + t.text + "'"
	}
	return t.text
}

func (p *parser) atBodyEnd() bool {
	t := p.peek()
	return t.kind == endToken || t.isAny("end", "else", "elsif", "when", "rescue", "ensure", "}", ")")
}

func (p *parser) statements() node {
	noDo := p.noDo
	p.noDo = false
	var list sequenceNode
	for p.skipTerminators(); !p.atBodyEnd(); {
		if list = append(list, p.statement()); !p.skipTerminators() {
			break
		}
	}
	if p.noDo = noDo; len(list) == 1 {
		return list[0]
	}
	return list
}

func (p *parser) statement() node {
	var statement node
	if p.atTargets() {
		targets := p.targets()
		p.expect("=")
		statement = &assignNode{targets, p.valueList()}
	} else {
		statement = p.condition()
	}
	if assignment, isAssignment := statement.(*assignNode); isAssignment && p.accept(",") {
		assignment.value = append(arrayNode{assignment.value}, p.values()...)
	}
	for p.peek().modifier {
		keyword := p.next().text
		p.skipNewlines()
		switch operand := p.condition(); keyword {
		case "if", "unless":
			statement = &ifNode{condition: negatedIf(keyword == "unless", operand), then: statement}
		case "rescue":
			statement = &beginNode{body: statement, clauses: []clause{{body: operand}}}
		default:
			_, isBlock := statement.(*beginNode)
			statement = &whileNode{negatedIf(keyword == "until", operand), statement, isBlock}
		}
	}
	return statement
}

func negatedIf(negated bool, condition node) node {
	if negated {
		return notNode{condition}
	}
	return condition
}

// atTargets looks ahead for names, commas and then an equals sign.
func (p *parser) atTargets() bool {
	for n := 0; ; n += 2 {
		if p.ahead(n).is("*") {
			n++
		}
		if kind := p.ahead(n).kind; kind != nameToken && kind != globalToken {
			return false
		}
		if !p.ahead(n + 1).is(",") {
			return n > 0 && p.ahead(n+1).is("=")
		}
	}
}

func (p *parser) targets() targetsNode {
	var targets targetsNode
	for ok := true; ok; ok = p.accept(",") {
		rest := p.accept("*")
		target := p.variable()
		if rest {
			target = splatNode{target}
		}
		targets = append(targets, target)
	}
	return targets
}

// variable reads a name that is about to be assigned.
func (p *parser) variable() node {
	switch p.peek().kind {
	case globalToken:
		return globalNode(p.next().text)
	case nameToken:
	default:
		p.unexpected()
	}
	return p.assignable(p.next().text)
}

func (p *parser) assignable(name string) localNode {
	if local, found := p.scope.find(name); found {
		return local
	}
	return p.scope.declare(name)
}

func (p *parser) values() (values []node) {
	for ok := true; ok; ok = p.accept(",") {
		if p.skipNewlines(); p.accept("*") {
			values = append(values, splatNode{p.ternary()})
		} else {
			values = append(values, p.expression())
		}
	}
	return values
}

// valueList makes an array of several values.
func (p *parser) valueList() node {
	values := p.values()
	if _, isSplat := values[0].(splatNode); len(values) == 1 && !isSplat {
		return values[0]
	}
	return arrayNode(values)
}

func (p *parser) condition() node {
	left := p.negation()
	for p.peek().isAny("and", "or") {
		stopsAt := p.next().text == "or"
		p.skipNewlines()
		left = &logicNode{left, p.negation(), stopsAt}
	}
	return left
}

func (p *parser) negation() node {
	negated := false
	for p.accept("not") {
		negated = !negated
	}
	return negatedIf(negated, p.expression())
}
