package engine

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// slicer cuts from a Document what one run of a Check can read, settling choices on the way,
// so that a choice the Check cannot read is never explored.
type slicer struct {
	document *Document
	reads    *Reads
	pc       *symbolic.PathCondition
	// leavesOpen keeps the choices in what is read.
	leavesOpen bool
}

func (s slicer) settle(node *cfn.Node) *cfn.Node {
	if s.leavesOpen {
		return node
	}
	return s.pc.Settle(node)
}

// dummyResource keeps Resources from being empty, which Guard treats as a missing value.
var dummyResource = cfn.Field{Value: resourceOfType("")}

// slice returns the document for one run. with holds the rule's parameters, and given the input parameters.
func (s slicer) slice(within scope, with, given *cfn.Node) *cfn.Node {
	root := cfn.NewMap(s.document.Root.Pos)
	add := func(field cfn.Field) {
		if field.Value != nil {
			root.Fields = append(root.Fields, field)
		}
	}
	for _, section := range s.document.Root.Fields {
		if section.Key == "Resources" {
			add(section) // it keeps its position among the keys, and is cut down last
		} else if s.reads.Sections.Has(section.Key) && given.Get(section.Key) == nil {
			add(s.section(section, within.change))
		}
	}
	for _, parameter := range given.Entries() {
		if s.reads.Sections.Has(parameter.Key) {
			add(parameter)
		}
	}
	add(cfn.Field{Key: "With", Value: with})
	if s.reads.Subjects != nil && within.change != nil {
		add(cfn.Field{Key: "Change", Value: s.change(within.change)})
	} else if s.reads.Subjects != nil {
		resource := s.resource(within.subject)
		add(cfn.Field{Key: "Resource", Value: resource.Value})
		add(cfn.Field{Key: "LogicalId", Value: cfn.NewString(resource.Key, resource.Pos)})
	}
	for _, key := range s.reads.Facts {
		add(cfn.Field{Key: key, Value: s.fact(key, within.subject)})
	}
	if section := root.Field("Resources"); section != nil && within.batch != nil {
		section.Value = within.batch.Resources
	} else if section != nil {
		resources := cfn.NewMap(section.Value.Pos)
		resources.Fields = s.resources(within.visible)
		section.Value = resources
		if s.reads.Lookups && (!s.reads.Types.All || s.reads.EachResource) {
			s.addReferred(root, resources, within.visible)
		}
	}
	return root
}

// neverEmpty adds the dummyResource to a slice from which all resources have been cut. A native rule needs none.
func (s slicer) neverEmpty(slice *cfn.Node) *cfn.Node {
	resources := slice.Get("Resources")
	if resources == nil || len(resources.Fields) > 0 || s.reads.Types.All || s.reads.Subjects != nil {
		return slice
	}
	return slice.With("Resources", cfn.NewMap(resources.Pos, dummyResource))
}

// section cuts down any section but Resources. A rule that loops over Changes finds only the given change, if any.
func (s slicer) section(section cfn.Field, change *cfn.Node) cfn.Field {
	if section.Key != "Changes" {
		section.Value = s.settle(section.Value)
		return section
	}
	if change != nil && s.reads.Subjects == nil {
		section.Value = cfn.NewList(section.Pos, change)
	}
	section.Value = section.Value.Rebuild(func(_ string, each *cfn.Node) *cfn.Node { return s.change(each) })
	return section
}

// change cuts a change down to the fields that the Check can read.
func (s slicer) change(change *cfn.Node) *cfn.Node {
	return s.only(change, func(field string, value *cfn.Node) *cfn.Node {
		if field != "logicalResourceId" && !s.reads.ChangeFields.Has(field) {
			return nil
		}
		return s.settle(value)
	})
}

func (s slicer) resources(indices []int) []cfn.Field {
	fields := make([]cfn.Field, 0, len(indices))
	for _, index := range indices {
		if resource := s.resource(index); resource.Value != nil {
			fields = append(fields, resource)
		}
	}
	return fields
}

func (s slicer) resource(index int) cfn.Field {
	resource := s.document.resources[index]
	resource.Value = s.only(resource.Value, func(attribute string, value *cfn.Node) *cfn.Node {
		switch {
		case attribute != "Type" && !s.reads.Attributes.Has(attribute):
			return nil
		case attribute != "Properties":
			return s.settle(value)
		}
		return s.only(value, func(property string, value *cfn.Node) *cfn.Node {
			if !s.reads.Properties.Has(property) {
				return nil
			}
			return s.settle(value)
		})
	})
	return resource
}

// only rebuilds a mapping from what keep returns for each field, and settles any other value whole.
func (s slicer) only(node *cfn.Node, keep func(string, *cfn.Node) *cfn.Node) *cfn.Node {
	if s.leavesOpen && node.IsChoice() {
		return node.EachOption(func(option *cfn.Node) *cfn.Node { return s.only(option, keep) })
	}
	node = node.Pick(s.pc.Pick)
	if !node.Is(cfn.Map) {
		return s.settle(node)
	}
	return node.Rebuild(keep)
}

// addReferred adds each resource whose logical ID is a string anywhere in the slice.
func (s slicer) addReferred(root, resources *cfn.Node, visible []int) {
	included := make(map[int]bool, len(visible))
	for _, index := range visible {
		included[index] = true
	}
	var added []cfn.Field
	var scan func(*cfn.Node) bool
	scan = func(node *cfn.Node) bool {
		for _, form := range node.WrittenForms() {
			form.Walk(scan)
		}
		if node.Symbolic != nil {
			node.Symbolic.Written.Walk(scan)
		}
		id, _, _ := strings.Cut(node.Text, ".")
		for _, name := range []string{node.Text, id} {
			if index, ok := s.document.byID[name]; ok && !included[index] {
				included[index] = true
				referred := s.resources([]int{index})
				added = append(added, referred...)
				cfn.NewMap(node.Pos, referred...).Walk(scan)
			}
		}
		return true
	}
	root.Walk(scan)
	resources.Fields = append(resources.Fields, added...)
	position := s.document.byID
	slices.SortFunc(resources.Fields, func(a, b cfn.Field) int { return position[a.Key] - position[b.Key] })
}
