// Command forebay is a dry run for analytics engines, on the command line.
package main

import (
	"os"
	_ "time/tzdata" // --zone works on machines that have no zone files

	"forebay/cmd/internal/terminal"
)

func main() {
	tuneHeap()
	a := &app{tools: tools(), stdin: os.Stdin, stdout: terminal.Open(os.Stdout), stderr: terminal.Open(os.Stderr)}
	os.Exit(a.run(os.Args[1:]))
}
