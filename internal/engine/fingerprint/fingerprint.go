// Package fingerprint recognises a violation in another version of its template, wherever lines and list items have
// moved. Baselines, scope: new and the attribution of drift all go by it.
package fingerprint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/engine"
)

// Fingerprint holds the value at fault and the neighbours that the rule names, such as the ports beside an open
// range, so a violation that has grown has another.
type Fingerprint struct {
	// location is the resource, its type and the path, without list indexes.
	location string
	message  string
	// values are the conditions of the failure and the values at fault.
	values string
	// masked, if set, stands for values that hold a secret wherever they are stored.
	masked     string
	neighbours *cfn.Node
	// read is all that the rule reads. It is set for a rule that counts, or asks a helper: that shows
	// neither a value nor a list item, and says the same when there is more to fault.
	read *cfn.Node
	// isUnknown is set when the violation depends on unknown values.
	isUnknown bool
	// isOneValue is set when the path leads to a property through no list.
	isOneValue bool
}

// Message is the rule's message, without list indexes.
func (f Fingerprint) Message() string { return f.message }

// Facts is the rest of the Fingerprint as text. It holds the input's values, so mask it before hashing it. Baseline
// files store digests of this text, which must therefore never change.
func (f Fingerprint) Facts() []string {
	facts := []string{
		f.location, cmp.Or(f.masked, f.values), cfn.Canonical(f.neighbours), strconv.FormatBool(f.isUnknown),
	}
	if f.read != nil {
		facts = append(facts, cfn.Canonical(f.read))
	}
	for i, fact := range facts {
		facts[i] = cfn.WithoutStructure(fact)
	}
	return facts
}

// Of returns a Fingerprint for each time that the job's rule came to the Verdict.
func Of(job engine.Job, v engine.Verdict) []Fingerprint {
	r := reader{document: job.Document, reads: &job.Check.Reads, isRego: job.Check.Language == "rego"}
	fingerprints := slices.Repeat([]Fingerprint{r.fingerprint(v)}, max(len(v.Bindings), 1))
	items := sync.OnceValue(func() map[string]bool { return listItems(job.Document.Resource(v.Resource)) })
	read := sync.OnceValue(func() *cfn.Node { return r.allThatIsRead(v.Resource) })
	for i := range fingerprints {
		bindsItem := false
		// With no path, only the rule's variables tell which list item it meant.
		if v.Path == "" && i < len(v.Bindings) && v.Bindings[i] != nil {
			var mappings []string
			for _, mapping := range v.Bindings[i]() {
				mappings = append(mappings, cfn.Canonical(mapping.Filter(r.isNamedLeaf)))
				bindsItem = bindsItem || items()[cfn.Canonical(mapping)]
			}
			slices.Sort(mappings)
			fingerprints[i].values += cfn.CanonicalGroup(slices.Compact(mappings))
		}
		if !bindsItem && (v.Path == "" || v.Path == "Properties" && r.isRego) {
			fingerprints[i].read = read()
		}
	}
	return fingerprints
}

// reader picks out of a document what one rule reads.
type reader struct {
	document *engine.Document
	reads    *engine.Reads
	isRego   bool
}

func (r reader) fingerprint(v engine.Verdict) Fingerprint {
	values := []string{v.When}
	switch {
	case v.Resource == "" && v.Path == "": // it is about all the resources that the rule sees
		var ids []string
		for _, resource := range r.document.ResourcesOf(r.reads.Types) {
			ids = append(ids, resource.Key)
		}
		values = append(values, cfn.CanonicalGroup(ids))
	case v.Value != v.Item && v.Path != "" && v.Path != "Properties":
		values = append(values, cfn.Canonical(v.Value))
	}
	path := cfn.StripIndexes(v.Path)
	return Fingerprint{
		location:   v.Resource + "\x00" + r.document.Type(v.Resource) + "\x00" + path,
		message:    cfn.StripIndexes(v.Message),
		values:     strings.Join(values, "\x00"),
		masked:     r.masked(v),
		neighbours: r.neighbours(v),
		isUnknown:  len(v.Symbols) > 0,
		isOneValue: strings.HasPrefix(v.Path, "Properties.") && path == v.Path,
	}
}

// masked returns the values of a finding about a secret, with stars for the whole of each text. Masking only the
// secret would miss one within the digest that names an unknown, such as a script in base64.
func (r reader) masked(v engine.Verdict) string {
	if !r.reads.Secrets || v.Value.Is(cfn.Map) {
		return ""
	}
	stars := cfn.NewString(secret.Stars, cfn.Pos{})
	if v.Value.Is(cfn.List) {
		stars = cfn.NewList(cfn.Pos{}, slices.Repeat([]*cfn.Node{stars}, len(v.Value.Items))...)
	}
	return v.When + "\x00" + cfn.Canonical(stars)
}

// neighbours returns the fields beside the value at fault that the rule names.
func (r reader) neighbours(v engine.Verdict) *cfn.Node {
	if v.Item != nil && r.reads.Access { // all of a statement bears on what it allows, but for its name
		return v.Item.Filter(func(key string, _ *cfn.Node) bool { return key != "Sid" && key != "PolicyName" })
	}
	// A Rego body is one test, but a Guard rule holds many that have nothing to do with each other.
	if v.Item != nil || !r.isRego {
		return v.Item.Filter(r.isNamed)
	}
	return r.document.Resource(v.Resource).Get("Properties").Filter(func(key string, value *cfn.Node) bool {
		return r.reads.Keys.Has(key) && !value.Is(cfn.Map) && !value.Is(cfn.List)
	})
}

// listItems returns the canonical text of each mapping that stands in a list.
func listItems(resource *cfn.Node) map[string]bool {
	items := map[string]bool{}
	resource.Walk(func(node *cfn.Node) bool {
		for _, item := range node.Items {
			if item.Is(cfn.Map) {
				items[cfn.Canonical(item)] = true
			}
		}
		return true
	})
	return items
}

// allThatIsRead returns the properties that the rule reads of one resource or, with no ID, of all that it sees.
func (r reader) allThatIsRead(id string) *cfn.Node {
	if id != "" {
		return r.properties(r.document.Resource(id))
	}
	all := cfn.NewMap(cfn.Pos{})
	for _, resource := range r.document.ResourcesOf(r.reads.Types) {
		all.Fields = append(all.Fields, cfn.Field{Key: resource.Key, Value: r.properties(resource.Value)})
	}
	return all
}

func (r reader) properties(resource *cfn.Node) *cfn.Node {
	read := resource.Get("Properties").Filter(func(key string, _ *cfn.Node) bool { return r.reads.Properties.Has(key) })
	if r.reads.Properties.All {
		return read
	}
	return read.Rebuild(r.onlyNamed)
}

// onlyNamed drops the keys that the rule does not name. A mapping of which it names none is read whole, if at all.
func (r reader) onlyNamed(_ string, node *cfn.Node) *cfn.Node {
	if kept := node.Filter(r.isNamed); len(kept.Fields) > 0 {
		return kept.Rebuild(r.onlyNamed)
	}
	if node.Is(cfn.List) {
		return node.Rebuild(r.onlyNamed)
	}
	return node
}

func (r reader) isNamed(key string, _ *cfn.Node) bool { return r.reads.Keys.Has(key) }

// isNamedLeaf reports whether the rule names a key, and no mapping lies below it.
func (r reader) isNamedLeaf(key string, value *cfn.Node) bool {
	isLeaf := r.reads.Keys.Has(key)
	value.Walk(func(inner *cfn.Node) bool {
		isLeaf = isLeaf && !inner.Is(cfn.Map)
		return isLeaf
	})
	return isLeaf
}
