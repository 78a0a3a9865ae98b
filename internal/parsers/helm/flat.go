package helm

import "math"

// flatValues is a release's values on their way to a worker. gob is slow on nested interfaces, and cannot send a nil
// inside one.
type flatValues struct {
	// Words has the kind of each value, in the order of a walk, followed by its size or its number.
	Words []uint64
	// Text has the keys and strings, in the same order.
	Text []byte
}

const (
	flatNull = iota
	flatFalse
	flatTrue
	flatInt
	flatFloat
	flatString
	flatList
	flatMap
)

// flatten takes what [pass.native] gives.
func flatten(values any) (flat flatValues) {
	flat.add(values)
	return flat
}

func (f *flatValues) add(v any) {
	switch v := v.(type) {
	case bool:
		kind := uint64(flatFalse)
		if v {
			kind = flatTrue
		}
		f.Words = append(f.Words, kind)
	case int64:
		f.Words = append(f.Words, flatInt, uint64(v))
	case float64:
		f.Words = append(f.Words, flatFloat, math.Float64bits(v))
	case string:
		f.Words = append(f.Words, flatString)
		f.addText(v)
	case []any:
		f.Words = append(f.Words, flatList, uint64(len(v)))
		for _, item := range v {
			f.add(item)
		}
	case map[string]any:
		f.Words = append(f.Words, flatMap, uint64(len(v)))
		for key, item := range v {
			f.addText(key)
			f.add(item)
		}
	default:
		f.Words = append(f.Words, flatNull)
	}
}

func (f *flatValues) addText(text string) {
	f.Words, f.Text = append(f.Words, uint64(len(text))), append(f.Text, text...)
}

// table builds the values anew.
func (f flatValues) table() map[string]any {
	if len(f.Words) == 0 || f.Words[0] != flatMap {
		return map[string]any{}
	}
	return (&flatReader{f.Words, string(f.Text)}).value().(map[string]any)
}

type flatReader struct {
	words []uint64
	text  string
}

func (r *flatReader) word() (word uint64) {
	word, r.words = r.words[0], r.words[1:]
	return word
}

func (r *flatReader) string() (text string) {
	size := r.word()
	text, r.text = r.text[:size], r.text[size:]
	return text
}

func (r *flatReader) value() any {
	switch kind := r.word(); kind {
	case flatFalse, flatTrue:
		return kind == flatTrue
	case flatInt:
		return int64(r.word())
	case flatFloat:
		return math.Float64frombits(r.word())
	case flatString:
		return r.string()
	case flatList:
		items := make([]any, r.word())
		for i := range items {
			items[i] = r.value()
		}
		return items
	case flatMap:
		size := r.word()
		fields := make(map[string]any, size)
		for range size {
			key := r.string()
			fields[key] = r.value()
		}
		return fields
	default:
		return nil
	}
}
