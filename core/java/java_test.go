package java_test

import (
	"fmt"
	"os"
	"testing"

	"forebay/core/java"
	"forebay/core/java/javatest"
)

func TestAgainstJava(t *testing.T) {
	javatest.Compare(t, os.DirFS("testdata"), "answers.jsonl", map[string]func(javatest.Args) string{
		"double": func(a javatest.Args) string {
			f, ok := java.ParseDouble(a[0])
			return javatest.If(java.FormatDouble(f), ok)
		},
		"float": func(a javatest.Args) string {
			f, ok := java.ParseFloat(a[0])
			return javatest.If(string(java.AppendFloat(nil, f)), ok)
		},
		"long": func(a javatest.Args) string { return javatest.If(java.ParseLong(a[0])) },
		"int":  func(a javatest.Args) string { return javatest.If(java.ParseInt(a[0])) },
		"cast": func(a javatest.Args) string {
			f, ok := java.ParseDouble(a[0])
			return javatest.If(fmt.Sprint(java.ToInt(f), java.ToLong(f)), ok)
		},
		"string": func(a javatest.Args) string {
			return fmt.Sprintf("%d %d %s", java.Length(a[0]), java.HashCode(a[0]), java.Trim(a[0]))
		},
		"substring": func(a javatest.Args) string { return java.Substring(a[0], a.Int(1), a.Int(2)) },
		"compare":   func(a javatest.Args) string { return fmt.Sprint(java.Compare(a[0], a[1])) },
		"hashOrder": func(a javatest.Args) string {
			return fmt.Sprint(java.HashMapOrder(nil, a, java.HashMapCapacity(java.DefaultCapacity, len(a))))
		},
		"timeZone": func(a javatest.Args) string { return fmt.Sprint(zone(a[0]).Offset(a.Long(1))) },
		"zoneId": func(a javatest.Args) string {
			if zone, ok := java.ZoneID(a[0]); ok {
				return fmt.Sprint(zone.Offset(a.Long(1)))
			}
			return javatest.Thrown
		},
		"timestamp":      func(a javatest.Args) string { return java.FormatTimestamp(a.Long(1), zone(a[0])) },
		"valueOf":        func(a javatest.Args) string { return javatest.If(java.ParseTimestamp(a[1], zone(a[0]))) },
		"instant":        func(a javatest.Args) string { return string(java.AppendInstant(nil, a.Long(0))) },
		"offsetDateTime": func(a javatest.Args) string { return javatest.If(java.ParseOffsetDateTime(a[0])) },
		"duration":       func(a javatest.Args) string { return javatest.If(java.ParseDuration(a[0])) },
	})
}

func zone(name string) *java.Zone {
	zone, _ := java.TimeZone(name)
	return zone
}

func TestZonesOfTheMachineAreUnknown(t *testing.T) {
	for _, id := range []string{"", "Local", "localtime", "posix/UTC", "Europe/../UTC", "Europe//Paris", "Europe"} {
		if _, ok := java.RegionZone(id); ok {
			t.Errorf("%q is taken for a zone", id)
		}
	}
}

func TestNumbersDoNotAllocate(t *testing.T) {
	buffer := make([]byte, 0, 64)
	allocations := testing.AllocsPerRun(10, func() {
		f, _ := java.ParseDouble("1234.5678")
		java.AppendDouble(buffer, f)
		java.ParseLong("not a number")
		java.AppendTimestamp(buffer, 1696357910000, java.UTC)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
