package main

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"forebay/cmd/internal/disk"
	"forebay/core/api"
	"forebay/core/druid"
	"forebay/core/druid/generate/descriptor"
	"forebay/core/druid/protos"
	"forebay/core/records"
)

// Each CASE/RUN.proto is one run, with the parameter in RUN.params. CASE/expected holds its files in RUN/,
// or the words of its error in RUN.error, or RUN.empty.
var caseFolders = []string{"testdata"}

// converter gives the files that a proto makes, or an error's text.
type converter func(t *testing.T, proto, parameter string) (files map[string]string, failure string)

func filesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = textOf(filepath.Join(folder, name))
		}
		return nil
	})
	return files
}

func textOf(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func checkCases(t *testing.T, convert converter) {
	t.Helper()
	for _, folder := range caseFolders {
		runs, _ := filepath.Glob(filepath.Join(folder, "*", "*.proto"))
		if len(runs) == 0 {
			t.Fatal("no cases in", folder)
		}
		for _, proto := range runs {
			name := strings.TrimSuffix(filepath.Base(proto), ".proto")
			t.Run(filepath.Base(filepath.Dir(proto))+"/"+name, func(t *testing.T) {
				expected := filepath.Join(filepath.Dir(proto), "expected", name)
				files, failure := convert(t, proto, strings.TrimSpace(textOf(strings.TrimSuffix(proto, "proto")+"params")))
				words := strings.Fields(textOf(expected + ".error"))
				if want := filesIn(t, expected); !maps.Equal(files, want) || (failure != "") != (len(words) > 0) {
					t.Fatalf("got %v %s\nwant %v %v", files, failure, want, words)
				}
				for _, word := range words {
					if !strings.Contains(failure, word) {
						t.Errorf("%q is not in: %s", word, failure)
					}
				}
			})
		}
	}
}

func withImports(t *testing.T, proto string) (roots, imports []records.File) {
	t.Helper()
	file, _ := disk.File(proto)
	roots, imports, problems := disk.Protos([]records.File{file}, []string{filepath.Dir(proto)})
	if problems != nil {
		t.Fatal(problems)
	}
	return roots, imports
}

func TestCasesThroughTheOperation(t *testing.T) {
	checkCases(t, func(t *testing.T, proto, parameter string) (map[string]string, string) {
		roots, imports := withImports(t, proto)
		request := &api.Request{Files: map[string][]records.File{"proto": roots, "imports": imports}, Options: map[string]string{}}
		if parameter != "" {
			request.Options[parameter] = "true"
		}
		response, files := api.Operations{druid.Spec}.Run(druid.Spec.Name, request), map[string]string{}
		for _, file := range response.Files {
			files[file.Name] = file.Text
		}
		if response.Diagnostics.HasErrors() {
			return files, response.Diagnostics[0].Message
		}
		return files, ""
	})
}

func throughThePlugin(t *testing.T, proto, parameter string) (map[string]string, string) {
	t.Helper()
	rootFiles, importFiles := withImports(t, proto)
	roots, _ := protos.ReadFiles(rootFiles)
	imports, _ := protos.ReadFiles(importFiles)
	set, problems := protos.Compile(roots, imports)
	if problems != nil {
		t.Fatal(problems)
	}
	request := appendText(appendText(nil, requestFile, []byte(set.Roots[0])), requestParameter, []byte(parameter))
	for _, file := range set.Descriptors() {
		const fileSourceInfo = 9
		positions := set.Positions(descriptor.Wire(file).Text(fileName))
		request = appendText(request, requestProto, appendText(file, fileSourceInfo, positions))
	}
	var response bytes.Buffer
	if err := run(bytes.NewReader(request), &response, io.Discard); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range descriptor.Wire(response.Bytes()).Repeated(responseFile) {
		files[file.Text(fileName)] = file.Text(fileContent)
	}
	return files, descriptor.Wire(response.Bytes()).Text(responseError)
}

func TestCasesThroughThePlugin(t *testing.T) { checkCases(t, throughThePlugin) }

func TestBadRequests(t *testing.T) {
	_, failure := throughThePlugin(t, "testdata/files/several.proto", "no-single-message")
	if want := `the parameter "no-single-message" is unknown; the only one is single-message`; failure != want {
		t.Errorf("got %q, want %q", failure, want)
	}
	if err := run(strings.NewReader("syntax = \"proto3\";"), io.Discard, io.Discard); err == nil {
		t.Error("a .proto's text was taken for a request")
	}
}
