package refactor

import (
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

func (c *comparison) updates(move Move) *schema.Updates {
	return c.before.byName[move.Source.Stack].template.Inputs.Schemas.Updates(move.Type)
}

func (c *comparison) checkType(move Move) {
	const fix = "leave it where it is, under its logical ID, or follow the steps below"
	o := Obstacle{Limit: ResourceType, Certain: true, Position: c.after.position(move.Destination), Fix: fix}
	updates := c.updates(move)
	switch {
	case change.IsExcluded(move.Type):
		o.Message = "stack refactoring excludes"
	case !updates.Described:
		o.Certain = false
		o.Message = "there is no schema for here"
		o.Fix = "check that aws cloudformation describe-type gives its ProvisioningType as FULLY_MUTABLE"
	case !updates.FullyUpdatable:
		o.Message = "CloudFormation cannot fully update"
	default:
		return
	}
	o.Message = move.Source.String() + " has type " + move.Type + ", which " + o.Message
	c.add(o)
}
