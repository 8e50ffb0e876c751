//go:build conformance

package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"forebay/conformance/manual"
)

func TestCasesThroughProtoc(t *testing.T) {
	bin := t.TempDir()
	plugin := filepath.Join(bin, "protoc-gen-druid-spec")
	if output, err := exec.Command("go", "build", "-o", bin, ".", "../forebay").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if output, err := exec.Command("../../scripts/need-protoc").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	manual.Shell{Repository: "../..", Program: filepath.Join(bin, "forebay"), Setup: "PATH=$PATH:" + bin}.TypePage(t, "druid-spec.md")
	checkCases(t, func(t *testing.T, proto, parameter string) (map[string]string, string) {
		folder := t.TempDir()
		output, err := exec.Command("protoc", "--plugin="+plugin, "-I", filepath.Dir(proto), "-I", "../../core/druid/protos/include",
			"--druid-spec_out="+folder, "--druid-spec_opt="+parameter, proto).CombinedOutput()
		if err == nil {
			output = nil
		}
		return filesIn(t, folder), string(output)
	})
}
