package replay

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/eval"
)

var (
	errDamaged = errors.New("the line is not one whole record")
	errNewer   = errors.New("use a newer cfngate")
)

var (
	kindMarker = []byte(`"` + decisionlog.Kind + `"`)
	// The AWS CLI, Logs Insights and subscriptions put a log's line in a JSON string, and the console's download in
	// CSV.
	kindMarkerInString = []byte(`\"` + decisionlog.Kind + `\"`)
	kindMarkerInCSV    = []byte(`""` + decisionlog.Kind + `""`)
	recordStart        = []byte(`{"time":"`)

	// otherLine matches what is expected beside records.
	otherLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.Join([]string{
			// Lambda's own lines, and the file with which an export tries its bucket.
			`(^|[\s,;"])((START|END|REPORT) RequestId:|INIT_(START|REPORT)|XRAY TraceId|EXTENSION\s)`,
			`^Permission Check Successful`,
			// The frame of indented JSON.
			`^\s*[\[\]{}]+,?\s*$`, `^\s+"[\w@]+": `,
			// A table's header, a row with another JSON line, and what follows a message's own line feed.
			`^(?i:[\w@",;\s]*\bmessage\b[\w@",;\s]*)$`, `^[^{]*"\{"".*\}("[^{}]*)?\s*$`,
			`^("([,;\t][^{}]*)?|\t\d{13})?\s*$`,
			// The time and stream that `aws logs tail` puts above an indented line.
			`^\d{4}-\S+ \d{4}/\S+\s*$`,
		}, "|"))
	})
)

// recordsIn calls found for each Record in a line. With an error, it has still found all that are whole.
func recordsIn(line []byte, found func(*decisionlog.Record)) error {
	// A timestamp or a stream's name may come first.
	object := line[max(bytes.IndexByte(line, '{'), 0):]
	switch {
	case bytes.Contains(line, kindMarkerInCSV):
		// The cell may end on the next line, after the message's own line feed.
		cell := object[:bytes.LastIndexByte(object, '}')+1]
		return decode(bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`)), found)
	case bytes.Contains(line, kindMarker):
		if err := decode(object, found); !errors.Is(err, errDamaged) {
			return err
		}
		return recordsInRow(object, found)
	case bytes.Contains(line, kindMarkerInString):
		return recordsInStrings(line, found)
	case otherLine().Match(line), bytes.HasPrefix(object, []byte("{")) && jsontext.Value(object).IsValid():
		return nil
	default:
		return errDamaged
	}
}

// maxFalseStarts keeps a line that is made of nothing else from taking quadratic time.
const maxFalseStarts = 8

// recordsInRow reads objects that share a line, with each other or with a column of numbers.
// A writer that was cut off leaves one so too.
func recordsInRow(row []byte, found func(*decisionlog.Record)) (lineErr error) {
	for falseStarts := 0; len(row) > 0 && falseStarts < maxFalseStarts; {
		object, err := jsontext.NewDecoder(bytes.NewBuffer(row)).ReadValue()
		if err != nil || object.Kind() != '{' {
			next := bytes.Index(row[1:], recordStart)
			lineErr = errors.Join(lineErr, errDamaged)
			falseStarts++
			if next < 0 {
				break
			}
			row = row[1+next:]
			continue
		}
		// An object that is no record is one of the function's other lines only if it starts as they do.
		if bytes.Contains(object, kindMarker) || !bytes.HasPrefix(object, recordStart) {
			if err := decode(object, found); errors.Is(err, errNewer) {
				return err
			} else if err != nil {
				lineErr = err
			}
		}
		row = bytes.TrimLeft(row[len(object):], " \t\r\n,]0123456789")
	}
	return lineErr
}

func recordsInStrings(line []byte, found func(*decisionlog.Record)) (lineErr error) {
	for {
		open := bytes.IndexByte(line, '"')
		if open < 0 {
			return lineErr
		}
		end := open + 1
		for ; end < len(line) && line[end] != '"'; end++ {
			if line[end] == '\\' {
				end++
			}
		}
		if end >= len(line) {
			return errors.Join(lineErr, errDamaged)
		}
		quoted := line[open : end+1]
		if bytes.Contains(quoted, kindMarkerInString) {
			text, err := jsontext.AppendUnquote(nil, quoted)
			if err != nil {
				lineErr = errDamaged
			} else {
				start := max(bytes.IndexByte(text, '{'), 0)
				err := decode(text[start:], found)
				if err != nil && !errors.Is(lineErr, errNewer) {
					lineErr = err
				}
			}
		}
		line = line[end+1:]
	}
}

func decode(text []byte, found func(*decisionlog.Record)) error {
	record := new(decisionlog.Record)
	err := json.Unmarshal(text, record)
	if err != nil {
		// Another version's fields may have other types.
		var head struct {
			Version int `json:"version"`
		}
		_ = json.Unmarshal(text, &head) // if even this fails, the line is damaged
		record.Version = head.Version
	}
	switch {
	case record.Version > decisionlog.Version:
		return fmt.Errorf("the record is of version %d, and this cfngate reads version %d: %w",
			record.Version, decisionlog.Version, errNewer)
	case err != nil, record.Kind != decisionlog.Kind, record.Version < 1, record.Time.IsZero(),
		!slices.Contains(eval.Outcomes, record.Outcome):
		return errDamaged
	}
	found(record)
	return nil
}
