package jsontoschema

import (
	"slices"

	"forebay/core/java"
	"forebay/core/table"
)

// tree holds the paths of the records, each with the column that it gets.
type tree struct {
	Flags
	// firstOnly judges an array by its first element and gives no column to a field without a value, as Pinot does.
	firstOnly bool
	root      node
	size      int
}

type node struct {
	key, name string
	// dataType is empty until a value is seen.
	dataType string
	multi    bool
	// primitiveList and jsonText say which kinds of array were seen.
	primitiveList, jsonText bool
	beyondDouble            bool
	children                []*node
	byKey                   map[string]*node

	// What the warnings need to know.
	nested  bool
	longest int
	first   table.Value
}

func (t *tree) add(n *node, v table.Value) {
	switch v.Kind() {
	case table.Null:
	case table.Object:
		for i, member := range v.Members() {
			if i < len(n.children) && n.children[i].key == member.Key { // most records repeat the first one's order
				t.add(n.children[i], member.Value)
			} else {
				t.add(t.child(n, member.Key), member.Value)
			}
		}
	case table.List:
		t.addList(n, v)
	default:
		n.widen(v)
	}
}

func (t *tree) child(parent *node, key string) *node {
	if child := parent.byKey[key]; child != nil {
		return child
	}
	child := &node{key: key, name: key, nested: parent != &t.root}
	if child.nested {
		child.name = parent.name + t.Delimiter + key
	}
	if parent.byKey == nil {
		parent.byKey = map[string]*node{}
	}
	parent.byKey[key], parent.children = child, append(parent.children, child)
	t.size++
	return child
}

func (t *tree) addList(n *node, list table.Value) {
	elements := list.Elements()
	if t.firstOnly {
		elements = elements[:min(1, len(elements))]
	}
	switch {
	case len(elements) == 0:
		n.multi = n.multi || !t.firstOnly && t.ToJSON != All && !slices.Contains(t.Unnest, n.name)
	case slices.Contains(t.Unnest, n.name):
		for _, element := range elements {
			t.add(n, element)
		}
	case t.ToJSON == All || t.ToJSON == NonPrimitive && slices.ContainsFunc(elements, table.Value.IsContainer):
		n.jsonText = true
		n.widen(table.OfString(""))
	case t.ToJSON == NonPrimitive || !t.firstOnly && !slices.ContainsFunc(elements, table.Value.IsContainer):
		n.multi, n.primitiveList = true, true
		for _, element := range elements {
			if t.firstOnly || !element.IsNull() {
				n.widen(element)
			}
		}
	}
}

var numberTypes = []string{"INT", "LONG", "DOUBLE"}

func (n *node) widen(v table.Value) {
	dataType := "STRING"
	switch v.Kind() {
	case table.Bool:
		dataType = "BOOLEAN"
	case table.Int:
		dataType = "INT"
	case table.Long:
		dataType, n.beyondDouble = "LONG", n.beyondDouble || v.Int() > 1<<53 || v.Int() < -1<<53
	case table.Double:
		dataType = "DOUBLE"
	default:
		if len(v.Text()) > n.longest { // UTF-8 is never the shorter
			n.longest = max(n.longest, java.Length(v.Text()))
		}
	}
	if dataType != n.dataType {
		n.widenTo(dataType, v)
	}
}

func (n *node) widenTo(dataType string, first table.Value) {
	switch known, added := slices.Index(numberTypes, n.dataType), slices.Index(numberTypes, dataType); {
	case n.dataType == "":
		n.dataType, n.first = dataType, new(table.Arena).Copy(first)
	case known >= 0 && added >= 0:
		n.dataType = numberTypes[max(known, added)]
	case n.dataType != dataType:
		n.dataType = "STRING"
	}
}

// merge adds the same node of a later stretch of input.
func (t *tree) merge(n, later *node) {
	if later.dataType != "" {
		n.widenTo(later.dataType, later.first)
	}
	n.multi, n.primitiveList, n.jsonText = n.multi || later.multi, n.primitiveList || later.primitiveList, n.jsonText || later.jsonText
	n.beyondDouble, n.longest = n.beyondDouble || later.beyondDouble, max(n.longest, later.longest)
	for _, child := range later.children {
		t.merge(t.child(n, child.key), child)
	}
}

// columns settles the types below a node and lists the columns, depth first.
func (t *tree) columns(parent *node) (columns []*node) {
	for _, n := range parent.children {
		n.multi = n.multi && (n.primitiveList || !n.jsonText)
		switch {
		case n.dataType == "" && len(n.children) == 0 && !t.firstOnly:
			n.dataType = "STRING"
		case n.dataType == "DOUBLE" && n.beyondDouble && n.multi:
			n.dataType = "STRING"
		case n.dataType == "DOUBLE" && n.beyondDouble:
			n.dataType = "BIG_DECIMAL"
		}
		if n.dataType != "" {
			columns = append(columns, n)
		}
		columns = append(columns, t.columns(n)...)
	}
	return columns
}
