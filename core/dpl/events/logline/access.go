package logline

import "strings"

// accessField is a field of an access log. It has the name that Splunk gives it.
type accessField uint8

const (
	sourceType accessField = iota
	clientIP
	ident
	user
	method
	uri
	uriPath
	uriQuery
	version
	status
	size
	referer
	userAgent
	other
)

var accessNames = [...]string{
	sourceType: "sourcetype", clientIP: "clientip", ident: "ident", user: "user",
	method: "method", uri: "uri", uriPath: "uri_path", uriQuery: "uri_query", version: "version",
	status: "status", size: "bytes", referer: "referer", userAgent: "useragent", other: "other",
}

// Want lets Read leave out the fields of an access log that are not wanted. They are most of its work.
func (l *Line) Want(wanted func(name string) bool) {
	l.unwanted = 0
	for field, name := range accessNames {
		if !wanted(name) {
			l.unwanted |= 1 << field
		}
	}
}

func (l *Line) offer(field accessField, text string) {
	if l.unwanted&(1<<field) == 0 {
		l.Fields = append(l.Fields, Field{accessNames[field], text, field != status && field != size && field != other})
	}
}

// readAccess reads `client ident user [time] "request" status bytes`, and perhaps `"referer" "agent"` and more.
func (l *Line) readAccess(text string) bool {
	client, rest := word(text)
	identity, rest := word(rest)
	login, rest := word(rest)
	if rest == "" || rest[0] != '[' {
		return false
	}
	closing := nextOf(rest, 1, ']', ']')
	for closing+1 < len(rest) && rest[closing+1] != ' ' {
		closing = nextOf(rest, closing+1, ']', ']')
	}
	stamp := rest[1:closing]
	request, rest, isQuoted := quoted(rest[min(closing+len("] "), len(rest)):], '"')
	code, rest := word(afterBlank(rest))
	count, rest := word(rest)
	if !isQuoted || !isNumber(code) {
		return false
	}
	if l.Timed = l.stamps.Parse(stamp, &l.Time); !l.Timed {
		return false
	}
	from, rest, combined := quoted(rest, '"')
	if combined {
		l.offer(sourceType, "access_combined")
	} else {
		l.offer(sourceType, "access_common")
	}
	l.offer(clientIP, client)
	l.offer(ident, identity)
	l.offer(user, login)
	l.readRequest(request)
	l.offer(status, code)
	if isNumber(count) {
		l.offer(size, count)
	}
	if combined {
		l.offer(referer, from)
	}
	agent, rest, hasAgent := quoted(afterBlank(rest), '"')
	if hasAgent {
		l.offer(userAgent, agent)
	}
	if rest != "" {
		l.readOther(strings.TrimSpace(rest))
	}
	return true
}

func afterBlank(text string) string {
	if text != "" && text[0] == ' ' {
		return text[1:]
	}
	return text
}

func (l *Line) readOther(text string) {
	if text != "" {
		l.offer(other, text)
		l.Fields = AppendPairs(l.Fields, text)
	}
}

// readRequest gives no fields for what is not a request, such as "-" or the start of a TLS handshake.
func (l *Line) readRequest(request string) {
	const all = 1<<method | 1<<uri | 1<<uriPath | 1<<uriQuery | 1<<version
	if l.unwanted&all == all {
		return
	}
	verb, target := word(request)
	if target == "" || verb == "" || !isUpper(verb[0]) {
		return
	}
	protocol := ""
	if at := strings.LastIndexByte(target, ' '); at >= 0 && len(target)-at >= len(" HTTP/") && target[at:at+len(" HTTP/")] == " HTTP/" {
		target, protocol = target[:at], target[at+1:]
	}
	question := nextOf(target, 0, '?', '?')
	l.offer(method, verb)
	l.offer(uri, target)
	l.offer(uriPath, target[:question])
	if question < len(target) {
		l.offer(uriQuery, target[question+1:])
	}
	if protocol != "" {
		l.offer(version, protocol)
	}
}
