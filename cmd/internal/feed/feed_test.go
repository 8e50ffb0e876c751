package feed

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// poll gives the new events of each text in turn, one on a line.
func poll(t *testing.T, texts ...string) (polls []string) {
	next := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, <-next) }))
	defer server.Close()
	feed, err := Open(server.URL, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		next <- text
		events, err := feed.Poll(t.Context())
		if err != nil {
			events = []string{err.Error()}
		}
		polls = append(polls, strings.ReplaceAll(strings.Join(events, "\n"), server.URL, "URL"))
	}
	return polls
}

func channel(items string) string {
	return `<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel>` + items + "</channel></rss>"
}

func TestAnEntryHasTheTutorialsShape(t *testing.T) {
	got := poll(t, `<?xml version="1.0" encoding="ISO-8859-1"?>`+channel("<item><title>Caf\xe9 &amp; weir</title><link>L</link>"+`<guid isPermaLink="false">G</guid>
		<description>&lt;p&gt;x</description><pubDate>Tue, 03 Oct 2023 21:31:50 +0300</pubDate><dc:creator>Weir (talk)</dc:creator><comments>C</comments></item>`))[0]
	const want = `{"title":"Café & weir","title_detail":{"type":"text/plain","language":null,"base":"URL","value":"Café & weir"},` +
		`"links":[{"rel":"alternate","type":"text/html","href":"L"}],"link":"L","id":"G","guidislink":false,"summary":"<p>x",` +
		`"summary_detail":{"type":"text/html","language":null,"base":"URL","value":"<p>x"},"published":"Tue, 03 Oct 2023 18:31:50 GMT",` +
		`"published_parsed":[2023,10,3,18,31,50,1,276,0],"authors":[{"name":"Weir (talk)"}],"author":"Weir (talk)",` +
		`"author_detail":{"name":"Weir (talk)"},"comments":"C"}`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsNew(t *testing.T) {
	atom := func(title, day string) string {
		return `<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>1</id><title>` + title + "</title><updated>2024-05-0" + day + "T00:00:00Z</updated></entry></feed>"
	}
	const a, b = "<item><title>a</title><link>same</link></item>", "<item><title>b</title><link>same</link></item>"
	polls := poll(t, "\ufeff"+channel(a), channel(b+a), channel(""), channel(a), atom("first", "1"), atom("first", "1"), atom("edited", "2"), "<html>", channel(a)[:90])
	for i, want := range []string{`["a"]`, `["b"]`, "[]", "[]", `["first"]`, "[]", `["edited"]`} {
		if got := gjson.Get(polls[i], "..#.title").Raw; got != want {
			t.Errorf("poll %d gave %s", i, polls[i])
		}
	}
	if gjson.Get(polls[0], "id").Str == gjson.Get(polls[1], "id").Str || !strings.Contains(polls[7], "feed/not-a-feed") || !strings.Contains(polls[8], "feed/not-a-feed") {
		t.Errorf("got %q", polls)
	}
}

func FuzzFeed(f *testing.F) {
	f.Add(`<rss version="2.0"><channel><item><guid isPermaLink="false">a</guid><author>a@b (C)</author><category domain="d">e</category>` +
		`<pubDate>Wed, 01 May 2024 12:00:00 GMT</pubDate><enclosure url="u" length="1"/><comments>c</comments></item></channel></rss>`)
	f.Add(`<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>a</id><link rel="x" href="h"/><author><name>n</name></author>` +
		`<updated>2024-05-01T12:00:00Z</updated><content type="html">c</content></entry></feed>`)
	f.Add(`{"version":"https://jsonfeed.org/version/1.1","items":[{"id":"a","authors":[{"name":"n"}],"tags":["t"]}]}`)
	f.Fuzz(func(_ *testing.T, text string) { _, _ = parse(text, "URL") })
}
