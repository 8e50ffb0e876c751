package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/twmb/franz-go/pkg/kfake"

	"forebay/conformance/manual"
)

const (
	documentedServer = "http://127.0.0.1:8080"
	documentedFeed   = "https://en.wikipedia.org/w/api.php?action=feedrecentchanges"
	feedEntry        = "change-1"
)

// likeAReader agrees where a command would ask, and ends a feed after one poll, as Ctrl-C would.
const likeAReader = `
forebay() {
  case "$*" in
    "pinot drop "*) command forebay "$@" --yes ;;
    *--feed*) command forebay "$@" --polls 1 ;;
    *) command forebay "$@" ;;
  esac
}
curl() { command curl --silent --show-error --fail "$@"; }
`

// shellWithStandIns gives a shell in which each server that a text may reach is one of the test's own.
func shellWithStandIns(t *testing.T, text, setup string) manual.Shell {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(webServers())
	t.Cleanup(web.Close)
	shell := manual.Shell{
		Repository: repository, Program: self, Setup: likeAReader + setup,
		Environment: []string{asProgram + "=1", "FOREBAY_PINOT_CONTROLLER=" + web.URL, "FOREBAY_DRUID_URL=" + web.URL},
		StandIns: []string{
			documentedFeed, web.URL + "/feed", "--feed URL", "--feed " + web.URL + "/feed",
			"https://pinot.example.com", web.URL, "localhost:8099", web.URL, "https://druid.example.com", web.URL, "/data/web.jsonl", "events.jsonl",
		},
	}
	if strings.Contains(text, "forebay kafka") {
		shell.Environment = append(shell.Environment, "FOREBAY_KAFKA_BROKERS="+emptyKafka(t))
	}
	if strings.Contains(text, "curl") {
		shell.StandIns = append(shell.StandIns, documentedServer, startEndpoint(t))
	}
	return shell
}

// webServers is a feed, a Druid whose tasks succeed, and a Pinot that keeps configs and has one answer to all queries.
func webServers() http.Handler {
	routes := http.NewServeMux()
	for route, answer := range map[string]string{
		"GET /feed": `<rss version="2.0"><channel><item><guid>` + feedEntry + `</guid><title>Weir</title><author>ann</author>` +
			`<pubDate>Wed, 01 May 2024 12:00:00 GMT</pubDate></item></channel></rss>`,
		"GET /druid/coordinator/v1/metadata/datasources": "[]",
		"POST /druid/indexer/v1/task":                    `{"task":"7"}`,
		"GET /druid/indexer/v1/task/7/status":            `{"status":{"statusCode":"SUCCESS"}}`,
		"POST /tableConfigs/validate":                    "{}",
		"POST /sql":                                      pinotAnswer,
		"POST /query/sql":                                pinotAnswer,
	} {
		routes.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) })
	}
	var configs sync.Map
	routes.HandleFunc("POST /tableConfigs", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		name, tables := gjson.GetBytes(body, "tableName").Str, gjson.GetBytes(body, `{"REALTIME":realtime,"OFFLINE":offline}`)
		configs.Store("/schemas/"+name, gjson.GetBytes(body, "schema").Raw)
		configs.Store("/tables/"+name, tables.Raw)
		fmt.Fprint(w, "{}")
	})
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		switch config, exists := configs.Load(r.URL.Path); {
		case exists && r.Method == http.MethodGet:
			fmt.Fprint(w, config)
		case exists && r.Method == http.MethodDelete:
			configs.Delete(r.URL.Path)
			fmt.Fprint(w, "{}")
		default:
			http.NotFound(w, r)
		}
	})
	return routes
}

const pinotAnswer = `{"resultTable":{"dataSchema":{"columnNames":["n"],"columnDataTypes":["LONG"]},"rows":[[1]]},"exceptions":[]}`

func startEndpoint(t *testing.T) (address string) {
	server, stderr := program(t, "", "serve --listen 127.0.0.1:0")
	stdout, err := server.StdoutPipe()
	if err := errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err, stderr)
	}
	return greeting[strings.Index(greeting, "http://"):strings.LastIndex(greeting, "/")]
}

func emptyKafka(t *testing.T) (address string) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Close)
	return cluster.ListenAddrs()[0]
}
