package protos

import (
	"errors"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/types/dynamicpb"

	"forebay/core/diag"
)

func file(path, body string) File {
	return File{Path: path, Source: diag.NewSource("dir/"+path, "syntax = \"proto3\";\n"+body)}
}

func TestErrorsPointAtTheirPlace(t *testing.T) {
	other := file("other.proto", `import "a.proto";`)
	for body, want := range map[string]string{
		"message A {\n\t/* é */ Gone b = 1;\n}": `dir/a.proto:3:10: error: field A.b: unknown type Gone [proto/invalid]`,
		"message A { int32 a = ; }":             `dir/a.proto:2:23: error: syntax error: unexpected ';', expecting int literal [proto/syntax]`,
		`import "gone/away.proto";`:             `dir/a.proto:2:8: error: the import "gone/away.proto" is not found [proto/missing-import]`,
		`import "druid_ingestion.proto"; message A { option (gen_druid_spec.druid_opts) = { granularity: { Rollup: true } }; }`: `dir/a.proto:2:99: error: field Rollup not found; write it in lower case [proto/invalid]`,
		`import "other.proto";`: `dir/other.proto:2:8: error: the imports form a cycle: a.proto, other.proto, a.proto [proto/import-cycle]`,
		"option (x) = " + strings.Repeat("{a", 9999) + ":1" + strings.Repeat("}", 9999) + ";": `dir/a.proto:2:526: error: brackets nest more than 256 deep [proto/too-deep]`,
	} {
		if _, problems := Compile([]File{file("a.proto", body)}, []File{other}); len(problems) != 1 || problems[0].Error() != want {
			t.Errorf("%.50s: got %v, want %s", body, problems, want)
		}
	}
}

func TestDecodeThroughADescriptorSet(t *testing.T) {
	compiled, problems := Compile([]File{file("a.proto", `package p;
		import "google/protobuf/timestamp.proto"; import "google/protobuf/wrappers.proto"; import "google/protobuf/struct.proto";
		enum Level { LOW = 0; HIGH = 1; }
		message A {
			uint32 small_id = 1; int64 big = 2 [json_name = "B"]; optional int32 kept = 3; Level level = 4;
			google.protobuf.Timestamp at = 5; repeated google.protobuf.Timestamp ats = 6; google.protobuf.Int32Value wrapped = 7;
			map<string, int32> names = 8; map<int32, int32> numbers = 9; google.protobuf.Struct extra = 10;
		}`)}, nil)
	if problems != nil {
		t.Fatal(problems)
	}
	set, err := LoadSet(compiled.DescriptorSet("a.proto"))
	if err != nil {
		t.Fatal(err)
	}
	descriptor, err := set.Message("A")
	if err != nil {
		t.Fatal(err)
	}
	const unsupported = "unsupported"
	for text, want := range map[string]string{
		`small_id: 4000000000 big: 9007199254740993`: `{"smallId":-294967296,"B":9007199254740993}`,
		`small_id: 0 kept: 0 level: LOW wrapped {}`:  `{"kept":0,"wrapped":0}`,
		`level: 7`: `{"level":"UNKNOWN_ENUM_VALUE_Level_7"}`,
		`at {seconds: 1700000000 nanos: 5000} ats {seconds: 1}`: `{"at":"2023-11-14T22:13:20.000005Z","ats":[{"seconds":1}]}`,
		`names {key: "b" value: 0} names {key: "a" value: 1}`:   `{"names":{"a":1,"b":0}}`,
		`numbers {key: 1}`: unsupported,
		`extra {}`:         unsupported,
	} {
		message := dynamicpb.NewMessage(descriptor)
		if err := prototext.Unmarshal([]byte(text), message); err != nil {
			t.Fatal(err)
		}
		value, err := Decode(descriptor, marshal(message))
		got := value.String()
		if errors.Is(err, ErrUnsupported) {
			got = unsupported
		}
		if got != want {
			t.Errorf("%s: got %s (%v), want %s", text, got, err, want)
		}
	}
	if _, err := Decode(descriptor, []byte{0, 0, 0, 0, 1, 0}); err == nil {
		t.Error("a registry's frame was read as a message")
	}
}
