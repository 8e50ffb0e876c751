package configs

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"forebay/core/diag"
	"forebay/core/jsondoc"
	"forebay/core/secret"
)

func parse(text string) *jsondoc.Node {
	root, _ := jsondoc.Parse(diag.NewSource("config", text))
	return root
}

func TestDiff(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":1,"b":{"c":null}}`, `{"b":{"d":null}, "a":1}`, "[]"},
		{`{"l":[{"name":"x"},{"name":"y"}]}`, `{"l":[{"name":"y"},{"name":"x"}]}`, "[~ l[]: x, y -> y, x]"},
		{`{"l":[{"name":"x","n":1}],"m":[1]}`, `{"l":[{"name":"w"},{"name":"x"}],"m":[1, 2],"o":{}}`, `[+ l[w].name: "w" ~ m: [1] -> [1,2] + o: {} - l[x].n: 1]`},
		{`{"u":"jdbc:x://a:old@h"}`, `{"u":"new"}`, "[~ u: ***** -> *****]"},
	} {
		if got := fmt.Sprint(Diff(Flatten(parse(c[0])), Flatten(parse(c[1])), new(secret.Set))); got != c[2] {
			t.Errorf("%s to %s gave %s", c[0], c[1], got)
		}
	}
}

const withSecrets = `{"sasl.jaas.config":"x.PlainLoginModule required password=\"hunter1\";","a":{"ssl.key.password":"hunter2"},"b":{"ssl.key.password":"hunter3"},` +
	`"url":"https://me:hunter4@h/","uri":"https://h/?sig=hunter5","basic.auth.user.info":"me:hunter6","input.fs.prop.secretKey":"hunter7",` +
	`"partialUpsertStrategies":{"token":"IGNORE"},"own":"${HOME}","other":"${HOME:x}","script":"${a} $${B} ${C}","token":"${T}"}`

func TestConcealing(t *testing.T) {
	concealer := Concealer{Prefix: "p"}
	concealed := concealer.Conceal(parse(withSecrets))
	if strings.Contains(concealed, "hunter") || len(concealer.Variables) != 7 || !strings.Contains(concealed, "IGNORE") {
		t.Errorf("got %s", concealed)
	}
	var secrets secret.Set
	FindSecrets(parse(withSecrets), &secrets)
	if got := secrets.Hide("hunter1 hunter2 hunter4 hunter5"); strings.Contains(got, "hunter") {
		t.Errorf("got %s", got)
	}
}

// Whatever is pulled deploys as it was, once the variables are set.
func FuzzExpandUndoesConceal(f *testing.F) {
	f.Add(withSecrets)
	f.Add(`{"a":"$${x}","b":"$$${X}","data":"${X}","password":"${X}y"}`)
	f.Fuzz(func(t *testing.T, text string) {
		root := parse(text)
		if root == nil || strings.Contains(text, "*") || !utf8.ValidString(text) { // a controller sends only UTF-8
			return
		}
		concealer := Concealer{Prefix: "p"}
		concealed := concealer.Conceal(root)
		expanded, problems := Expand(diag.NewSource("config", concealed), func(name string) string {
			for value, placeholder := range concealer.byValue {
				if placeholder == "${"+name+"}" {
					return value
				}
			}
			return ""
		}, new(secret.Set))
		if problems != nil || Diff(Flatten(root), Flatten(expanded), new(secret.Set)) != nil {
			t.Errorf("%s became %s: %v", text, concealed, problems)
		}
	})
}
