package flatten

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"forebay/core/druid/value"
	"forebay/core/java"
	"forebay/core/limits"
	"forebay/core/table"
)

// jqValues carries values to gojq and back, and keeps the order of keys, which gojq's maps lose.
type jqValues struct {
	// buildsObjects says that the query has an object in braces.
	buildsObjects bool
	// orders has the members of each map that came from the event.
	orders map[unsafe.Pointer][]table.Member
	// keys numbers the keys of the event, in the order in which they come.
	keys    map[string]int
	tooDeep bool
}

func newJQValues(query string) *jqValues {
	return &jqValues{buildsObjects: strings.Contains(query, "{"), orders: map[unsafe.Pointer][]table.Member{}, keys: map[string]int{}}
}

func (j *jqValues) toJQ(v table.Value) any {
	switch v.Kind() {
	case table.Bool:
		return v.Bool()
	case table.Long:
		return int(v.Int())
	case table.Double, table.Float:
		// As text, 1.0 stays a double unless the query calculates with it. Druid reads a float's node as a double.
		return json.Number(value.JavaText(table.OfDouble(v.Float())))
	case table.String:
		return v.Text()
	case table.List:
		elements := make([]any, len(v.Elements()))
		for i, element := range v.Elements() {
			elements[i] = j.toJQ(element)
		}
		return elements
	case table.Object:
		object := make(map[string]any, len(v.Members()))
		for _, member := range v.Members() {
			if !j.buildsObjects && j.keys[member.Key] == 0 {
				j.keys[member.Key] = len(j.keys) + 1
			}
			object[member.Key] = j.toJQ(member.Value)
		}
		j.orders[reflect.ValueOf(object).UnsafePointer()] = v.Members()
		return object
	default:
		return nil
	}
}

func (j *jqValues) fromJQ(v any, depth int) table.Value {
	if j.tooDeep = j.tooDeep || depth > limits.TreeHeight; j.tooDeep {
		return table.Value{}
	}
	switch v := v.(type) {
	case bool:
		return table.OfBool(v)
	case int:
		return table.OfLong(int64(v))
	case *big.Int:
		return value.ParseNumber(v.String())
	case json.Number:
		return value.ParseNumber(string(v))
	case float64:
		if v == math.Trunc(v) && math.Abs(v) <= math.MaxInt64 {
			return table.OfLong(java.ToLong(v))
		}
		return table.OfDouble(v)
	case string:
		return table.OfString(v)
	case []any:
		elements := make([]table.Value, len(v))
		for i := range v {
			elements[i] = j.fromJQ(v[i], depth+1)
		}
		return table.OfList(elements)
	case map[string]any:
		var members []table.Member
		for _, key := range j.orderedKeys(v) {
			members = append(members, table.Member{Key: key, Value: j.fromJQ(v[key], depth+1)})
		}
		return table.OfObject(members)
	default:
		return table.Value{}
	}
}

// orderedKeys gives the keys of an object that the query has built in the order of a HashMap, and those of one that
// it has changed in the order of the event.
func (j *jqValues) orderedKeys(object map[string]any) (keys []string) {
	if members, known := j.orders[reflect.ValueOf(object).UnsafePointer()]; known {
		for _, member := range members {
			keys = append(keys, member.Key)
		}
		return keys
	}
	rank := func(key string) int {
		if j.buildsObjects {
			return java.HashMapBucket(key, java.HashMapCapacity(java.DefaultCapacity, len(object)))
		}
		return j.keys[key]
	}
	return slices.SortedFunc(maps.Keys(object), func(a, b string) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a, b)) })
}

// asDouble keeps a whole number from turning into a long.
func (j *jqValues) asDouble(v any) any { return j.toJQ(table.OfDouble(value.Real(j.fromJQ(v, 0)))) }

func (j *jqValues) keysOf(v any) any {
	keys := []any{}
	switch v := v.(type) {
	case map[string]any:
		for _, key := range j.orderedKeys(v) {
			keys = append(keys, key)
		}
	case []any:
		for index := range v {
			keys = append(keys, index)
		}
	default:
		return errors.New("only objects and arrays have keys")
	}
	return keys
}

// forget readies it for the next event.
func (j *jqValues) forget() {
	clear(j.orders)
	clear(j.keys)
	j.tooDeep = false
}
