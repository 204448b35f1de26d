package input

import (
	"maps"
	"slices"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
)

// organization is that of the settings, with what rules see of it.
type organization struct {
	*bundles.Organization
	fact *cfn.Node
}

func newOrganization(o *bundles.Organization) *organization {
	if o == nil {
		return nil
	}
	ids := cfn.NewList(cfn.Pos{})
	for _, id := range slices.Sorted(maps.Keys(o.Accounts)) {
		ids.Items = append(ids.Items, text(id))
	}
	return &organization{o, cfn.NewCall("Id", text(o.ID), cfn.Pos{}).With("Accounts", ids)}
}

// membership returns an account's Unit and AccountName, and the Organization if the settings name one.
func (b *builder) membership(id string) *cfn.Node {
	details := cfn.NewMap(cfn.Pos{})
	if b.organization != nil {
		details = details.With("Organization", b.organization.fact)
		if account, isMember := b.organization.Account(id); isMember {
			return details.With("Unit", text(account.Unit)).With("AccountName", text(account.Name))
		}
	}
	symbol := cfn.Symbol{Supply: hint.Give("pass %s", hint.Account)}
	if id != "" || b.organization == nil { // no later event will know more
		symbol.Supply = hint.Text("run cfngate organization, and name its file in the settings")
		symbol.Hidden = true
	}
	unknown := func(name string) *cfn.Node {
		named := symbol
		named.Key, named.Name = name, name
		return cfn.NewSymbolText(&named, nil, cfn.Pos{})
	}
	return details.With("Unit", unknown("the account's unit")).With("AccountName", unknown("the account's name"))
}
