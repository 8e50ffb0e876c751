package expr

import (
	"errors"
	"fmt"
	"math"

	"forebay/core/limits"
	"forebay/core/table"
)

// ErrTooLarge fails the rows of a batch once a function has made too much of them. It matches [errors.ErrUnsupported].
var ErrTooLarge error = tooLargeError{}

// tooLargeError names the limit late, since the endpoint lowers it.
type tooLargeError struct{}

func (tooLargeError) Error() string {
	return fmt.Sprintf("the results would pass Forebay's limit of %d MiB", limits.GrownBytes>>20)
}

func (tooLargeError) Is(target error) bool { return target == errors.ErrUnsupported }

// valueBytes is the size of an element of a list or an object, without its text.
const valueBytes = 24

// outgrows stops a text that each call makes a little larger, as when it is joined to itself. A function that can make
// much from little must also count before it allocates. A batch that came in large may stay so, and gain a suffix.
func outgrows(result *table.Column, args []table.Column) bool {
	allowed := int64(limits.GrownBytes)
	if bytesOf(result, allowed) <= allowed {
		return false
	}
	for i := range args {
		allowed = max(allowed, bytesOf(&args[i], math.MaxInt64)+int64(limits.GrownBytes/16))
	}
	return bytesOf(result, allowed) > allowed
}

// bytesOf counts what is shared each time, as writing it out would. It may stop once it is past enough.
func bytesOf(column *table.Column, enough int64) (bytes int64) {
	for _, code := range column.Codes {
		bytes += int64(len(column.Texts[code]))
	}
	if column.Codes == nil {
		for _, text := range column.Texts {
			bytes += int64(len(text))
		}
	}
	return bytes + bytesOfValues(column.Values, enough, limits.TreeHeight)
}

func bytesOfValues(values []table.Value, enough int64, levels int) (bytes int64) {
	for _, v := range values {
		if bytes += int64(len(v.Text())); !v.IsContainer() {
			continue
		}
		if bytes > enough || levels == 0 {
			break
		}
		bytes += valueBytes * int64(len(v.Elements())+len(v.Members()))
		bytes += bytesOfValues(v.Elements(), enough-bytes, levels-1)
		for _, member := range v.Members() {
			if bytes += int64(len(member.Key) + len(member.Value.Text())); member.Value.IsContainer() {
				bytes += bytesOfValues([]table.Value{member.Value}, enough-bytes, levels-1)
			}
		}
	}
	return bytes
}
