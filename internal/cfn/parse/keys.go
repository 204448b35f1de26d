package parse

import (
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// CheckKeys refuses a repeated key: tools disagree on which one counts.
func CheckKeys(fields []cfn.Field) error {
	if len(fields) < 2 {
		return nil
	}
	seen := make(map[string]cfn.Pos, len(fields))
	for _, field := range fields {
		if first, isRepeated := seen[field.Key]; isRepeated {
			return duplicateKey(field, first)
		}
		seen[field.Key] = field.Pos
	}
	return nil
}

func duplicateKey(again cfn.Field, first cfn.Pos) *diag.Error {
	const format = "duplicate key %q, first on line %d and again on line %d"
	return diag.Errorf(again.Pos, format, again.Key, first.Line, again.Pos.Line).WithCause(ErrDuplicateKey)
}

// maxWarnings keeps a generated file with a fault in every resource from burying the findings.
const maxWarnings = 10

// duplicates is a reader's way with repeated keys. The zero value refuses them.
type duplicates struct {
	lastWins bool
	warnings []*diag.Error
}

// settle leaves a mapping that is being built with each key once.
func (d *duplicates) settle(mapping *cfn.Node) error {
	if err := CheckKeys(mapping.Fields); err == nil || !d.lastWins {
		return err
	}
	var kept, shadowed []cfn.Field
	indexOf := map[string]int{}
	for _, field := range mapping.Fields {
		at, isRepeated := indexOf[field.Key]
		if !isRepeated {
			indexOf[field.Key] = len(kept)
			kept = append(kept, field)
			continue
		}
		if len(d.warnings) < maxWarnings {
			warning := duplicateKey(field, kept[at].Pos)
			warning.Message += "; the last one counts"
			d.warnings = append(d.warnings, warning)
		}
		shadowed = append(shadowed, kept[at])
		kept[at] = field
	}
	mapping.Fields = kept
	mapping.Origin = &cfn.Origin{Shadowed: shadowed}
	return nil
}
