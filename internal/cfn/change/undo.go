package change

import "github.com/cfngate/cfngate/internal/cfn"

// Undo returns a template's resources as they were before the changes that AWS reports, leaving out
// those that it cannot tell. What did not change keeps the template's form, references included.
func Undo(changes []Change, resources *cfn.Node) []cfn.Field {
	var before []cfn.Field
	listed := map[string]*Change{}
	mayBeNew := map[string]bool{}
	for i := range changes {
		c := &changes[i]
		listed[c.Resource] = c
		switch {
		case resources.Field(c.Resource) != nil:
		case c.Action != Remove: // a transform gave it another logical ID than the one seen here
			mayBeNew[c.Type] = true
		case c.Before != nil:
			before = append(before, cfn.Field{Key: c.Resource, Value: c.Before})
		}
	}
	for _, resource := range resources.Entries() {
		c := listed[resource.Key]
		switch {
		case c == nil && !mayBeNew[whenPresent(resource.Value).Get("Type").Scalar()]:
			before = append(before, resource)
		case c != nil && c.Action == Modify && c.Before != nil && c.After != nil:
			before = append(before, cfn.Field{Key: resource.Key, Value: c.undone(whenPresent(resource.Value))})
		}
	}
	return before
}

// undone puts the old value of each changed property and attribute back into a resource.
func (c *Change) undone(resource *cfn.Node) *cfn.Node {
	if !resource.Is(cfn.Map) {
		return c.Before
	}
	for _, d := range c.Details {
		attribute := d.Path.KeyAt(0)
		old := c.Before.Get(attribute)
		properties := orEmpty(resource.Get("Properties"))
		if attribute == "Properties" && len(d.Path) > 1 && !properties.Is(cfn.Unknown) && !old.Is(cfn.Unknown) {
			name := d.Path.KeyAt(1)
			resource = resource.With(attribute, properties.With(name, old.Get(name)))
		} else {
			resource = resource.With(attribute, old)
		}
	}
	return resource
}
