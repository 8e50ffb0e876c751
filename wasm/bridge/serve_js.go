package bridge

import (
	"syscall/js"

	"github.com/tidwall/gjson"

	"forebay/core/api"
)

// Serve defines the global function that web/worker calls, and never returns.
func Serve(operations ...api.Operation) {
	session, heap := NewSession(operations), new(heap)
	js.Global().Set("forebayCommand", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		defer heap.collectWhenIdle()
		command := make([]byte, arguments[0].Length())
		js.CopyBytesToGo(command, arguments[0])
		heap.prepare(newBytes(command))
		answer, err := session.Do(command, func(into []byte) { js.CopyBytesToGo(into, arguments[1]) })
		if err != nil {
			js.Global().Get("console").Call("error", err.Error())
			return js.Undefined()
		}
		array := js.Global().Get("Uint8Array").New(len(answer))
		js.CopyBytesToJS(array, answer)
		return array
	}))
	select {}
}

// newBytes gives the size of a command, or of the input that it starts.
func newBytes(command []byte) int {
	if gjson.GetBytes(command, "at").Int() > 0 {
		return 0
	}
	return len(command) + int(gjson.GetBytes(command, "size").Int())
}
