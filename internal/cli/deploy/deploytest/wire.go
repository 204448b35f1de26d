package deploytest

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// pageSize is small, so that every list has several pages.
const pageSize = 2

// object is a structure of a reply. A list in it is wrapped in members, unless it is flattened.
type (
	object    = map[string]any
	flattened []object
	action    func(*World, call) (object, *apiError)
)

func writeXML(out io.Writer, name string, value any) {
	if items, ok := value.(flattened); ok {
		for _, item := range items {
			writeXML(out, name, item)
		}
		return
	}
	if value == "" && name != "ParameterValue" || value == nil {
		return
	}
	_, _ = fmt.Fprintf(out, "<%s>", name)
	switch value := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			writeXML(out, key, value[key])
		}
	case []object:
		writeXML(out, "member", flattened(value))
	case []string:
		for _, item := range value {
			writeXML(out, "member", item)
		}
	default:
		_ = xml.EscapeText(out, fmt.Append(nil, value))
	}
	_, _ = fmt.Fprintf(out, "</%s>", name)
}

func writeError(out http.ResponseWriter, in call, f *apiError) {
	out.WriteHeader(f.status)
	detail := object{"Code": f.code, "Message": f.message}
	switch in.service {
	case "organizations", "lambda":
		_ = json.NewEncoder(out).Encode(object{"__type": f.code, "Message": f.message})
	case "s3":
		writeXML(out, "Error", detail)
	default:
		writeXML(out, "ErrorResponse", object{"Error": detail})
	}
}

// paged returns the page that the token names, under the key.
func paged(key string, items []object, token string) object {
	start, _ := strconv.Atoi(token)
	start = min(start, len(items))
	end := min(start+pageSize, len(items))
	page := object{key: items[start:end]}
	if end < len(items) {
		page["NextToken"] = strconv.Itoa(end)
	}
	return page
}

func members(form url.Values, key string) []string {
	var items []string
	for i := 1; form.Has(fmt.Sprintf("%s.member.%d", key, i)); i++ {
		items = append(items, form.Get(fmt.Sprintf("%s.member.%d", key, i)))
	}
	return items
}

// readParameters resolves UsePreviousValue against previous.
func readParameters(form url.Values, key string, previous map[string]string) (map[string]string, *apiError) {
	values := map[string]string{}
	for i := 1; ; i++ {
		prefix := fmt.Sprintf("%s.member.%d.", key, i)
		name := form.Get(prefix + "ParameterKey")
		old, hadValue := previous[name]
		switch {
		case name == "":
			return values, nil
		case form.Get(prefix+"UsePreviousValue") != "true":
			values[name] = form.Get(prefix + "ParameterValue")
		case !hadValue:
			return nil, invalid("Invalid input for parameter key %s. Cannot specify usePreviousValue as true", name)
		default:
			values[name] = old
		}
	}
}

func writeParameters(values map[string]string) []object {
	var list []object
	for _, key := range slices.Sorted(maps.Keys(values)) {
		list = append(list, object{"ParameterKey": key, "ParameterValue": values[key]})
	}
	return list
}

// readTags returns the previous ones if the request has none.
func readTags(form url.Values, previous map[string]string) map[string]string {
	tags := map[string]string{}
	for i := 1; form.Has(fmt.Sprintf("Tags.member.%d.Key", i)); i++ {
		tags[form.Get(fmt.Sprintf("Tags.member.%d.Key", i))] = form.Get(fmt.Sprintf("Tags.member.%d.Value", i))
	}
	if len(tags) == 0 {
		return previous
	}
	return tags
}

func writeTags(tags map[string]string) (list []object) {
	for key, value := range tags {
		list = append(list, object{"Key": key, "Value": value})
	}
	return list
}
