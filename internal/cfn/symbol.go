package cfn

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
)

// Symbol is a symbolic variable: one fact that exists only at deploy time.
type Symbol struct {
	// Key is equal for symbols that will hold the same value.
	Key string
	// Name reads like "parameter AdminCidr".
	Name string
	// Supply says how to make the value known, if there is a way.
	Supply hint.List
	Class  Class
	// Allows, when set, rules out values that a deployment would refuse.
	Allows func(text string) bool
	// Pattern, when set, is a regular expression that the whole value matches.
	Pattern string
	// Range is set for a number, and holds the least and the most that it can be.
	Range *[2]float64
	// Labels say, for the Chooser of a choice, what each option means: "Stage=dev".
	Labels []string
	// EndsWithRest is set when the last option stands for every value that no label names.
	EndsWithRest bool
	// Encodes is the value of which the symbol is a one-to-one encoding, if it is one.
	Encodes *Node
	// AnyDeploys is set when every option counts as deployed, so that one failing is a failure.
	AnyDeploys bool
	// Resource is the logical ID of the resource that gives a Generated symbol, if any.
	Resource string
	// Set, when not empty, is shared by symbols that differ from each other unless their Keys are equal.
	Set string
	// Imported marks a value that another stack gives.
	Imported bool
	// Identifies is set when the symbol is what Ref gives for Resource, or its primary identifier.
	Identifies bool
	// MayBeShared marks an attribute that another resource may give too, such as the id of the VPC that both are in.
	MayBeShared bool
	// Reread marks a value that CloudFormation reads afresh at each update.
	Reread bool
	// Hidden marks a value that not even a resource event reveals.
	Hidden bool
	// Removed marks a value that was known, but was left out of a record as a secret.
	Removed bool

	// sources are, for a symbol that Derive has made, those that it comes of in the end.
	sources []*Symbol
}

// maxSymbols is far more than a message names, and keeps AddSymbols cheap.
const maxSymbols = 64

// AddSymbols appends the symbols whose names are not there yet.
func AddSymbols(symbols []*Symbol, more ...*Symbol) []*Symbol {
	for _, symbol := range more {
		if symbol == nil || len(symbols) >= maxSymbols {
			continue
		}
		if !slices.ContainsFunc(symbols, func(listed *Symbol) bool { return listed.Name == symbol.Name }) {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// Derive returns the symbol for the result of an operation on values that hold symbols.
//
// Its Key is a digest of their texts, and then one of their structure. Fingerprints are made of the first alone.
func Derive(operation string, from ...*Node) *Symbol {
	operands := NewList(Pos{}, from...)
	texts, structure := []byte(WithoutStructure(operation)), []byte(operation)
	operands.Walk(func(inner *Node) bool {
		texts = append(append(texts, 0), inner.Text...)
		structure = strconv.AppendInt(append(structure, 0), int64(len(inner.Items)), 10)
		for _, field := range inner.Fields {
			structure = strconv.AppendQuote(structure, field.Key)
		}
		if inner.Symbolic != nil {
			key := inner.Symbolic.Key()
			texts, structure = append(texts, WithoutStructure(key)...), append(structure, key...)
		}
		return true
	})
	ofStructure := sha256.Sum256(structure)
	derived := &Symbol{Key: fmt.Sprintf("%x%s%x", sha256.Sum256(texts), structureMark, ofStructure[:structureDigits/2])}
	symbols := operands.Symbols()
	// Naming it after its operands would double the name's length with each step of a chain.
	for _, symbol := range symbols {
		if symbol.sources == nil {
			derived.sources = AddSymbols(derived.sources, symbol)
		}
		derived.sources = AddSymbols(derived.sources, symbol.sources...)
	}
	derived.Name, derived.Supply, _ = Describe(derived.sources)
	derived.Hidden = slices.ContainsFunc(symbols, func(symbol *Symbol) bool { return symbol.Hidden })
	derived.Imported = slices.ContainsFunc(symbols, func(symbol *Symbol) bool { return symbol.Imported })
	derived.Removed = AnyRemoved(symbols)
	return derived
}

const (
	structureMark   = "~structure~"
	structureDigits = 16
)

// WithoutStructure cuts the second digest off each derived Key in a text.
func WithoutStructure(text string) string {
	if !strings.Contains(text, structureMark) {
		return text
	}
	pieces := strings.Split(text, structureMark)
	for i := 1; i < len(pieces); i++ {
		pieces[i] = pieces[i][min(structureDigits, len(pieces[i])):]
	}
	return strings.Join(pieces, "")
}

// AnyRemoved reports whether one of the symbols is Removed.
func AnyRemoved(symbols []*Symbol) bool {
	return slices.ContainsFunc(symbols, func(symbol *Symbol) bool { return symbol.Removed })
}

// Describe names the first few symbols, says how to supply them, and reports whether any is Hidden.
func Describe(symbols []*Symbol) (name string, supply hint.List, hidden bool) {
	const shown = 3
	var names []string
	for i, symbol := range symbols {
		hidden = hidden || symbol.Hidden
		if i < shown {
			names = append(names, symbol.Name)
			supply = supply.Join(symbol.Supply)
		}
	}
	if len(symbols) > shown {
		names = append(names, fmt.Sprintf("%d more", len(symbols)-shown))
	}
	if last := len(names) - 1; last > 0 {
		names = []string{strings.Join(names[:last], ", ") + " and " + names[last]}
	}
	return strings.Join(names, ""), supply, hidden
}

// Differs reports whether two symbols are different members of one Set. Either may be nil.
func (s *Symbol) Differs(other *Symbol) bool {
	return s != nil && other != nil && s.Set != "" && s.Set == other.Set && s.Key != other.Key
}
